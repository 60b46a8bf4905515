#pragma once

#include "gui/document/photo.h"
#include "io/export.h"

namespace satin::gui {

/// What the user asked for in the Export All dialog. Without `options.overwrite`, existing files are skipped.
struct BatchExportRequest {
    Path folder;
    /// With no format, each image keeps its own.
    io::WriteOptions options;
    /// Makes `auto` of every setting that can be measured on each image.
    bool measuresEach = false;
    /// Without the masks, their layers apply to the whole of each image.
    bool usesMasks = false;
};

/// The format's usual extension, without the dot.
std::string extensionOf(io::FileFormat format);

/// A file in `folder`, of the photo's format or the nearest written, that is neither the photo nor any other.
Path suggestedExport(const Photo& photo, const Path& folder);

/// Beside `result`, in a format that holds 16 bits without loss.
Path detailFileFor(const Path& result);

} // namespace satin::gui

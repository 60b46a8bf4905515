#pragma once

#include "gui/document/photo.h"
#include "io/writing.h"

namespace satin::gui {

/// What the user asked for in the Export dialog.
struct ExportRequest {
    Path file;
    io::WriteOptions options;
    /// Where the detail layer goes, or empty.
    Path detail;
};

/// What the user asked for in the Export All dialog. Without `options.overwrite`, existing files are skipped.
struct BatchExportRequest {
    Path folder;
    /// With no format, each image keeps its own.
    io::WriteOptions options;
    bool autoThreshold = false;
    bool useMask = false;
};

/// The format's usual extension, without the dot.
std::string extensionOf(io::FileFormat format);

/// `wanted`, or if there is such a file, the same with -2, -3 and so on before its extension.
Path unusedName(const Path& wanted);

/// A file in `folder`, of the photo's format or the nearest written, that is neither the photo nor any other.
Path suggestedExport(const Photo& photo, const Path& folder);

/// Beside `result`, in a format that holds 16 bits without loss.
Path detailFileFor(const Path& result);

} // namespace satin::gui

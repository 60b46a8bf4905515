#pragma once

#include "export/export.h"
#include "gui/document/photo.h"

#include <QVariant>

namespace satin::gui {

/// What Export and Export All both ask about.
struct OutputChoices {
    /// With no format, each image keeps its own.
    WriteOptions write;
    WebOptions web;
    bool keepsDates = false;

    /// Without a JPEG quality that was left as it is, so that an unchanged JPEG is not compressed again.
    WriteOptions writeOptions() const;
};

/// As the preferences hold them, and back.
QVariantHash storedFormOf(const OutputChoices& output);
OutputChoices outputChoicesOf(const QVariantHash& stored);

/// What the user asked for in the Export All dialog.
struct BatchExportRequest {
    /// What becomes of pictures that have no edit, and of results that exist. In the order of the dialog.
    enum class Unedited { Skip, Unchanged, OpenPicturesSettings };
    enum class Existing { ReplaceOutOfDate, Skip, Replace };

    Path folder;
    OutputChoices output;
    std::string namePattern = "{name}";
    Unedited unedited = Unedited::Skip;
    Existing existing = Existing::ReplaceOutOfDate;
    bool selectedOnly = false;
};

/// The choices that are worth remembering for a shoot. Replacing files is not among them.
QVariantHash choicesOf(const BatchExportRequest& request);
/// `request` with those choices, as far as they are there and make sense.
BatchExportRequest withChoices(BatchExportRequest request, const QVariantHash& choices);

/// The format's usual extension, without the dot.
std::string extensionOf(FileFormat format);

/// The photo's own, or the nearest that is written.
FileFormat suggestedFormat(const Photo& photo);
/// A file of that format in `folder` that is neither the photo nor any other.
Path suggestedExport(const Photo& photo, const Path& folder);

/// Beside `result`, in a format that holds 16 bits without loss.
Path detailFileFor(const Path& result);

} // namespace satin::gui

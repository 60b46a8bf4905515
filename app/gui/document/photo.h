#pragma once

#include "gui/base/qt_types.h"
#include "gui/document/display_profile.h"
#include "gui/document/pyramid.h"
#include "io/common/colour_profile.h"
#include "io/common/picture.h"
#include "operation/original.h"

namespace satin::gui {

/// An opened image, ready to be shown. It is built off the GUI thread and never changes, so any thread may
/// hold and read it.
struct Photo {
    /// `origin` is empty for pixels that came from no file.
    Photo(io::Picture picture, Path origin, QString title)
        : path(std::move(origin)), name(std::move(title)), format(picture.format),
          metadata(std::move(picture.metadata)), notes(std::move(picture.notes)),
          quantisation(std::move(picture.quantisation)), profileName(toQt(io::profileName(metadata.profile))),
          display(metadata.profile), pyramid(std::move(picture.image))
    {
    }

    const Image& image() const { return pyramid.mip(0); }
    Original original() const { return Original(image().view(), quantisation); }

    Path path;
    QString name;
    io::FileFormat format;
    io::Metadata metadata;
    /// What reading converted or left out.
    io::Notes notes;
    JpegQuantisation quantisation;
    /// Empty if there is no profile.
    QString profileName;
    DisplayProfile display;
    Pyramid pyramid;
};

} // namespace satin::gui

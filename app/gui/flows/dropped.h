#pragma once

#include "gui/base/qt_types.h"

#include <QImage>

#include <variant>
#include <vector>

class QMimeData;
class QUrl;

namespace satin::gui {

/// An image file's bytes.
struct EncodedImage {
    QByteArray bytes;
};

/// Only says where an image is on the network.
struct WebAddress {};

/// The most faithful thing that a drop or the clipboard holds, or `std::monostate` if it holds nothing of
/// use.
using Dropped = std::variant<std::monostate, std::vector<Path>, EncodedImage, QImage, WebAddress>;

Dropped interpret(const QMimeData& mime);

/// Whether `interpret` might find something. It looks only at the types on offer, so it suits a drag in
/// flight.
bool mayHoldImage(const QMimeData& mime);

/// For handing a file to another program.
QUrl addressOf(const Path& file);

} // namespace satin::gui

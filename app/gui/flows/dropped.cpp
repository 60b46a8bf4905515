#include "gui/flows/dropped.h"

#include "files/file_format.h"

#include <QMimeData>
#include <QUrl>

namespace satin::gui {
namespace {

/// Some programs give addresses and paths only as text, one a line.
QList<QUrl> addressesIn(const QMimeData& mime)
{
    if (mime.hasUrls())
        return mime.urls();
    QList<QUrl> urls;
    for (const QString& line : mime.text().split(u'\n', Qt::SkipEmptyParts))
        urls << (line.startsWith(u'/') ? QUrl::fromLocalFile(line.trimmed()) : QUrl(line.trimmed()));
    return urls;
}

QByteArray pathBytes(const QUrl& url)
{
    return QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1());
}

} // namespace

Dropped interpret(const QMimeData& mime)
{
    const QList<QUrl> urls = addressesIn(mime);
    std::vector<Path> files;
    for (const QUrl& url : urls) {
        if (url.isLocalFile())
            files.emplace_back(pathBytes(url).toStdString());
    }
    // A browser may name a temporary file that is already gone, and hold the image as data too.
    std::error_code ignored;
    if (std::any_of(files.begin(), files.end(), [&](const Path& file) { return exists(file, ignored); }))
        return files;

    for (const FormatTraits& format : allFileFormats()) {
        const QString type = toQt(format.mimeType);
        if (const QByteArray bytes = mime.hasFormat(type) ? mime.data(type) : QByteArray(); !bytes.isEmpty())
            return EncodedImage{bytes};
    }
    if (auto image = mime.imageData().value<QImage>(); !image.isNull())
        return image;
    if (!files.empty())
        return files;

    for (const QUrl& url : urls) {
        constexpr QByteArrayView marker = ";base64,";
        const QByteArray path = pathBytes(url);
        if (url.scheme() == u"data" && path.contains(marker))
            return EncodedImage{QByteArray::fromBase64(path.mid(path.indexOf(marker) + marker.size()))};
        if (!url.host().isEmpty() || url.scheme() == u"blob")
            return WebAddress{};
    }
    return {};
}

bool mayHoldImage(const QMimeData& mime)
{
    const QStringList types = mime.formats();
    return mime.hasUrls() || mime.hasImage() || mime.hasText() ||
           std::any_of(types.begin(), types.end(),
                       [](const QString& type) { return type.startsWith(u"image/"); });
}

} // namespace satin::gui

#include "gui/flows/dropped.h"

#include "files/file_format.h"
#include "platform/system.h"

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
    for (QString line : mime.text().split(u'\n', Qt::SkipEmptyParts)) {
        line = line.trimmed();
        // Explorer's Copy as Path adds quotes.
        if (line.size() > 1 && line.startsWith(u'"') && line.endsWith(u'"'))
            line = line.mid(1).chopped(1);
        urls << (toPath(line).has_root_directory() ? QUrl::fromLocalFile(line) : QUrl(line));
    }
    return urls;
}

QByteArray pathBytes(const QUrl& url)
{
    return QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1());
}

/// On Linux a name is any bytes, which Qt's own conversions would lose.
Path fileAt(const QUrl& url)
{
    return platform::isWindows ? toPath(url.toLocalFile()) : Path(pathBytes(url).toStdString());
}

} // namespace

QUrl addressOf(const Path& file)
{
    if (platform::isWindows)
        return QUrl::fromLocalFile(shownPath(file));
    return QUrl::fromEncoded("file://" + QByteArray::fromStdString(file.string()).toPercentEncoding("/"));
}

Dropped interpret(const QMimeData& mime)
{
    const QList<QUrl> urls = addressesIn(mime);
    std::vector<Path> files;
    for (const QUrl& url : urls) {
        if (url.isLocalFile())
            files.push_back(fileAt(url));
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

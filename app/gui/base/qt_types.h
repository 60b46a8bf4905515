#pragma once

// Between the engine's types and Qt's. Paths stay `std::filesystem::path` throughout the window, because a
// QString cannot hold a name that is not UTF-8.

#include "image/geometry.h"

#include <QRect>
#include <QString>

#include <filesystem>
#include <string_view>

namespace satin::gui {

using Path = std::filesystem::path;

inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QRect toQt(Rect rect)
{
    return {rect.x, rect.y, rect.width, rect.height};
}

inline Rect toRect(const QRect& rect)
{
    return {rect.x(), rect.y(), rect.width(), rect.height()};
}

inline Path toPath(const QString& text)
{
    return Path(text.toStdString()).make_preferred();
}

/// For showing only: bytes that are not UTF-8 are lost.
inline QString shownPath(const Path& path)
{
    return toQt(path.string());
}

inline QString shownName(const Path& path)
{
    return shownPath(path.filename());
}

/// Tooltips guess whether their text is markup. This one shows `text` as it is.
inline QString plainToolTip(const QString& text)
{
    return QStringLiteral("<p style='white-space:pre-wrap'>%1</p>").arg(text.toHtmlEscaped());
}

/// Menus and buttons read `&` as a mnemonic and a tab as the start of a shortcut.
inline QString plainMenuText(QString text)
{
    return text.replace(u'&', QStringLiteral("&&")).replace(u'\t', u' ').replace(u'\n', u' ');
}

} // namespace satin::gui

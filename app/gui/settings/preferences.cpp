#include "gui/settings/preferences.h"

#include "base/error.h"
#include "gui/base/edits.h"
#include "io/recipe.h"

#include <QStandardPaths>

#include <array>

namespace satin::gui {
namespace {

/// Raise it when a key changes its meaning, and go on reading the older ones.
constexpr int formatVersion = 1;
constexpr std::size_t recentLimit = 10;

/// Percent-encoded, so that any bytes survive.
QString encoded(const Path& path)
{
    return QString::fromLatin1(QByteArray::fromStdString(path.native()).toPercentEncoding("/ "));
}

Path decoded(const QString& text)
{
    return QByteArray::fromPercentEncoding(text.toUtf8()).toStdString();
}

QString keyOf(Preferences::Folder purpose)
{
    constexpr std::array keys{"folders/images", "folders/exports", "folders/recipes"};
    return QLatin1String(keys.at(static_cast<std::size_t>(purpose)));
}

} // namespace

Preferences::Preferences()
    : Preferences(toPath(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation)) /
                  "satin/window.conf")
{
}

Preferences::Preferences(const Path& file) : m_settings(shownPath(file), QSettings::IniFormat) {}

QByteArray Preferences::geometry() const
{
    return m_settings.value("geometry").toByteArray();
}

void Preferences::setGeometry(const QByteArray& geometry)
{
    store("geometry", geometry);
}

Theme Preferences::theme() const
{
    return m_settings.value("theme").toString() == u"light" ? Theme::Light : Theme::Dark;
}

void Preferences::setTheme(Theme theme)
{
    store("theme", theme == Theme::Light ? "light" : "dark");
}

QString Preferences::language() const
{
    return m_settings.value("language").toString();
}

void Preferences::setLanguage(const QString& code)
{
    store("language", code);
}

std::string Preferences::device() const
{
    const QString choice = m_settings.value("device").toString();
    return choice.isEmpty() ? "auto" : choice.toStdString();
}

void Preferences::setDevice(const std::string& choice)
{
    store("device", toQt(choice));
}

std::optional<Edit> Preferences::edit() const
{
    if (!m_settings.contains("recipe"))
        return {};
    try {
        return withoutMasks(io::parseRecipe(m_settings.value("recipe").toString().toStdString()));
    } catch (const Error&) {
        return {}; // It is damaged, or a newer release wrote it.
    }
}

void Preferences::setEdit(const Edit& edit)
{
    store("recipe", toQt(io::formatRecipe(withoutMasks(edit))));
}

Path Preferences::folder(Folder purpose, const Path& fallback) const
{
    const Path pictures = toPath(QStandardPaths::writableLocation(QStandardPaths::PicturesLocation));
    std::error_code ignored;
    for (const Path& candidate : {decoded(m_settings.value(keyOf(purpose)).toString()), fallback, pictures}) {
        if (std::filesystem::is_directory(candidate, ignored))
            return candidate;
    }
    return toPath(QStandardPaths::writableLocation(QStandardPaths::HomeLocation));
}

void Preferences::setFolder(Folder purpose, const Path& folder)
{
    store(keyOf(purpose), encoded(folder));
}

std::vector<Path> Preferences::recentFiles() const
{
    std::vector<Path> files;
    for (const QString& entry : m_settings.value("recent").toStringList()) {
        if (!entry.isEmpty() && files.size() < recentLimit)
            files.push_back(decoded(entry));
    }
    return files;
}

void Preferences::addRecentFile(const Path& file)
{
    QStringList entries{encoded(file)};
    for (const Path& earlier : recentFiles()) {
        if (earlier != file)
            entries << encoded(earlier);
    }
    store("recent", entries.mid(0, recentLimit));
}

void Preferences::clearRecentFiles()
{
    m_settings.remove("recent");
}

Path Preferences::presetFolder() const
{
    return toPath(m_settings.fileName()).parent_path() / "presets";
}

void Preferences::store(const QString& key, const QVariant& value)
{
    if (!m_settings.contains("version"))
        m_settings.setValue("version", formatVersion);
    m_settings.setValue(key, value);
}

} // namespace satin::gui

#include "gui/settings/preferences.h"

#include "platform/folders.h"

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
    return QString::fromLatin1(QByteArray::fromStdString(path.string()).toPercentEncoding("/ "));
}

Path decoded(const QString& text)
{
    return QByteArray::fromPercentEncoding(text.toUtf8()).toStdString();
}

QString keyOf(Preferences::Folder purpose)
{
    constexpr std::array keys{"folders/images", "folders/exports", "folders/recipes", "folders/profiles"};
    return QLatin1String(keys.at(static_cast<std::size_t>(purpose)));
}

QString sliderScaleKey(bool forData)
{
    return forData ? "sliderScale" : "sliderScaleOfPhotographs";
}

/// In the order of `OverlayColour`.
QStringList overlayColourNames()
{
    return {"blue", "red", "green", "black", "white"};
}

} // namespace

Preferences::Preferences() : Preferences(platform::userFolder(platform::UserFolder::Config) / "window.conf")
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

Preferences::Monitor Preferences::monitor() const
{
    return {m_settings.value("monitor/srgb").toBool(),
            decoded(m_settings.value("monitor/profile").toString())};
}

void Preferences::setMonitor(const Monitor& monitor)
{
    store("monitor/srgb", monitor.isSrgb);
    store("monitor/profile", encoded(monitor.file));
}

OverlayColour Preferences::overlayColour() const
{
    const qsizetype index = overlayColourNames().indexOf(m_settings.value("overlayColour").toString());
    return static_cast<OverlayColour>(std::max<qsizetype>(index, 0));
}

void Preferences::setOverlayColour(OverlayColour colour)
{
    store("overlayColour", overlayColourNames().at(static_cast<int>(colour)));
}

bool Preferences::usesSliderScale(bool forData) const
{
    return m_settings.value(sliderScaleKey(forData), !forData).toBool();
}

void Preferences::setSliderScale(bool forData, bool isUsed)
{
    store(sliderScaleKey(forData), isUsed);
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

bool Preferences::keepsEditsInDataFolder() const
{
    return m_settings.value("editsInDataFolder").toBool();
}

void Preferences::setKeepsEditsInDataFolder(bool keeps)
{
    store("editsInDataFolder", keeps);
}

bool Preferences::isFolded(const QString& section) const
{
    return m_settings.value("folded/" + section).toBool();
}

void Preferences::setFolded(const QString& section, bool folded)
{
    store("folded/" + section, folded);
}

Preferences::LastOpened Preferences::lastOpened() const
{
    return {pathsAt("last/paths"), decoded(m_settings.value("last/shown").toString())};
}

void Preferences::setLastOpened(const LastOpened& last)
{
    QStringList entries;
    for (const Path& path : last.paths)
        entries << encoded(path);
    store("last/paths", entries);
    store("last/shown", encoded(last.shown));
}

QVariantHash Preferences::exportAllChoices(const Path& shoot) const
{
    if (decoded(m_settings.value("exportAll/shoot").toString()) != shoot)
        return {};
    return m_settings.value("exportAll/choices").toHash();
}

void Preferences::setExportAllChoices(const Path& shoot, const QVariantHash& choices)
{
    store("exportAll/shoot", encoded(shoot));
    store("exportAll/choices", choices);
}

QVariantMap Preferences::exportSettings() const
{
    return m_settings.value("exportSettings").toMap();
}

void Preferences::setExportSettings(const QVariantMap& settings)
{
    store("exportSettings", settings);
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
    std::vector<Path> files = pathsAt("recent");
    files.resize(std::min(files.size(), recentLimit));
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

std::vector<Path> Preferences::pathsAt(const QString& key) const
{
    std::vector<Path> paths;
    for (const QString& entry : m_settings.value(key).toStringList()) {
        if (!entry.isEmpty())
            paths.push_back(decoded(entry));
    }
    return paths;
}

void Preferences::store(const QString& key, const QVariant& value)
{
    if (!m_settings.contains("version"))
        m_settings.setValue("version", formatVersion);
    m_settings.setValue(key, value);
}

} // namespace satin::gui

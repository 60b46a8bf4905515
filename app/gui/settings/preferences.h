#pragma once

#include "gui/base/qt_types.h"
#include "gui/settings/overlay_colour.h"
#include "gui/widgets/theme.h"

#include <QSettings>

#include <vector>

namespace satin::gui {

/// What the window remembers between runs, in the user's `window.conf`. Whatever is missing or
/// damaged there reads as its default. GUI thread only.
class Preferences {
public:
    enum class Folder { Images, Exports, Recipes, Profiles };

    /// Where the window was: the files and folders that were opened together, and the picture among them.
    struct LastOpened {
        std::vector<Path> paths;
        Path shown;
    };

    /// The monitor's colour profile. With neither, it is the one that the system gives.
    struct Monitor {
        bool isSrgb = false;
        Path file;
    };

    Preferences();
    explicit Preferences(const Path& file);

    QByteArray geometry() const;
    void setGeometry(const QByteArray& geometry);

    Theme theme() const;
    void setTheme(Theme theme);

    OverlayColour overlayColour() const;
    void setOverlayColour(OverlayColour colour);

    /// Whether figures give levels from 0 to 255 at any depth. Photographs and measured data each have their
    /// own choice.
    bool usesSliderScale(bool forData) const;
    void setSliderScale(bool forData, bool isUsed);

    Monitor monitor() const;
    void setMonitor(const Monitor& monitor);

    /// `en`, `zh_CN`, or empty to follow the system.
    QString language() const;
    void setLanguage(const QString& code);

    /// `auto`, `all` or a device's id.
    std::string device() const;
    void setDevice(const std::string& choice);

    /// Otherwise each edit goes beside its picture.
    bool keepsEditsInDataFolder() const;
    void setKeepsEditsInDataFolder(bool keeps);

    /// For a section of the side panel.
    bool isFolded(const QString& section) const;
    void setFolded(const QString& section, bool folded);

    LastOpened lastOpened() const;
    void setLastOpened(const LastOpened& last);

    /// What Export All was last asked for. Empty unless that was for the pictures in the folder `shoot`.
    QVariantHash exportAllChoices(const Path& shoot) const;
    void setExportAllChoices(const Path& shoot, const QVariantHash& choices);

    /// The user's own export settings, by their names.
    QVariantMap exportSettings() const;
    void setExportSettings(const QVariantMap& settings);

    /// The one last used for this purpose if it is still there, or else `fallback`.
    Path folder(Folder purpose, const Path& fallback = {}) const;
    void setFolder(Folder purpose, const Path& folder);

    /// Files and folders, newest first.
    std::vector<Path> recentFiles() const;
    void addRecentFile(const Path& file);
    void clearRecentFiles();

    /// Writes now what would be written in a moment.
    void sync() { m_settings.sync(); }

    /// Where the user's presets are kept: beside the settings.
    Path presetFolder() const;

private:
    std::vector<Path> pathsAt(const QString& key) const;
    void store(const QString& key, const QVariant& value);

    QSettings m_settings;
};

} // namespace satin::gui

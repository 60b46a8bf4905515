#pragma once

#include "edit/edit.h"
#include "gui/base/qt_types.h"
#include "gui/widgets/theme.h"

#include <QSettings>

#include <vector>

namespace satin::gui {

/// What the window remembers between runs, in `$XDG_CONFIG_HOME/satin/window.conf`. Whatever is missing or
/// damaged there reads as its default. GUI thread only.
class Preferences {
public:
    enum class Folder { Images, Exports, Recipes };

    Preferences();
    explicit Preferences(const Path& file);

    QByteArray geometry() const;
    void setGeometry(const QByteArray& geometry);

    Theme theme() const;
    void setTheme(Theme theme);

    /// `en`, `zh_CN`, or empty to follow the system.
    QString language() const;
    void setLanguage(const QString& code);

    /// `auto`, `all` or a device's id.
    std::string device() const;
    void setDevice(const std::string& choice);

    /// The layers that the window last closed with. Masks belong to a picture, so they are not kept.
    std::optional<Edit> edit() const;
    void setEdit(const Edit& edit);

    /// The one last used for this purpose if it is still there, or else `fallback`.
    Path folder(Folder purpose, const Path& fallback = {}) const;
    void setFolder(Folder purpose, const Path& folder);

    /// Newest first.
    std::vector<Path> recentFiles() const;
    void addRecentFile(const Path& file);
    void clearRecentFiles();

    /// Where the user's presets are kept: beside the settings.
    Path presetFolder() const;

private:
    void store(const QString& key, const QVariant& value);

    QSettings m_settings;
};

} // namespace satin::gui

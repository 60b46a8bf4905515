#pragma once

// How the window looks. GUI thread only.

#include <QColor>
#include <QFont>
#include <QIcon>

namespace satin::gui {

enum class Theme { Dark, Light };

/// Neutral greys, so that nothing sways the eye's judgement of the picture, and one accent.
struct ThemeColours {
    QColor surround;
    QColor panel;
    QColor field;
    QColor raised;
    QColor line;
    QColor text;
    QColor muted;
    QColor disabled;
    QColor accent;
    QColor onAccent;
    QColor error;
};

/// Restyles the whole application. Every widget then gets a `StyleChange` event.
void applyTheme(Theme theme);

/// Those of the theme that was last applied.
const ThemeColours& themeColours();

/// One of resources/icons, drawn in the theme's colours whenever it is painted.
QIcon themedIcon(const QString& name);

/// The system font, a little smaller, for captions and figures.
QFont smallFont();
/// Small capitals, for the titles of sections.
QFont headingFont();

} // namespace satin::gui

#include "gui/widgets/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QProxyStyle>
#include <QSvgRenderer>

namespace satin::gui {
namespace {

const ThemeColours& coloursOf(Theme theme)
{
    static const ThemeColours dark{
        .surround = 0x1b1b1b,
        .panel = 0x282828,
        .field = 0x1e1e1e,
        .raised = 0x3a3a3a,
        .line = 0x414141,
        .text = 0xe4e4e4,
        .muted = 0xa2a2a2,
        .disabled = 0x686868,
        .accent = 0x6cb2f5,
        .onAccent = 0x0d1b29,
        .error = 0xf5837a,
    };
    static const ThemeColours light{
        .surround = 0xd6d6d6,
        .panel = 0xf2f2f2,
        .field = 0xffffff,
        .raised = 0xdedede,
        .line = 0xc6c6c6,
        .text = 0x1e1e1e,
        .muted = 0x5e5e5e,
        .disabled = 0xa4a4a4,
        .accent = 0x1667bd,
        .onAccent = 0xffffff,
        .error = 0xb8291d,
    };
    return theme == Theme::Dark ? dark : light;
}

QPalette paletteOf(const ThemeColours& colours)
{
    QPalette palette(colours.raised, colours.panel);
    palette.setColor(QPalette::Base, colours.field);
    palette.setColor(QPalette::AlternateBase, colours.panel);
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    palette.setColor(QPalette::Highlight, colours.accent);
    palette.setColor(QPalette::HighlightedText, colours.onAccent);
    palette.setColor(QPalette::Link, colours.accent);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.disabled);
    }
    return palette;
}

QString styleSheetOf(const ThemeColours& colours)
{
    QFile file(QStringLiteral(":/theme/satin.qss"));
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const auto& [name, colour] :
         std::initializer_list<std::pair<const char*, QColor>>{{"@surround", colours.surround},
                                                               {"@panel", colours.panel},
                                                               {"@field", colours.field},
                                                               {"@raised", colours.raised},
                                                               {"@line", colours.line},
                                                               {"@text", colours.text},
                                                               {"@muted", colours.muted},
                                                               {"@disabled", colours.disabled},
                                                               {"@accent", colours.accent},
                                                               {"@onAccent", colours.onAccent},
                                                               {"@error", colours.error}}) {
        sheet.replace(QLatin1String(name), colour.name());
    }
    return sheet;
}

class Style : public QProxyStyle {
public:
    Style() : QProxyStyle(QStringLiteral("Fusion")) {}

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        return metric == PM_ToolBarExtensionExtent ? 24 : QProxyStyle::pixelMetric(metric, option, widget);
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override
    {
        switch (hint) {
        case SH_Slider_AbsoluteSetButtons: // A click on the track goes there, and starts a drag.
            return Qt::LeftButton;
        case SH_DialogButtonBox_ButtonsHaveIcons:
        case SH_UnderlineShortcut:
        case SH_EtchDisabledText:
        case SH_ComboBox_Popup:
            return 0;
        default:
            return QProxyStyle::styleHint(hint, option, widget, result);
        }
    }
};

class TintedIcon : public QIconEngine {
public:
    explicit TintedIcon(QString file) : m_file(std::move(file)) {}

    QIconEngine* clone() const override { return new TintedIcon(m_file); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        const ThemeColours& colours = themeColours();
        const QColor enabled = state == QIcon::On ? colours.accent : colours.text;
        QPixmap drawn(size);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        QSvgRenderer(m_file).render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(drawn.rect(), mode == QIcon::Disabled ? colours.disabled : enabled);
        return drawn;
    }

private:
    QString m_file;
};

constexpr const char* themeProperty = "satinTheme";

} // namespace

void applyTheme(Theme theme)
{
    if (!qApp->property(themeProperty).isValid())
        QApplication::setStyle(new Style);
    qApp->setProperty(themeProperty, static_cast<int>(theme));
    QApplication::setPalette(paletteOf(coloursOf(theme)));
    qApp->setStyleSheet(styleSheetOf(coloursOf(theme)));
}

const ThemeColours& themeColours()
{
    return coloursOf(static_cast<Theme>(qApp->property(themeProperty).toInt()));
}

QIcon themedIcon(const QString& name)
{
    return QIcon(new TintedIcon(QStringLiteral(":/icons/%1.svg").arg(name)));
}

QFont smallFont()
{
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * 0.9);
    return font;
}

QFont headingFont()
{
    QFont font = smallFont();
    font.setCapitalization(QFont::AllUppercase);
    font.setWeight(QFont::DemiBold);
    font.setLetterSpacing(QFont::AbsoluteSpacing, 0.5);
    return font;
}

} // namespace satin::gui

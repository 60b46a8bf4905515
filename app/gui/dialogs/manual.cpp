#include "gui/dialogs/manual.h"

#include "gui/widgets/controls.h"
#include "gui/widgets/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace satin::gui {
namespace {

constexpr int widestImage = 76 * grid;

/// As links in Markdown name a heading.
QString fragmentOf(const QString& heading)
{
    static const QRegularExpression punctuation(QStringLiteral(R"([^\w -])"));
    return heading.toLower().remove(punctuation).replace(u' ', u'-');
}

} // namespace

Manual::Manual()
{
    withRole(this, "manual");
    setAccessibleName(tr("Manual"));
    setOpenExternalLinks(true);
}

QList<Manual::Page> Manual::pages()
{
    const auto page = [](const QString& title, const char* name) {
        return Page{title, QUrl(QStringLiteral("qrc:/manual/docs/%1.md").arg(QLatin1String(name)))};
    };
    return {page(tr("The window"), "window"),
            page(tr("A whole shoot"), "shoot"),
            page(tr("Denoising"), "denoising"),
            page(tr("Raw files"), "raw"),
            page(tr("Portraits"), "portraits"),
            page(tr("Retouching"), "retouching"),
            page(tr("Measuring"), "measuring"),
            page(tr("Files and formats"), "files"),
            page(tr("Measured data"), "data"),
            page(QStringLiteral("GIMP"), "gimp"),
            page(QStringLiteral("Python"), "python"),
            page(tr("Devices"), "devices"),
            page(tr("The command line"), "command-line"),
            page(tr("The filter"), "definitions")};
}

QVariant Manual::loadResource(int type, const QUrl& name)
{
    QVariant resource = QTextBrowser::loadResource(type, name);
    if (type != QTextDocument::ImageResource)
        return resource;
    QImage image = QImage::fromData(resource.toByteArray());
    image = image.scaledToWidth(qRound(std::min(image.width(), widestImage) * devicePixelRatio()),
                                Qt::SmoothTransformation);
    image.setDevicePixelRatio(devicePixelRatio());
    return image;
}

void Manual::doSetSource(const QUrl& url, QTextDocument::ResourceType type)
{
    QTextBrowser::doSetSource(url, type);
    styleDocument();
    scrollToHeading(url.fragment());
}

/// Qt sets Markdown with no air around headings, and with heavy frames around tables.
void Manual::styleDocument()
{
    document()->setDocumentMargin(3 * grid);
    QTextCursor edit(document());
    edit.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
            format.setTopMargin(format.headingLevel() > 1 ? 3 * grid : 0);
            format.setBottomMargin(grid);
            QTextCursor(block).setBlockFormat(format);
        }
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorder(1);
            format.setBorderCollapse(true);
            format.setBorderBrush(themeColours().line);
            format.setCellPadding(grid / 2.0);
            format.setTopMargin(grid);
            format.setBottomMargin(grid);
            table->setFormat(format);
        }
    }
    edit.endEditBlock();
}

void Manual::scrollToHeading(const QString& fragment)
{
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && fragmentOf(block.text()) == fragment)
            return verticalScrollBar()->setValue(
                qRound(document()->documentLayout()->blockBoundingRect(block).top()) - grid);
    }
}

} // namespace satin::gui

#include "gui/dialogs/help_dialogs.h"

#include "gui/dialogs/manual.h"
#include "gui/settings/device_choice.h"
#include "gui/widgets/controls.h"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QGridLayout>
#include <QListWidget>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>

namespace satin::gui {
namespace {

struct Help {
    Q_DECLARE_TR_FUNCTIONS(satin::gui::Help)
};

/// Shows `content` above a Close button, and gives the row of buttons. It replaces an open dialog of that
/// name.
QDialogButtonBox* present(QWidget& window, const char* name, const QString& title, QLayout* content)
{
    delete window.findChild<QDialog*>(QLatin1String(name));
    auto* dialog = new QDialog(&window);
    dialog->setObjectName(QLatin1String(name));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(Help::tr("Close"), QDialogButtonBox::RejectRole)->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(3 * grid, 2 * grid, 3 * grid, 2 * grid);
    layout->setSpacing(2 * grid);
    layout->addLayout(content, 1);
    layout->addWidget(buttons);
    dialog->show();
    return buttons;
}

using KeyList = QList<std::pair<QString, QString>>;

KeyList keysOf(const QMenu& menu)
{
    KeyList keys;
    for (const QAction* action : menu.actions()) {
        const QString key =
            action->shortcut().toString(QKeySequence::NativeText) + action->text().section(u'\t', 1);
        if (!key.isEmpty())
            keys.append({action->iconText().remove(u'…').section(u'\t', 0, 0), key});
    }
    return keys;
}

void addSection(QGridLayout& column, const QString& title, const KeyList& keys)
{
    if (column.count() > 0)
        column.setRowMinimumHeight(column.rowCount(), grid);
    column.addWidget(headingLabel(title), column.rowCount(), 0, 1, 2);
    for (const auto& [what, key] : keys) {
        const int row = column.rowCount();
        column.addWidget(plainLabel(what), row, 0);
        QLabel* cap = plainLabel(key, "key");
        cap->setAlignment(Qt::AlignCenter);
        column.addWidget(cap, row, 1, Qt::AlignRight);
    }
}

} // namespace

void showManual(QWidget& window)
{
    auto* manual = new Manual;
    auto* contents = withRole(new QListWidget, "contents");
    contents->setAccessibleName(Help::tr("Contents"));
    contents->setFixedWidth(20 * grid);
    contents->ensurePolished(); // Or the rows are laid out without their padding.
    const QList<Manual::Page> pages = Manual::pages();
    for (const Manual::Page& page : pages)
        contents->addItem(page.title);
    QObject::connect(contents, &QListWidget::currentRowChanged, manual, [manual, pages](int row) {
        if (row >= 0)
            manual->setSource(pages[row].url);
    });
    QObject::connect(manual, &Manual::sourceChanged, contents, [contents, pages](const QUrl& url) {
        const QSignalBlocker blocker(contents);
        const auto page = std::ranges::find(pages, url.adjusted(QUrl::RemoveFragment), &Manual::Page::url);
        contents->setCurrentRow(page == pages.end() ? -1 : static_cast<int>(page - pages.begin()));
    });
    auto* content = new QHBoxLayout;
    content->addWidget(contents);
    content->addWidget(manual, 1);

    QDialogButtonBox* buttons = present(window, "manualDialog", manual->accessibleName(), content);
    buttons->window()->resize(
        QSize(116 * grid, 96 * grid).boundedTo(window.screen()->availableSize() * 0.92));
    QPushButton* back = buttons->addButton(Help::tr("Back"), QDialogButtonBox::ActionRole);
    QObject::connect(back, &QPushButton::clicked, manual, &Manual::backward);
    QObject::connect(manual, &Manual::backwardAvailable, back, &QWidget::setEnabled);
    contents->setCurrentRow(0);
}

void showKeys(QWidget& window, const QMenuBar& menus)
{
    QList<std::pair<QString, KeyList>> sections;
    // A Chinese title has its mnemonic in brackets, after the word.
    for (const QAction* entry : menus.actions())
        sections.append({entry->iconText().section(u'(', 0, 0), keysOf(*entry->menu())});
    sections.append({Help::tr("Filmstrip"),
                     {{Help::tr("Previous or next picture"), QStringLiteral("← →")},
                      {Help::tr("Select more or fewer"), Help::tr("Shift + ← →")}}});
    sections.append({Help::tr("Pointer"),
                     {{Help::tr("Zoom"), Help::tr("Wheel, pinch")},
                      {Help::tr("Move with any tool"), Help::tr("Space + drag")},
                      {Help::tr("Erase with the brush"), Help::tr("Ctrl + drag")},
                      {Help::tr("Fit or 100%"), Help::tr("Double-click")},
                      {Help::tr("Reset a slider"), Help::tr("Double-click")}}});

    constexpr int rowsPerColumn = 34;
    auto* sheet = withRole(new QFrame, "panel");
    auto* columns = new QHBoxLayout(sheet);
    columns->setContentsMargins(0, 0, grid, 0);
    columns->setSpacing(5 * grid);
    QGridLayout* column = nullptr;
    for (const auto& [title, keys] : sections) {
        if (!column || column->rowCount() + keys.size() > rowsPerColumn) {
            column = new QGridLayout;
            column->setHorizontalSpacing(3 * grid);
            column->setVerticalSpacing(grid / 2);
            column->setAlignment(Qt::AlignTop);
            columns->addLayout(column);
        }
        addSection(*column, title, keys);
    }

    // On a small screen the sheet scrolls. It is never squeezed, which would cut the keys short.
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidget(sheet);
    const QSize room = window.screen()->availableSize() - QSize(8 * grid, 16 * grid);
    scroller->setMinimumSize(QSize(sheet->width() + grid, sheet->height()).boundedTo(room));
    auto* content = new QVBoxLayout;
    content->addWidget(scroller);
    present(window, "keysDialog", Help::tr("Keys"), content);
}

void showDeviceReport(QWidget& window, DeviceChoice& devices)
{
    auto* report = new QPlainTextEdit;
    report->setReadOnly(true);
    report->setAccessibleName(Help::tr("Device Report"));
    report->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    report->setPlaceholderText(Help::tr("Testing every driver and device…"));
    report->setMinimumSize(96 * grid, 52 * grid);
    auto* content = new QVBoxLayout;
    content->addWidget(report);

    QDialogButtonBox* buttons = present(window, "deviceReportDialog", report->accessibleName(), content);
    QPushButton* again = buttons->addButton(Help::tr("Test Again"), QDialogButtonBox::ActionRole);
    QPushButton* copy = buttons->addButton(Help::tr("Copy"), QDialogButtonBox::ActionRole);
    copy->setObjectName(QStringLiteral("copyReport"));
    const auto show = [report, copy, again](const QString& text) {
        report->setPlainText(text);
        copy->setDisabled(text.isEmpty());
        again->setDisabled(text.isEmpty());
    };
    const auto test = [show, &devices] {
        show({});
        devices.diagnose();
    };
    QObject::connect(&devices, &DeviceChoice::diagnosed, report, show);
    QObject::connect(again, &QPushButton::clicked, report, test);
    QObject::connect(copy, &QPushButton::clicked, report,
                     [report] { QApplication::clipboard()->setText(report->toPlainText()); });
    test();
}

void showAbout(QWidget& window)
{
    auto* logo = new QLabel;
    logo->setPixmap(QApplication::windowIcon().pixmap(QSize(80, 80), window.devicePixelRatio()));
    QLabel* text = plainLabel(
        QStringList{QStringLiteral("Satin ") + QApplication::applicationVersion(),
                    Help::tr("Photoshop-style Surface Blur and luminance statistics, on OpenCL."),
                    Help::tr("Free software under the GNU General Public License, version 3 or later. "
                             "It comes with no warranty."),
                    Help::tr("The Chinese translation was made by a language model.")}
            .join(QStringLiteral("\n\n")));
    text->setWordWrap(true);
    text->setFixedWidth(44 * grid);
    auto* content = new QHBoxLayout;
    content->setSpacing(3 * grid);
    content->addWidget(logo, 0, Qt::AlignTop);
    content->addWidget(text);
    present(window, "aboutDialog", Help::tr("About Satin"), content);
}

} // namespace satin::gui

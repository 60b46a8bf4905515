#include "gui/panels/empty_page.h"

#include "gui/actions/actions.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/theme.h"

#include <QBoxLayout>
#include <QPushButton>

#include <span>

namespace satin::gui {
namespace {

constexpr int columnWidth = 68 * grid;
constexpr std::size_t recentShown = 5;

} // namespace

EmptyPage::EmptyPage(const Actions& actions)
    : m_target(makeTarget(actions)), m_recent(new QWidget), m_recentRows(new QVBoxLayout(m_recent)),
      m_device(new ElidedLabel("muted"))
{
    withRole(this, "page");
    m_recent->setFixedWidth(columnWidth);
    m_recentRows->setContentsMargins(2 * grid, 0, 2 * grid, 0);
    m_recentRows->setSpacing(0);
    QLabel* heading = headingLabel(tr("Recent"));
    heading->setIndent(grid);
    m_recentRows->addWidget(heading);
    m_recentRows->addSpacing(grid / 2);

    m_device->setObjectName(QStringLiteral("deviceLine"));
    auto* deviceRow = new QHBoxLayout;
    deviceRow->setSpacing(grid);
    deviceRow->addStretch();
    deviceRow->addWidget(m_device);
    deviceRow->addWidget(pushButtonFor(actions.deviceReport, tr("Device report"), "link"));
    deviceRow->addStretch();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(2 * grid, 2 * grid, 2 * grid, 2 * grid);
    layout->setSpacing(2 * grid);
    layout->addStretch(4);
    layout->addWidget(m_target, 0, Qt::AlignHCenter);
    layout->addWidget(m_recent, 0, Qt::AlignHCenter);
    layout->addStretch(5);
    layout->addLayout(deviceRow);
}

QFrame* EmptyPage::makeTarget(const Actions& actions)
{
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(QStringLiteral(":/icons/satin.svg")).pixmap(QSize(80, 80), devicePixelRatio()));
    QLabel* title = plainLabel(tr("Drop pictures or a folder here"));
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.6);
    title->setFont(large);

    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(grid);
    buttons->addStretch();
    buttons->addWidget(pushButtonFor(actions.open, tr("Open…"), "primary"));
    buttons->addWidget(pushButtonFor(actions.sample, tr("Try a sample")));
    buttons->addStretch();

    auto* target = withRole(new QFrame, "target");
    target->setFixedWidth(columnWidth);
    auto* layout = new QVBoxLayout(target);
    layout->setContentsMargins(3 * grid, 4 * grid, 3 * grid, 5 * grid);
    layout->setSpacing(grid);
    layout->addWidget(logo, 0, Qt::AlignHCenter);
    layout->addWidget(title, 0, Qt::AlignHCenter);
    layout->addWidget(plainLabel(tr("Satin smooths skin, skies and noise, and keeps the edges."), "muted"), 0,
                      Qt::AlignHCenter);
    layout->addSpacing(2 * grid);
    layout->addLayout(buttons);
    return target;
}

void EmptyPage::setRecentFiles(const std::vector<Path>& files)
{
    for (QPushButton* old : m_recent->findChildren<QPushButton*>()) {
        old->hide();
        old->deleteLater();
    }
    for (const Path& file : std::span(files).first(std::min(files.size(), recentShown))) {
        auto* name = new ElidedLabel("accent", Qt::ElideMiddle);
        name->setText(shownName(file));
        name->setMaximumWidth(columnWidth / 2);
        auto* folder = new ElidedLabel("muted", Qt::ElideLeft);
        folder->setText(shownPath(file.parent_path()));
        folder->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        folder->setFont(smallFont());

        auto* button = withRole(new QPushButton, "row");
        button->setAccessibleName(shownName(file));
        button->setFocusPolicy(Qt::TabFocus);
        auto* row = new QHBoxLayout(button);
        row->setContentsMargins(grid, 0, grid, 0);
        row->setSpacing(2 * grid);
        row->addWidget(name);
        row->addWidget(folder, 1);
        m_recentRows->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, file] { emit fileChosen(file); });
    }
    m_recent->setHidden(files.empty());
}

void EmptyPage::setDeviceLine(const QString& text)
{
    m_device->setText(text);
}

void EmptyPage::setDropActive(bool active)
{
    setStyleFlag(*m_target, "active", active);
}

} // namespace satin::gui

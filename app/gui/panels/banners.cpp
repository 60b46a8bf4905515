#include "gui/panels/banners.h"

#include "gui/flows/flow.h"
#include "gui/widgets/controls.h"

#include <QAccessible>
#include <QAction>
#include <QEvent>
#include <QFontDatabase>
#include <QGridLayout>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

namespace satin::gui {

MessageBanner::MessageBanner()
    : m_icon(new QLabel), m_text(plainLabel()),
      m_detailsButton(withRole(new QPushButton(tr("Details")), "small")), m_details(new QPlainTextEdit)
{
    withRole(this, "banner");
    // Or one long path with no space in it would widen the window.
    m_text->setMinimumWidth(10 * grid);
    m_text->setWordWrap(true);
    m_detailsButton->setCheckable(true);
    m_details->setReadOnly(true);
    m_details->setAccessibleName(tr("Details"));
    m_details->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_details->setFixedHeight(14 * grid);
    m_details->hide();
    auto* dismiss = new QAction(themedIcon(QStringLiteral("close")), tr("Dismiss"), this);

    auto* row = new QHBoxLayout;
    row->setSpacing(grid);
    row->addWidget(m_icon);
    row->addWidget(m_text, 1);
    row->addWidget(m_detailsButton);
    row->addWidget(buttonFor(dismiss));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(grid + grid / 2, grid, grid, grid);
    layout->addLayout(row);
    layout->addWidget(m_details);
    hide();

    m_expiry.setSingleShot(true);
    m_expiry.setInterval(std::chrono::seconds(6));
    connect(&m_expiry, &QTimer::timeout, this, &QWidget::hide);
    connect(dismiss, &QAction::triggered, this, &QWidget::hide);
    connect(m_detailsButton, &QPushButton::toggled, m_details, &QWidget::setVisible);
    connect(m_detailsButton, &QPushButton::clicked, &m_expiry, &QTimer::stop);
}

void MessageBanner::forgetPhoto()
{
    std::erase_if(m_entries, [this](const Entry& entry) { return isHidden() || !entry.lasting; });
    m_entries.empty() ? hide() : showEntries();
}

void MessageBanner::withdraw(const Report& message)
{
    const auto withdrawn = [&message](const Entry& entry) { return entry.message == message; };
    if (std::erase_if(m_entries, withdrawn) > 0 && !isHidden())
        m_entries.empty() ? hide() : showEntries();
}

void MessageBanner::add(const Report& message, bool lasting)
{
    std::erase_if(m_entries, [&](const Entry& entry) {
        constexpr std::chrono::seconds timeToRead{4};
        const bool outranks =
            entry.lasting || (entry.message.kind == Report::Kind::Note && message.kind == Report::Kind::Done);
        return isHidden() || !outranks || entry.age.elapsed() >= timeToRead || entry.message == message;
    });
    m_entries.push_back({message, lasting, {}});
    showEntries();
}

void MessageBanner::showEntries()
{
    auto gravest = Report::Kind::Done;
    QStringList texts;
    QStringList details;
    for (const Entry& entry : m_entries) {
        gravest = std::max(gravest, entry.message.kind);
        texts << entry.message.text;
        details << entry.message.details;
    }
    details.removeAll(QString());
    m_message = {gravest, texts.join(u'\n'), details.join(u'\n')};

    m_text->setText(m_message.text);
    m_details->setPlainText(m_message.details);
    m_detailsButton->setChecked(false);
    m_detailsButton->setHidden(m_message.details.isEmpty());
    setStyleFlag(*this, "error", m_message.kind == Report::Kind::Error);
    showIcon();
    show();
    m_message.kind == Report::Kind::Done ? m_expiry.start() : m_expiry.stop();

    setAccessibleName(m_message.text);
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void MessageBanner::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange)
        showIcon();
    QFrame::changeEvent(event);
}

void MessageBanner::showIcon()
{
    constexpr std::array names{"done", "note", "error"};
    const QIcon icon = themedIcon(QLatin1String(names.at(static_cast<std::size_t>(m_message.kind))));
    m_icon->setPixmap(icon.pixmap(QSize(20, 20), devicePixelRatio()));
}

ProgressBanner::ProgressBanner(Flow& flow)
{
    withRole(this, "banner");
    auto* text = new ElidedLabel("", Qt::ElideMiddle);
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    bar->setFixedWidth(20 * grid);
    bar->setAccessibleName(tr("Progress"));
    auto* cancel = withRole(new QPushButton(tr("Cancel")), "small");
    cancel->setToolTip(tr("Cancel (Esc)"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(2 * grid, grid, grid, grid);
    layout->setSpacing(2 * grid);
    layout->addWidget(text, 1);
    layout->addWidget(bar);
    layout->addWidget(cancel);
    hide();

    m_delay.setSingleShot(true);
    m_delay.setInterval(busyDelay);
    connect(&m_delay, &QTimer::timeout, this, &QWidget::show);
    connect(cancel, &QPushButton::clicked, &flow, &Flow::cancel);
    connect(&flow, &Flow::busyChanged, this, [this](bool busy) {
        hide();
        busy ? m_delay.start() : m_delay.stop();
    });
    connect(&flow, &Flow::progressed, this, [text, bar](const QString& what, double share) {
        text->setText(what);
        bar->setValue(qRound(100 * std::max(0.0, share)));
    });
}

} // namespace satin::gui

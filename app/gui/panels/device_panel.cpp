#include "gui/panels/device_panel.h"

#include "gui/actions/actions.h"
#include "gui/base/wording.h"
#include "gui/preview/preview.h"
#include "gui/settings/device_choice.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/fold_button.h"
#include "gui/widgets/theme.h"

#include <QGridLayout>
#include <QPushButton>
#include <QStandardItemModel>
#include <QToolButton>

namespace satin::gui {
namespace {

void addEntry(QComboBox& picker, const QString& text, const std::string& choice, const QString& details,
              bool usable = true)
{
    picker.addItem(text, toQt(choice));
    QStandardItem* item = static_cast<QStandardItemModel*>(picker.model())->item(picker.count() - 1);
    item->setToolTip(plainToolTip(details));
    item->setEnabled(usable);
}

} // namespace

DevicePanel::DevicePanel(DeviceChoice& choice, const Preview& preview, const Actions& actions)
    : m_choice(choice), m_preview(preview), m_platform(new Picker(tr("Platform"))),
      m_device(new Picker(tr("Device"))), m_summary(new ElidedLabel("muted"))
{
    m_platform->setObjectName(QStringLiteral("platform"));
    m_device->setObjectName(QStringLiteral("device"));
    m_summary->setFont(smallFont());
    QPushButton* report = pushButtonFor(actions.deviceReport, tr("Report"), "link");
    report->setFont(smallFont());
    auto* body = new QWidget;
    auto* header = new QHBoxLayout;
    header->setSpacing(grid);
    header->addWidget(new FoldButton("devices", headingLabel(tr("Device")), body));
    header->addWidget(m_summary, 1);
    header->addWidget(report);
    auto* outer = new QVBoxLayout(this);
    outer->setContentsMargins(2 * grid, grid / 2, 2 * grid, grid);
    outer->setSpacing(grid / 2);
    outer->addLayout(header);
    outer->addWidget(body);

    auto* layout = new QGridLayout(body);
    layout->setContentsMargins({});
    layout->setHorizontalSpacing(2 * grid);
    layout->setVerticalSpacing(grid / 2);
    layout->setColumnStretch(1, 1);
    layout->addWidget(plainLabel(tr("Platform")), 0, 0);
    layout->addWidget(m_platform, 0, 1, 1, 2);
    layout->addWidget(plainLabel(tr("Device")), 1, 0);
    layout->addWidget(m_device, 1, 1);
    layout->addWidget(smallButtonFor(actions.benchmark), 1, 2);

    connect(m_platform, &QComboBox::activated, this, &DevicePanel::choosePlatform);
    connect(m_device, &QComboBox::activated, this,
            [this] { m_choice.choose(m_device->currentData().toString().toStdString()); });
    connect(&choice, &DeviceChoice::listChanged, this, &DevicePanel::fillPickers);
    connect(&preview, &Preview::deviceChanged, this, &DevicePanel::fillPickers);
    fillPickers();
}

void DevicePanel::fillPickers()
{
    const std::optional<DeviceInfo>& working = m_preview.device();
    const bool pooled = m_choice.choice() == "auto" || m_choice.choice() == "all";
    std::vector<DeviceInfo> devices = m_choice.list().value_or(std::vector<DeviceInfo>());
    if (devices.empty() && working && !pooled)
        devices.push_back(*working);

    // A named device may have been replaced by another: the pickers show the one that does the work.
    const std::string chosen = working && !pooled ? working->id : m_choice.choice();
    const auto found = std::find_if(devices.begin(), devices.end(),
                                    [&](const DeviceInfo& device) { return device.id == chosen; });
    const bool anyPlatform = pooled || found == devices.end();

    m_platform->clear();
    m_device->clear();
    addEntry(*m_platform, tr("Any"), "auto", tr("Every platform's devices"));
    if (anyPlatform) {
        addEntry(*m_device, tr("Automatic"), "auto",
                 tr("The fastest device, if they have been timed. Otherwise the best GPU that works, else an "
                    "OpenCL CPU, else the built-in engine"));
        addEntry(*m_device, tr("All devices"), "all", tr("Shares the work among the devices by their speed"));
    }
    for (const DeviceInfo& device : devices) {
        // The list is best first, so a platform's entry stands for its best device.
        if (m_platform->findText(platformOf(device)) < 1)
            addEntry(*m_platform, platformOf(device), device.id, detailsOf(device), device.usable());
        if (anyPlatform || device.platform == found->platform)
            addEntry(*m_device,
                     device.speed > 0 ? tr("%1 (%2)").arg(titleOf(device), speedOf(device.speed))
                                      : titleOf(device),
                     device.id, detailsOf(device), device.usable());
    }
    m_platform->setCurrentIndex(anyPlatform ? 0 : m_platform->findText(platformOf(*found)));
    m_device->setCurrentIndex(std::max(0, m_device->findData(toQt(chosen))));

    const QString details = working ? plainToolTip(detailsOf(*working)) : QString();
    m_summary->setText(working ? summaryOf(*working) : tr("Starting the device…"));
    m_summary->setToolTip(details);
    m_device->setToolTip(details);
}

void DevicePanel::choosePlatform()
{
    m_choice.choose(m_platform->currentData().toString().toStdString());
}

} // namespace satin::gui

#include "gui/panels/source_panel.h"

#include "gui/base/wording.h"
#include "gui/flows/source_keeper.h"
#include "gui/panels/range_fields.h"
#include "gui/panels/white_balance_rows.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/slider_row.h"
#include "gui/widgets/theme.h"

#include <QGridLayout>

namespace satin::gui {
namespace {

SliderRow* makeExposureRow(QObject* parent)
{
    const Parameter& parameter = Edit::exposureParameter();
    return new SliderRow(
        "exposure", translated(parameter.label), translated(parameter.explanation),
        {.minimum = parameter.minimum, .maximum = parameter.maximum, .perUnit = parameter.stepsPerUnit},
        parent);
}

} // namespace

SourcePanel::SourcePanel(Document& document, SourceKeeper& source, QAction* pickWhite, QWidget* parent)
    : QWidget(parent), m_document(document), m_source(source), m_equipment(new ElidedLabel("muted")),
      m_settings(new ElidedLabel), m_exposure(makeExposureRow(this)),
      m_page(
          new SliderRow("page", tr("Page"),
                        tr("The page of the stack to look at. An export to TIFF or FITS filters them all."),
                        {.minimum = 1, .standard = 1}, this)),
      m_range(new RangeFields(document, this))
{
    auto* rows = new QGridLayout;
    rows->setContentsMargins(2 * grid, grid, 2 * grid, grid);
    rows->setHorizontalSpacing(grid);
    rows->setColumnStretch(1, 1);
    rows->setVerticalSpacing(2);
    m_equipment->setObjectName(QStringLiteral("equipment"));
    m_settings->setObjectName(QStringLiteral("shotSettings"));
    for (QLabel* label : {m_settings, m_equipment}) {
        label->setFont(smallFont());
        rows->addWidget(label, rows->rowCount(), 0, 1, 3);
    }
    m_exposure->addTo(*rows);
    new WhiteBalanceRows(document, pickWhite, *rows, this);
    m_page->addTo(*rows);
    rows->addWidget(m_range, rows->rowCount(), 0, 1, 3);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(rows);
    layout->addWidget(horizontalRule());

    connect(m_exposure, &SliderRow::draggingChanged, &document, &Document::setGestureActive);
    connect(m_exposure, &SliderRow::edited, &document, [&document](int exposure) {
        Edit edit = document.edit();
        edit.development.exposure = exposure;
        document.setEdit(edit, translated(Edit::exposureParameter().label));
    });
    connect(m_page, &SliderRow::edited, &source, [&source](int number) { source.showPage(number - 1); });
    connect(&document, &Document::editChanged, this, &SourcePanel::showSource);
    connect(&source, &SourceKeeper::pageChanged, this, &SourcePanel::showSource);
    showSource();
}

void SourcePanel::showSource()
{
    const Photo* photo = m_document.photo().get();
    const bool isRaw = photo != nullptr && photo->light;
    const int pageCount = photo != nullptr ? photo->pageCount() : 1;
    m_equipment->setText(photo != nullptr ? equipmentOf(photo->shot) : QString());
    m_settings->setText(photo != nullptr ? exposureOf(photo->shot) : QString());
    for (QLabel* label : {m_settings, m_equipment})
        label->setHidden(label->text().isEmpty());
    setVisible(isRaw || pageCount > 1 || !m_range->isHidden() || !m_equipment->isHidden() ||
               !m_settings->isHidden());
    m_exposure->setVisible(isRaw);
    m_exposure->setValue(m_document.edit().development.exposure);
    m_page->setVisible(pageCount > 1);
    if (pageCount > 1) {
        m_page->setCount(pageCount);
        m_page->setValue(m_source.page() + 1);
    }
}

} // namespace satin::gui

#include "gui/panels/mark_list.h"

#include "gui/document/named_marks.h"
#include "gui/panels/figure_text.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>

namespace satin::gui {
namespace {

enum Column { Name, Before, After, ColumnCount };

} // namespace

MarkList::MarkList(Document& document) : m_document(document)
{
    withRole(this, "marks");
    setObjectName(QStringLiteral("marks"));
    setAccessibleName(tr("Regions and points"));
    setFont(smallFont());
    setColumnCount(ColumnCount);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setEditTriggers(NoEditTriggers);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(Name, QHeaderView::Stretch);
    setColumnWidth(Before, 8 * grid);
    setColumnWidth(After, 11 * grid);

    connect(&document, &Document::editChanged, this, &MarkList::showMarks);
    connect(&document, &Document::probeChanged, this, &MarkList::showMarks);
    connect(this, &QTreeWidget::itemClicked, this, &MarkList::toggleMeasured);
    connect(this, &QTreeWidget::itemDoubleClicked, this,
            [this](QTreeWidgetItem* item) { editItem(item, Name); });
    connect(this, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
        renameMark(m_document, indexOfTopLevelItem(item), item->text(Name));
        showMarks();
    });
    showMarks();
}

void MarkList::showFigures(const Latest<Measurements>& measurements)
{
    m_measurements = measurements;
    showMarks();
}

void MarkList::showMarks()
{
    const QSignalBlocker blocker(this);
    const std::vector<Mark>& marks = m_document.edit().marks;
    const auto count = static_cast<int>(marks.size());
    while (topLevelItemCount() > count)
        delete topLevelItem(count);
    for (int row = 0; row < count; ++row) {
        const Mark& mark = marks[row];
        QTreeWidgetItem* item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        // Setting them again would reload an open editor, and lose what has been typed.
        if (!item->flags().testFlag(Qt::ItemIsEditable))
            item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setText(Name, toQt(mark.name));
        item->setSelected(&mark == measuredMark(m_document));
        const BeforeAndAfter* figures =
            m_measurements.value ? m_measurements.value->ofMark(mark.rect) : nullptr;
        for (const Column column : {Before, After}) {
            const bool isKnown = figures && figures->before.figures;
            item->setText(column,
                          isKnown
                              ? averageText((column == Before ? figures->before : figures->after).values.mean)
                              : absentText());
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
            item->setData(column, Qt::ForegroundRole,
                          m_measurements.isCurrent ? QVariant() : themeColours().disabled);
        }
        for (const Column column : {Name, Before, After})
            item->setToolTip(
                column, tr("The mean luminance. Click for all its figures, or double-click to rename it."));
    }
    setHidden(count == 0);
    if (count > 0)
        setFixedHeight(count * sizeHintForRow(0) + 2 * frameWidth());
}

void MarkList::toggleMeasured(QTreeWidgetItem* item)
{
    const Mark& mark = m_document.edit().marks.at(indexOfTopLevelItem(item));
    const bool canShow = &mark != measuredMark(m_document) && fitsPhoto(mark, m_document);
    m_document.setRegion(canShow ? std::optional(mark.rect) : std::nullopt);
    showMarks();
}

void MarkList::keyPressEvent(QKeyEvent* event)
{
    if (currentItem() && (event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace))
        removeMark(m_document, indexOfTopLevelItem(currentItem()));
    else if (currentItem() && state() != EditingState &&
             (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        toggleMeasured(currentItem());
    else
        QTreeWidget::keyPressEvent(event);
}

void MarkList::contextMenuEvent(QContextMenuEvent* event)
{
    if (!currentItem())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Rename"), this, [this] { editItem(currentItem(), Name); });
    menu->addAction(tr("Remove"), this, [this] {
        if (currentItem())
            removeMark(m_document, indexOfTopLevelItem(currentItem()));
    });
    menu->popup(event->globalPos());
}

} // namespace satin::gui

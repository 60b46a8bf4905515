#include "gui/panels/range_fields.h"

#include "base/text.h"
#include "gui/base/wording.h"
#include "gui/document/document.h"
#include "gui/widgets/controls.h"
#include "picture/mapped_samples.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <cmath>

namespace satin::gui {
namespace {

QLineEdit* valueField(const char* name, const QString& meaning)
{
    auto* field = new QLineEdit;
    field->setObjectName(QLatin1String(name));
    field->setAccessibleName(meaning);
    field->setToolTip(meaning);
    field->setAlignment(Qt::AlignRight);
    return field;
}

/// The one that was stated, or else the one in use.
ValueRange rangeOf(const Document& document)
{
    const Photo& photo = *document.photo();
    return document.edit().interpretation.range.value_or(
        photo.extras.samples ? photo.extras.samples->range()
                             : fullRangeOf(sampleFormatOf(photo.image().format())));
}

void interpret(Document& document, const Interpretation& interpretation, const QString& what)
{
    Edit edit = document.edit();
    edit.interpretation = interpretation;
    document.setEdit(edit, what);
}

} // namespace

RangeFields::RangeFields(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document),
      m_black(valueField("rangeBlack", tr("The value that counts as black"))),
      m_white(valueField("rangeWhite", tr("The value that counts as white"))),
      m_automatic(withRole(new QPushButton(tr("Auto")), "small")),
      m_colours(new QCheckBox(tr("The three planes are colours")))
{
    m_automatic->setObjectName(QStringLiteral("rangeAuto"));
    m_automatic->setToolTip(tr("Find the range from the file"));
    m_colours->setObjectName(QStringLiteral("planesAreColours"));
    QLabel* label = plainLabel(tr("Range"));
    label->setToolTip(
        tr("<p>A threshold of 255 is the whole range. Values outside it are not filtered.</p>"));

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(grid);
    int column = 0;
    for (QWidget* part : std::initializer_list<QWidget*>{label, m_black, m_white, m_automatic})
        layout->addWidget(part, 0, column++);
    layout->addWidget(m_colours, 1, 0, 1, column);

    for (const QLineEdit* field : {m_black, m_white})
        connect(field, &QLineEdit::editingFinished, this, &RangeFields::takeTypedRange);
    connect(m_automatic, &QPushButton::clicked, this, [&document] {
        interpret(document, {.planes = document.edit().interpretation.planes}, tr("Range"));
    });
    connect(m_colours, &QCheckBox::clicked, this, [&document](bool areColours) {
        interpret(document,
                  document.edit().interpretation.overriddenBy(
                      {.planes = areColours ? Planes::Colours : Planes::Pages}),
                  tr("Planes"));
    });
    connect(&document, &Document::editChanged, this, &RangeFields::showRange);
    showRange();
}

/// A field that was left alone keeps all the figures of its value. A range that makes no sense is not taken.
void RangeFields::takeTypedRange()
{
    if (!m_black->isModified() && !m_white->isModified())
        return;
    const auto valueOf = [](const QLineEdit& field, double old) {
        return field.isModified() ? parseDecimal(trimmed(field.text().toStdString())).value_or(old) : old;
    };
    const ValueRange old = rangeOf(m_document);
    if (const ValueRange typed{valueOf(*m_black, old.low), valueOf(*m_white, old.high)};
        typed != old && typed.low < typed.high && std::isfinite(typed.high - typed.low))
        interpret(m_document, m_document.edit().interpretation.overriddenBy({typed}), tr("Range"));
    showRange();
}

void RangeFields::showRange()
{
    const Photo* photo = m_document.photo().get();
    const Interpretation& stated = m_document.edit().interpretation;
    setVisible(photo != nullptr && !photo->file.path.empty() &&
               (photo->isMeasuredData || stated != Interpretation()));
    if (photo == nullptr)
        return;
    const ValueRange range = rangeOf(m_document);
    m_black->setText(toQt(formatValue(range.low)));
    m_white->setText(toQt(formatValue(range.high)));
    m_automatic->setEnabled(stated.range || stated.keepsTypeRange);
    const DataShape cube = photo->metadata.fits.value_or(FitsDetails()).shape;
    m_colours->setVisible(cube.channels == 3 || cube.pageCount == 3);
    m_colours->setChecked(stated.planes ? stated.planes == Planes::Colours : cube.channels == 3);
}

} // namespace satin::gui

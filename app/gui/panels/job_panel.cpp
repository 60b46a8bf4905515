#include "gui/panels/job_panel.h"

#include "gui/actions/actions.h"
#include "gui/base/wording.h"
#include "gui/document/document.h"
#include "gui/document/jobs.h"
#include "gui/widgets/controls.h"
#include "recipes/layer_settings.h"
#include "recipes/presets.h"
#include "skin/face_layers.h"

#include <QAction>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace satin::gui {

JobPanel::JobPanel(Document& document, const Actions& actions) : m_document(document)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(2 * grid, grid, 2 * grid, grid);
    layout->setSpacing(grid);
    layout->addLayout(makeButtons(actions));
    addPortrait();
    addBanding();
}

QLayout* JobPanel::makeButtons(const Actions& actions)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(grid);
    const auto add = [&](QAction* action, const std::function<bool(const Edit&)>& isApplied) {
        QPushButton* button = pushButtonFor(action, action->iconText(), "main");
        button->setObjectName(action->objectName() + QStringLiteral("Button"));
        row->addWidget(button, 1);
        connect(&m_document, &Document::editChanged, button,
                [=, this] { setStyleFlag(*button, "done", isApplied(m_document.edit())); });
    };
    add(actions.denoise, [](const Edit& edit) { return !layersWith(Denoise{}, edit).empty(); });
    add(actions.portrait, [](const Edit& edit) { return findPortrait(edit).has_value(); });
    return row;
}

QGridLayout& JobPanel::addJob(const QString& title, const std::function<bool(const Edit&)>& isPresent)
{
    auto* section = new QWidget;
    auto* rows = new QGridLayout(section);
    rows->setContentsMargins({});
    rows->setHorizontalSpacing(grid);
    rows->setVerticalSpacing(grid / 2);
    rows->setColumnStretch(1, 1);
    rows->setColumnMinimumWidth(0, 9 * grid);
    rows->addWidget(headingLabel(title), 0, 0, 1, 3);
    layout()->addWidget(section);
    section->hide();
    connect(&m_document, &Document::editChanged, section,
            [=, this] { section->setVisible(isPresent(m_document.edit())); });
    return *rows;
}

SliderRow* JobPanel::addSlider(QGridLayout& job, const char* name, const QString& label,
                               const QString& toolTip, SliderScale scale,
                               const std::function<std::optional<int>(const Edit&)>& get,
                               const std::function<void(Edit&, int)>& set)
{
    auto* row = new SliderRow(name, label, toolTip, scale, this);
    row->addTo(job);
    connect(row, &SliderRow::draggingChanged, &m_document, &Document::setGestureActive);
    connect(row, &SliderRow::edited, this, [=, this](int value) {
        if (Edit edit = m_document.edit(); get(edit)) {
            try {
                set(edit, value);
                m_document.setEdit(edit, label);
            } catch (const std::exception&) {
                row->setValue(get(m_document.edit()).value());
                emit failed(currentFailure());
            }
        }
    });
    connect(&m_document, &Document::selectedLayerChanged, row,
            [=, this] { row->setValue(get(m_document.edit()).value_or(scale.standard)); });
    return row;
}

void JobPanel::addPortrait()
{
    QGridLayout& job =
        addJob(tr("Portrait"), [](const Edit& edit) { return findPortrait(edit).has_value(); });
    addFacePicker(job);
    const auto add = [&](const char* name, const QString& label, const QString& toolTip,
                         PortraitControl control) {
        const auto get = [this, control](const Edit& edit) {
            return findPortrait(edit) ? std::optional(valueOf(edit, control, m_document.chosenFace()))
                                      : std::nullopt;
        };
        const auto set = [this, control](Edit& edit, int value) {
            setValue(edit, control, m_document.chosenFace(), value);
        };
        addSlider(job, name, label, toolTip, {.standard = valueOf(portraitEdit(), control, {})}, get, set)
            ->setSuffix(QStringLiteral("%"));
    };
    add("smoothing", tr("Smoothing"), tr("How far blotches and uneven tone are evened out. The pores stay."),
        PortraitControl::Smoothing);
    const Parameter& blemishes = Heal::fields().front().parameter;
    add("portraitBlemishes", translated(blemishes.label), translated(blemishes.explanation),
        PortraitControl::Blemishes);
    add("redness", tr("Redness"), tr("How far red patches take on the colour of the skin around them."),
        PortraitControl::Redness);
}

void JobPanel::addFacePicker(QGridLayout& job)
{
    auto* picker = new Picker(tr("Face"));
    picker->setObjectName(QStringLiteral("face"));
    picker->setToolTip(tr("Whom the sliders are for. You can also click a face in the picture."));
    picker->setMinimumWidth(14 * grid);
    job.addWidget(picker, 0, 1, 1, 2, Qt::AlignRight);
    connect(picker, &QComboBox::activated, this, [this](int index) {
        m_document.chooseFace(index > 0 ? std::optional(facesOf(m_document.edit()).at(index - 1))
                                        : std::nullopt);
    });
    connect(&m_document, &Document::selectedLayerChanged, picker, [this, picker] {
        const std::vector<PlacedFace> faces = facesOf(m_document.edit());
        picker->setVisible(faces.size() > 1);
        if (picker->count() != std::ssize(faces) + 1) {
            picker->clear();
            picker->addItem(tr("Everyone"));
            for (int number = 1; number <= std::ssize(faces); ++number)
                picker->addItem(tr("Face %1").arg(number));
        }
        const std::optional<PlacedFace> chosen = m_document.chosenFace();
        picker->setCurrentIndex(
            chosen ? static_cast<int>(std::ranges::find(faces, *chosen) - faces.begin()) + 1 : 0);
    });
}

void JobPanel::addBanding()
{
    QGridLayout& job =
        addJob(tr("Remove banding"), [](const Edit& edit) { return findBanding(edit).has_value(); });
    addSlider(
        job, "bandingStrength", tr("Strength"),
        tr("Raise it until the steps go. Too much flattens faint texture."),
        {.minimum = 1, .maximum = greatestBandingStrength, .standard = usualBandingStrength},
        [](const Edit& edit) {
            return findBanding(edit) ? std::optional(bandingStrengthOf(edit)) : std::nullopt;
        },
        setBandingStrength);
}

} // namespace satin::gui

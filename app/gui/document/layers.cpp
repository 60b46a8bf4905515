#include "gui/document/layers.h"

#include "gui/base/report.h"
#include "gui/document/jobs.h"
#include "gui/document/spots.h"
#include "recipes/layer_settings.h"
#include "recipes/presets.h"
#include "skin/face_layers.h"
#include "skin/skin_selection.h"

#include <QCoreApplication>

namespace satin::gui {
namespace {

struct Layers {
    Q_DECLARE_TR_FUNCTIONS(satin::gui::Layers)
};

QString defaultName(const Layer& layer)
{
    return translated(titleOf(layer.operation));
}

/// `wanted`, or if that is taken, the same with 2, 3 and so on after it.
QString freeName(const QString& wanted, const QStringList& taken)
{
    QString name = wanted;
    for (int number = 2; taken.contains(name); ++number)
        name = wanted + u' ' + QString::number(number);
    return name;
}

/// A default name is not stored, so that it follows the window's language.
void setName(Layer& layer, const QString& name)
{
    layer.name = name == defaultName(layer) ? std::string() : name.toStdString();
}

/// The numbers that `layerNames` adds depend on the order. Once stored, they stay with their layers.
Edit withNamesStored(Edit edit)
{
    const QStringList names = layerNames(edit);
    for (qsizetype index = 0; index < names.size(); ++index)
        setName(edit.layers[index], names[index]);
    return edit;
}

void insertLayer(Document& document, Layer layer, const QString& name, const QString& what)
{
    Edit edit = withNamesStored(document.edit());
    checkLayerCount(edit.layers.size() + 1);
    setName(layer, freeName(name, layerNames(edit)));
    const Document::Selection selection = document.selection();
    const std::size_t index = selection ? *selection + 1 : 0;
    edit.layers.insert(edit.layers.begin() + static_cast<std::ptrdiff_t>(index), std::move(layer));
    document.setEdit(edit, index, what);
}

} // namespace

QStringList layerNames(const Edit& edit)
{
    QStringList names;
    for (const Layer& layer : edit.layers)
        names << (layer.name.empty() ? defaultName(layer) : toQt(layer.name));
    for (qsizetype index = 0; index < names.size(); ++index) {
        if (names.indexOf(names[index]) < index)
            names[index] = freeName(names[index], names);
    }
    return names;
}

QString selectedLayerName(const Document& document)
{
    const Document::Selection selection = document.selection();
    return selection ? layerNames(document.edit()).at(static_cast<qsizetype>(*selection)) : QString();
}

void addLayer(Document& document, const Operation& operation)
{
    const Layer layer{.operation = operation};
    insertLayer(document, layer, defaultName(layer), Layers::tr("Add Layer"));
}

void duplicateSelectedLayer(Document& document)
{
    const Layer* layer = document.selectedLayer();
    if (!layer)
        return;
    // Where there is a Skin, the copy of Skin 2 is Skin 3. Otherwise a number is part of the name.
    const QString name = selectedLayerName(document);
    const QString stem = name.section(u' ', 0, -2);
    const bool numbered = name.section(u' ', -1).toUInt() > 1 && layerNames(document.edit()).contains(stem);
    // A copy is there to be masked differently, so its mask is not refined together with the original's.
    Layer copy = *layer;
    if (copy.mask.exists() && copy.selects != AutoMask::Background) {
        copy.selects = AutoMask::None;
        copy.face.reset();
        copy.faces.reset();
    }
    insertLayer(document, copy, numbered ? stem : name, Layers::tr("Duplicate Layer"));
}

Edit editToAddTo(const Document& document)
{
    return document.isEdited() ? withNamesStored(document.edit()) : Edit();
}

Edit withDenoise(Edit edit)
{
    if (const std::vector<std::size_t> found = layersWith(Denoise{}, edit); !found.empty()) {
        edit.layers[found.front()].visible = true;
    } else {
        checkLayerCount(edit.layers.size() + 1);
        edit.layers.insert(edit.layers.begin(), Layer{.operation = Denoise{}});
    }
    return edit;
}

void denoise(Document& document)
{
    const Edit edit = withDenoise(editToAddTo(document));
    const std::size_t index = layersWith(Denoise{}, edit).front();
    document.setEdit(edit, index, translated(Denoise::title()));
    document.select(index);
}

Edit portraitLayers()
{
    Edit edit = portraitEdit();
    edit.layers.at(1).name = Layers::tr("Skin").toStdString();
    edit.layers.at(2).name = Layers::tr("Redness").toStdString();
    return edit;
}

Edit withPortrait(Edit edit, const Edit& layers)
{
    if (const std::optional<PortraitLayers> found = findPortrait(edit)) {
        edit.layers[found->smoothing].visible = edit.layers[found->redness].visible = true;
        return edit;
    }
    for (Layer layer : layers.layers) {
        // The blemishes join any spots that are there.
        if (const auto* heal = std::get_if<Heal>(&layer.operation);
            heal != nullptr && !layersWith(Heal{}, edit).empty()) {
            std::get<Heal>(edit.layers[ensureHeal(edit)].operation).blemishes = heal->blemishes;
            continue;
        }
        setName(layer, freeName(toQt(layer.name), layerNames(edit)));
        edit.layers.push_back(std::move(layer));
    }
    checkLayerCount(edit.layers.size());
    return edit;
}

bool addPortrait(Document& document, const skin::Skin& skin)
{
    const Edit before = editToAddTo(document);
    const Edit edit = withSkin(withPortrait(before, portraitLayers()), skin);
    const std::size_t index = findPortrait(edit).value().smoothing;
    document.setEdit(edit, index, Layers::tr("Portrait"));
    document.select(index);
    if (!findPortrait(before))
        return true;
    // Where there is no face, the user has just picked the skin.
    if (skin.faces.empty())
        document.refineMask(skin.mask, Layers::tr("Portrait"));
    return skin.faces.empty();
}

void selectSkin(Document& document, const skin::Skin& skin)
{
    Edit edit = document.editInHand();
    const std::vector<std::size_t> sharing = layersSharingMask(edit, document.selection().value_or(0));
    // A layer for some of the faces gets only their part.
    const std::optional<std::vector<PlacedFace>> own = edit.layers[sharing.front()].faces;
    const bool isForSome = own && !own->empty() && own->size() < skin.faces.size();
    const Mask mask = isForSome ? partFor(*own, facesOf(edit), skin.mask) : skin.mask;
    for (const std::size_t index : sharing) {
        Layer& layer = edit.layers[index];
        layer.mask = mask;
        layer.selects = AutoMask::Skin;
        layer.face = isForSome ? layer.face : skin.scale;
    }
    document.setEdit(edit, Layers::tr("Select Skin"));
}

void selectBackground(Document& document, const Mask& background)
{
    document.changeSelectedLayer(Layers::tr("Select Background"), [&](Layer& layer) {
        layer.mask = background;
        layer.selects = AutoMask::Background;
        layer.face.reset();
    });
}

void setFlatArea(Document& document, std::optional<Rect> area)
{
    if (area)
        checkFlatArea(*area, document.photo()->image().size());
    document.changeSelectedLayer(Layers::tr("Measure Noise"),
                                 [area](Layer& layer) { layer.flatArea = area; });
}

void setWhiteBalance(Document& document, WhiteBalance balance)
{
    Edit edit = document.edit();
    edit.development.whiteBalance = balance;
    document.setEdit(edit, Layers::tr("White Balance"));
}

void setPrecision(Document& document, Precision precision)
{
    Edit edit = document.edit();
    if (std::exchange(edit.precision, precision) != precision)
        document.setEdit(edit, Layers::tr("Precision"));
}

void removeSelectedLayer(Document& document)
{
    const Document::Selection index = document.selection();
    if (!index)
        return;
    Edit edit = withNamesStored(document.edit());
    edit.layers.erase(edit.layers.begin() + static_cast<std::ptrdiff_t>(*index));
    document.setEdit(edit, *index, Layers::tr("Remove Layer"));
}

void moveSelectedLayer(Document& document, std::size_t to)
{
    const Document::Selection from = document.selection();
    if (!from || *from == to || to >= document.edit().layers.size())
        return;
    Edit edit = withNamesStored(document.edit());
    Layer layer = std::move(edit.layers[*from]);
    edit.layers.erase(edit.layers.begin() + static_cast<std::ptrdiff_t>(*from));
    edit.layers.insert(edit.layers.begin() + static_cast<std::ptrdiff_t>(to), std::move(layer));
    document.setEdit(edit, to, Layers::tr("Move Layer"));
}

void renameLayer(Document& document, std::size_t index, const QString& name)
{
    QStringList others = layerNames(document.edit());
    const QString before = others.takeAt(static_cast<qsizetype>(index));
    Layer layer = document.edit().layers.at(index);
    const QString typed = name.simplified();
    const QString after = freeName(typed.isEmpty() ? defaultName(layer) : typed, others);
    if (after == before)
        return;
    setName(layer, after);
    document.setLayer(index, layer, Layers::tr("Rename Layer"));
}

void setLayerVisible(Document& document, std::size_t index, bool visible)
{
    Layer layer = document.edit().layers.at(index);
    layer.visible = visible;
    document.setLayer(index, layer, visible ? Layers::tr("Show Layer") : Layers::tr("Hide Layer"));
}

std::vector<const Parameter*> keyedParameters(const Operation& operation)
{
    std::vector<const Parameter*> keyed;
    for (const Setting& setting : settingsOf(operation)) {
        if (setting.parameter.isMain && setting.parameter.choices.empty() && keyed.size() < 2)
            keyed.push_back(&setting.parameter);
    }
    return keyed;
}

const Parameter* automaticParameter(const Operation& operation)
{
    for (const Setting& setting : settingsOf(operation)) {
        if (setting.parameter.allowsAuto)
            return &setting.parameter;
    }
    return nullptr;
}

} // namespace satin::gui

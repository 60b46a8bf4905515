#pragma once

// What the user can do to the list of layers. Each change is one step of the document's history. GUI thread
// only.

#include "gui/document/document.h"
#include "skin/find_skin.h"

namespace satin::gui {

/// What the window calls each layer: its name, or else its operation's title. A repeat gets a number, so no
/// two are the same.
QStringList layerNames(const Edit& edit);
/// Empty when there are no layers.
QString selectedLayerName(const Document& document);

/// These put a layer after the selected one, and select it. They throw a Usage error if the edit is full.
void addLayer(Document& document, const Operation& operation);
void duplicateSelectedLayer(Document& document);

/// The edit that a button or a preset adds its layers to: without the starting edit of an unedited picture.
Edit editToAddTo(const Document& document);

/// With a visible Denoise layer. A new one goes first, where the noise is still as it was measured. Any
/// thread may call this and `withPortrait`, which throw a Usage error if the edit is full.
Edit withDenoise(Edit edit);
/// The same for the open picture, and it selects that layer.
void denoise(Document& document);
/// The layers of the portrait preset, with their names in the window's language.
Edit portraitLayers();
/// With a portrait's layers, and visible. New ones are these, and go last.
Edit withPortrait(Edit edit, const Edit& layers);
/// The same for the open picture, and it selects the first. Gives false if they were there already.
bool addPortrait(Document& document, const skin::Skin& skin);
void selectSkin(Document& document, const skin::Skin& skin);
void selectBackground(Document& document, const Mask& background);

/// Has the selected layer measure its noise in the rectangle, or again in the whole picture if there is none.
/// Throws a Usage error for a rectangle that is too small.
void setFlatArea(Document& document, std::optional<Rect> area);
void setWhiteBalance(Document& document, WhiteBalance balance);
void setPrecision(Document& document, Precision precision);

void removeSelectedLayer(Document& document);
/// `to` is the layer's index afterwards. It stays selected.
void moveSelectedLayer(Document& document, std::size_t to);

/// An empty name stands for the operation's title. A name that another layer has gets a number.
void renameLayer(Document& document, std::size_t index, const QString& name);
void setLayerVisible(Document& document, std::size_t index, bool visible);

/// The parameters that the bracket keys and the brace keys step: the first two sliders that show without a
/// click. An operation may have fewer.
std::vector<const Parameter*> keyedParameters(const Operation& operation);
/// The first parameter that can be `auto`, or null.
const Parameter* automaticParameter(const Operation& operation);

} // namespace satin::gui

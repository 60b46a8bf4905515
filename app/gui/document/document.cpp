#include "gui/document/document.h"

#include <map>

namespace satin::gui {
namespace {

/// The last layer, or the first of those that share its mask: of a portrait, Skin and not Redness.
Document::Selection leadingLayerOf(const Edit& edit)
{
    if (edit.layers.empty())
        return {};
    return layersSharingMask(edit, edit.layers.size() - 1).front();
}

} // namespace

Document::Document(Edit startingEdit) : m_startingEdit(std::move(startingEdit)), m_edit(m_startingEdit)
{
    if (!m_edit.layers.empty())
        m_selection = 0;
}

void Document::setPhoto(std::shared_ptr<const Photo> photo, const std::optional<Edit>& own)
{
    m_photo = std::move(photo);
    m_savedMasks.clear();
    m_edit = withMaskFilesNoted(own.value_or(m_startingEdit));
    m_isEdited = own.has_value();
    m_selection = leadingLayerOf(m_edit);
    m_probe.statistics.region.reset();
    m_probe.line.reset();
    m_history.clear();
    emit photoChanged();
    emit sourceChanged();
    emit editChanged();
    emit selectedLayerChanged();
    emit probeChanged();
}

void Document::replaceSource(std::shared_ptr<const Photo> photo)
{
    if (photo->image().size() != m_photo->image().size()) {
        m_probe.statistics.region.reset();
        m_probe.line.reset();
        // Its steps may hold masks of the other size.
        m_history.clear();
    }
    m_photo = std::move(photo);
    emit sourceChanged();
    emit editChanged();
    emit selectedLayerChanged();
    emit probeChanged();
}

Edit Document::editWithMaskFiles() const
{
    Edit edit = m_edit;
    for (Layer& layer : edit.layers)
        layer.mask.setFile(fileOf(layer.mask));
    return edit;
}

const Mask& Document::mask() const
{
    static const Mask none;
    return m_selection ? m_edit.layers[*m_selection].mask : none;
}

void Document::select(std::size_t index)
{
    if (index >= m_edit.layers.size() || std::exchange(m_selection, index) == index)
        return;
    ++m_gesture; // What a drag does to this layer is not merged with what it did to the last.
    emit selectedLayerChanged();
}

void Document::setEdit(const Edit& edit, const QString& what)
{
    setEdit(edit, m_selection.value_or(0), what);
}

void Document::setEdit(const Edit& edit, std::size_t selection, const QString& what)
{
    Edit next = edit;
    next.marks = m_edit.marks;
    record({state(), {std::move(next), selection, true}, what}, selection);
}

void Document::setMarks(std::vector<Mark> marks, const QString& what)
{
    if (marks == m_edit.marks)
        return;
    Edit edit = m_edit;
    edit.marks = std::move(marks);
    record({state(), {std::move(edit), m_selection.value_or(0), true}, what}, m_selection.value_or(0));
}

void Document::resetEdit(const QString& what)
{
    record({state(), {m_startingEdit, 0, false}, what}, 0);
}

void Document::setLayer(std::size_t index, const Layer& layer, const QString& what)
{
    Edit edit = m_edit;
    edit.layers.at(index) = layer;
    changeLayer(index, std::move(edit), what);
}

void Document::changeLayer(std::size_t index, Edit edit, const QString& what, std::optional<int> gesture)
{
    // Setting a layer to what it is does not make a picture edited.
    const bool isEdited = m_isEdited || edit != m_edit;
    record({{m_edit, index, m_isEdited},
            {std::move(edit), index, isEdited},
            what,
            !gesture && m_gestureActive ? m_gesture : gesture},
           m_selection.value_or(0));
}

void Document::changeSelectedLayer(const QString& what, const std::function<void(Layer&)>& change)
{
    if (!m_selection)
        return;
    Layer layer = m_edit.layers[*m_selection];
    change(layer);
    setLayer(*m_selection, layer, what);
}

void Document::setMask(const Mask& mask, const QString& what, std::optional<int> gesture)
{
    if (!m_selection)
        return;
    Edit edit = m_edit;
    for (const std::size_t index : layersSharingMask(m_edit, *m_selection))
        edit.layers[index].replaceMask(mask);
    changeLayer(*m_selection, std::move(edit), what, gesture);
}

void Document::refineMask(const Mask& mask, const QString& what, std::optional<int> gesture)
{
    if (!m_selection)
        return;
    Edit edit = m_edit;
    for (const std::size_t index : layersSharingMask(m_edit, *m_selection))
        edit.layers[index].mask = mask;
    changeLayer(*m_selection, std::move(edit), what, gesture);
}

void Document::fillIn(const Edit& edit)
{
    m_edit.layers = edit.layers;
    // A picture that is only being looked at keeps its sidecar as it is.
    if (m_history.count() > 0)
        emit edited();
    emit editChanged();
    emit selectedLayerChanged();
}

void Document::setGestureActive(bool active)
{
    m_gestureActive = active;
    ++m_gesture;
}

void Document::undo()
{
    if (m_history.canUndo())
        apply(m_history.undo());
}

void Document::redo()
{
    if (m_history.canRedo())
        apply(m_history.redo());
}

void Document::noteMaskFile(const Mask& mask, const Path& file)
{
    std::erase_if(m_savedMasks, [&file](const Mask& saved) { return saved.file() == file; });
    m_savedMasks.emplace_back(mask).setFile(file);
    emit maskFileChanged();
}

Path Document::fileOf(const Mask& mask) const
{
    const auto newest = std::find(m_savedMasks.rbegin(), m_savedMasks.rend(), mask);
    return newest == m_savedMasks.rend() ? Path() : newest->file();
}

std::optional<std::size_t> Document::firstUnsavedMask() const
{
    for (std::size_t index = 0; index < m_edit.layers.size(); ++index) {
        if (const Mask& mask = m_edit.layers[index].mask; mask.exists() && fileOf(mask).empty())
            return index;
    }
    return {};
}

template <typename Value>
void Document::setInProbe(Value& field, const Value& value)
{
    if (std::exchange(field, value) != value)
        emit probeChanged();
}

void Document::setWeights(Weights weights)
{
    setInProbe(m_probe.statistics.weights, weights);
}

void Document::setLinear(bool linear)
{
    setInProbe(m_probe.statistics.linear, linear);
}

void Document::setRegion(std::optional<Rect> region)
{
    setInProbe(m_probe.statistics.region, region);
}

void Document::setLine(std::optional<Line> line)
{
    setInProbe(m_probe.line, line);
}

void Document::setInsideMask(bool isInside)
{
    setInProbe(m_probe.isInsideMask, isInside);
}

void Document::setSliderScale(bool isUsed)
{
    setInProbe(m_probe.usesSliderScale, isUsed);
}

void Document::setScope(Scope scope)
{
    setInProbe(m_probe.scope, scope);
}

Edit Document::withMaskFilesNoted(Edit edit)
{
    // Layers that name one file share one mask, so that noting it for the second does not forget the first.
    std::map<Path, Mask> named;
    for (Layer& layer : edit.layers) {
        if (!layer.mask.file().empty())
            layer.mask = named.try_emplace(layer.mask.file(), layer.mask).first->second;
        layer.mask.setFile({});
    }
    for (const auto& [file, mask] : named)
        noteMaskFile(mask, file);
    return edit;
}

void Document::record(History::Step step, std::size_t selection)
{
    step.after.edit = withMaskFilesNoted(std::move(step.after.edit));
    if (step.after.edit == m_edit && step.after.isEdited == m_isEdited)
        return;
    EditState next = m_history.record(std::move(step));
    next.layer = selection;
    apply(next);
}

void Document::apply(const EditState& next)
{
    m_edit = next.edit;
    m_isEdited = next.isEdited;
    m_selection = next.layer < m_edit.layers.size() ? next.layer : leadingLayerOf(m_edit);
    emit edited();
    emit editChanged();
    emit selectedLayerChanged();
}

} // namespace satin::gui

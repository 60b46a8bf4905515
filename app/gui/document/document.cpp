#include "gui/document/document.h"

#include <map>

namespace satin::gui {

class Document::Step : public QUndoCommand {
public:
    /// `selection` is for the first time that the step is done. `gesture` is -1 for a step that stands alone.
    Step(Document& document, State before, State after, std::size_t selection, const QString& what,
         int gesture)
        : QUndoCommand(what), m_document(document), m_before(std::move(before)), m_after(std::move(after)),
          m_nextSelection(selection), m_gesture(gesture)
    {
    }

    void undo() override { m_document.apply(m_before.edit, m_before.layer); }
    void redo() override { m_document.apply(m_after.edit, std::exchange(m_nextSelection, m_after.layer)); }
    int id() const override { return m_gesture; }

    bool mergeWith(const QUndoCommand* later) override
    {
        m_after = static_cast<const Step*>(later)->m_after;
        setObsolete(m_after.edit == m_before.edit);
        return true;
    }

private:
    Document& m_document;
    State m_before;
    State m_after;
    std::size_t m_nextSelection;
    int m_gesture;
};

Document::Document(Edit edit) : m_edit(std::move(edit))
{
    constexpr int longestHistory = 200;
    m_history.setUndoLimit(longestHistory);
    if (!m_edit.layers.empty())
        m_selection = 0;
}

void Document::setPhoto(std::shared_ptr<const Photo> photo)
{
    m_photo = std::move(photo);
    m_edit = withoutMasks(m_edit);
    m_savedMasks.clear();
    m_probe.statistics.region.reset();
    m_probe.line.reset();
    m_history.clear();
    emit photoChanged();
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
    ++m_gesture; // A step of its own, even in the middle of a drag.
    record({m_edit, m_selection.value_or(0)}, {edit, selection}, selection, what);
    ++m_gesture;
}

void Document::setLayer(std::size_t index, const Layer& layer, const QString& what)
{
    Edit edit = m_edit;
    edit.layers.at(index) = layer;
    record({m_edit, index}, {std::move(edit), index}, m_selection.value_or(0), what);
}

void Document::changeSelectedLayer(const QString& what, const std::function<void(Layer&)>& change)
{
    if (!m_selection)
        return;
    Layer layer = m_edit.layers[*m_selection];
    change(layer);
    setLayer(*m_selection, layer, what);
}

void Document::setMask(const Mask& mask, const QString& what)
{
    changeSelectedLayer(what, [&mask](Layer& layer) { layer.mask = mask; });
}

void Document::setGestureActive(bool active)
{
    m_gestureActive = active;
    ++m_gesture;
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

void Document::setWeights(Weights weights)
{
    setProbe({{weights, m_probe.statistics.region, m_probe.statistics.linear}, m_probe.line});
}

void Document::setLinear(bool linear)
{
    setProbe({{m_probe.statistics.weights, m_probe.statistics.region, linear}, m_probe.line});
}

void Document::setRegion(std::optional<Rect> region)
{
    setProbe({{m_probe.statistics.weights, region, m_probe.statistics.linear}, m_probe.line});
}

void Document::setLine(std::optional<Line> line)
{
    setProbe({m_probe.statistics, line});
}

void Document::record(State before, State after, std::size_t selection, const QString& what)
{
    // Layers that name one file share one mask, so that noting it for the second does not forget the first.
    std::map<Path, Mask> named;
    for (Layer& layer : after.edit.layers) {
        if (!layer.mask.file().empty())
            layer.mask = named.try_emplace(layer.mask.file(), layer.mask).first->second;
        layer.mask.setFile({});
    }
    for (const auto& [file, mask] : named)
        noteMaskFile(mask, file);

    if (after.edit != m_edit) {
        m_history.push(new Step(*this, std::move(before), std::move(after), selection, what,
                                m_gestureActive ? m_gesture : -1));
    }
}

void Document::apply(const Edit& edit, std::size_t selection)
{
    m_edit = edit;
    m_selection = edit.layers.empty() ? Selection() : std::min(selection, edit.layers.size() - 1);
    emit editChanged();
    emit selectedLayerChanged();
}

void Document::setProbe(const Probe& probe)
{
    if (std::exchange(m_probe, probe) != probe)
        emit probeChanged();
}

} // namespace satin::gui

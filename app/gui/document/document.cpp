#include "gui/document/document.h"
#include "files/stack_edit.h"
#include "skin/face_layers.h"

#include <map>
#include <set>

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

void Document::setPhoto(std::shared_ptr<const Photo> photo, const OwnEdit& own)
{
    const bool isSamePicture = photo->file.path == m_file.path && !m_file.path.empty();
    if (!isSamePicture)
        m_history.leave(m_file, m_edit);
    m_photo = std::move(photo);
    m_file = m_photo->file;
    m_history.forget([this](const PictureFile& picture) {
        return picture.path.empty() ||
               (picture.path == m_file.path && picture.identity.content != m_file.identity.content);
    });
    ++m_gesture;
    m_savedMasks.clear();
    show(own, isSamePicture ? m_selection.value_or(Edit::maximumLayers) : Edit::maximumLayers);
    m_probe.statistics.region.reset();
    m_probe.line.reset();
    emit photoChanged();
    emit sourceChanged();
    announceEdit();
    emit probeChanged();
}

void Document::replaceSource(std::shared_ptr<const Photo> photo)
{
    if (photo->image().size() != m_photo->image().size()) {
        m_probe.statistics.region.reset();
        m_probe.line.reset();
    }
    m_photo = std::move(photo);
    emit sourceChanged();
    announceEdit();
    emit probeChanged();
}

void Document::follow(const Renames& renames)
{
    m_file.path = renamed(m_file.path, renames);
    m_history.follow(renames);
}

void Document::adopt(const OwnEdit& own)
{
    if (isSame(own, m_own))
        return;
    if (own && !fitsSize(*own, m_photo->image().size()))
        return emit pictureWanted(m_file.path);
    ++m_gesture;
    show(own, m_selection.value_or(Edit::maximumLayers));
    announceEdit();
}

Edit Document::editWithMaskFiles() const
{
    Edit edit = m_edit;
    for (Layer& layer : edit.layers)
        layer.mask.setFile(fileOf(layer.mask));
    return edit;
}

const Layer& Document::layerInHand() const
{
    static const Layer first = firstLayer();
    return m_selection ? m_edit.layers[*m_selection] : first;
}

const Mask& Document::mask() const
{
    return layerInHand().mask;
}

void Document::select(std::size_t index)
{
    if (index >= m_edit.layers.size() || std::exchange(m_selection, index) == index)
        return;
    ++m_gesture; // What a drag does to this layer is not merged with what it did to the last.
    emit selectedLayerChanged();
}

std::optional<PlacedFace> Document::chosenFace() const
{
    const auto hasIt = [this](const Layer& layer) { return m_chosenFace && isFor(layer, *m_chosenFace); };
    return std::ranges::any_of(m_edit.layers, hasIt) ? m_chosenFace : std::nullopt;
}

void Document::chooseFace(const std::optional<PlacedFace>& face)
{
    if (std::exchange(m_chosenFace, face) != face)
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
    record(std::move(next), selection,
           {.what = what,
            .layerBefore = m_selection.value_or(0),
            .layerAfter = selection,
            .gesture = m_gestureActive ? std::optional(m_gesture) : std::nullopt});
}

void Document::setMarks(std::vector<Mark> marks, const QString& what)
{
    if (marks == m_edit.marks)
        return;
    Edit edit = m_edit;
    edit.marks = std::move(marks);
    changeLayer(m_selection.value_or(0), std::move(edit), what);
}

void Document::replaceEdit(const Edit& edit, const QString& what)
{
    Edit next = edit;
    next.marks = m_edit.marks;
    record(std::move(next), m_selection.value_or(0), {.what = what, .layerBefore = m_selection.value_or(0)},
           true);
}

void Document::changePictures(std::vector<EditChange> changes, const QString& what)
{
    if (changes.empty())
        return;
    const History::Step step{
        .changes = std::move(changes), .what = what, .layerBefore = m_selection.value_or(0)};
    m_history.record(step);
    play(step);
}

void Document::setLayer(std::size_t index, const Layer& layer, const QString& what)
{
    Edit edit = m_edit;
    edit.layers.at(index) = layer;
    changeLayer(index, std::move(edit), what);
}

Edit Document::editInHand() const
{
    Edit edit = m_edit;
    if (!m_selection)
        edit.layers.push_back(layerInHand());
    return edit;
}

void Document::changeLayer(std::size_t index, Edit edit, const QString& what, std::optional<int> gesture)
{
    // Setting a layer to what it is does not make a picture edited.
    if (edit != m_edit)
        record(std::move(edit), m_selection.value_or(0),
               {{}, what, index, index, !gesture && m_gestureActive ? m_gesture : gesture});
}

void Document::changeSelectedLayer(const QString& what, const std::function<void(Layer&)>& change)
{
    Edit edit = editInHand();
    change(edit.layers[m_selection.value_or(0)]);
    changeLayer(m_selection.value_or(0), std::move(edit), what);
}

void Document::setMask(const Mask& mask, const QString& what, std::optional<int> gesture)
{
    Edit edit = editInHand();
    for (const std::size_t index : layersSharingMask(edit, m_selection.value_or(0)))
        edit.layers[index].replaceMask(mask);
    changeLayer(m_selection.value_or(0), std::move(edit), what, gesture);
}

void Document::refineMask(const Mask& mask, const QString& what, std::optional<int> gesture)
{
    Edit edit = editInHand();
    for (const std::size_t index : layersSharingMask(edit, m_selection.value_or(0)))
        edit.layers[index].mask = mask;
    changeLayer(m_selection.value_or(0), std::move(edit), what, gesture);
}

void Document::fillIn(const Edit& edit)
{
    m_edit.layers = edit.layers;
    announceEdit();
}

void Document::setGestureActive(bool active)
{
    m_gestureActive = active;
    ++m_gesture;
}

void Document::undo()
{
    if (m_history.canUndo())
        play(m_history.undo());
}

void Document::redo()
{
    if (m_history.canRedo())
        play(m_history.redo());
}

void Document::keepHistoryOf(const std::vector<Path>& files)
{
    if (m_history.count() == 0)
        return;
    const std::set<Path> kept(files.begin(), files.end());
    m_history.forget([&kept](const PictureFile& picture) { return !kept.contains(picture.path); });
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

void Document::record(Edit edit, std::size_t selection, History::Step step, bool replaces)
{
    OwnEdit own = withMaskFilesNoted(std::move(edit));
    if (own == m_edit && isEdited())
        return;
    const History::Step* begun = m_history.stepOf(step.gesture);
    if (const OwnEdit start = begun != nullptr ? begun->changes.front().before.value() : OwnEdit();
        begun != nullptr && own == start.value_or(m_startingEdit)) {
        m_history.dropNewest();
        own = start;
    } else {
        step.changes = {{m_file, KeptEdit(m_own), KeptEdit(own), replaces}};
        m_history.record(std::move(step));
    }
    const EditChange change{m_file, KeptEdit(m_own), KeptEdit(own), replaces};
    show(own, selection);
    emit edited({change});
    announceEdit();
}

void Document::play(History::Step step)
{
    ++m_gesture;
    Path unseen = step.changes.size() == 1 ? step.changes.front().picture.path : Path();
    for (EditChange& change : step.changes) {
        if (change.picture.path != m_file.path)
            continue;
        const OwnEdit after = change.after.value();
        // The picture has been turned since, or the step is about another page.
        if (change.picture.identity != m_file.identity ||
            (after && !fitsSize(*after, m_photo->image().size()))) {
            unseen = m_file.path;
            continue;
        }
        const std::optional<OwnEdit> both = merged(change.before.value(), after, m_own);
        change = {m_file, KeptEdit(m_own), KeptEdit(both.value_or(after)), change.replaces || !both};
        show(change.after.value(), step.layerAfter);
        unseen.clear();
    }
    emit edited(step.changes);
    announceEdit();
    if (!unseen.empty())
        emit pictureWanted(unseen);
}

void Document::show(const OwnEdit& own, std::size_t selection)
{
    m_edit = withMaskFilesNoted(own.value_or(m_startingEdit));
    m_own = own ? OwnEdit(m_edit) : std::nullopt;
    m_selection = selection < m_edit.layers.size() ? selection : leadingLayerOf(m_edit);
}

void Document::announceEdit()
{
    emit editChanged();
    emit selectedLayerChanged();
}

} // namespace satin::gui

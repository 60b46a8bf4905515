#pragma once

#include "gui/base/edits.h"
#include "gui/document/photo.h"
#include "measure/statistics.h"

#include <QObject>
#include <QUndoStack>

namespace satin::gui {

/// Between two image pixels, both included.
struct Line {
    Point from;
    Point to;

    bool operator==(const Line&) const = default;
};

/// What is measured, and where.
struct Probe {
    StatisticsSettings statistics;
    std::optional<Line> line;

    bool operator==(const Probe&) const = default;
};

/// The open photo and what is being done to it. It knows no widget and starts no work. GUI thread only.
class Document : public QObject {
    Q_OBJECT

public:
    /// The index of a layer in the edit. Absent only when there are no layers.
    using Selection = std::optional<std::size_t>;

    explicit Document(Edit edit = standardEdit());

    /// Null until an image is open.
    const std::shared_ptr<const Photo>& photo() const { return m_photo; }
    /// Keeps the layers. Drops their masks, the history, the rectangle and the line.
    void setPhoto(std::shared_ptr<const Photo> photo);

    /// Its masks name no files, because a file can be overwritten while the history still holds its mask.
    const Edit& edit() const { return m_edit; }
    /// The same, with `Mask::file` filled in for every mask that a file holds.
    Edit editWithMaskFiles() const;

    Selection selection() const { return m_selection; }
    /// Null when there are no layers.
    const Layer* selectedLayer() const { return m_selection ? &m_edit.layers[*m_selection] : nullptr; }
    /// The selected layer's. With no layer, these are no mask and all tones.
    const Mask& mask() const;
    TonalRange tones() const { return m_selection ? selectedLayer()->blend.tones : TonalRange(); }
    /// Selecting is no step of the history.
    void select(std::size_t index);

    // Each of these is one step of the history, which `what` names.

    /// Replaces all layers, and takes note of the files that their masks name.
    void setEdit(const Edit& edit, const QString& what);
    /// For layers that were added, removed or moved. Selects `selection`, or the last layer if that is too
    /// high.
    void setEdit(const Edit& edit, std::size_t selection, const QString& what);
    /// Leaves the selection alone, but undo and redo select the layer.
    void setLayer(std::size_t index, const Layer& layer, const QString& what);
    /// These two do nothing when there are no layers.
    void changeSelectedLayer(const QString& what, const std::function<void(Layer&)>& change);
    void setMask(const Mask& mask, const QString& what);

    /// The changes made during a gesture, such as a drag or a stroke, are one step.
    void setGestureActive(bool active);
    QUndoStack& history() { return m_history; }

    /// Notes that `file` now holds `mask`, and no longer any other.
    void noteMaskFile(const Mask& mask, const Path& file);
    /// The file that holds `mask`. Empty if none does.
    Path fileOf(const Mask& mask) const;
    /// The first layer with a mask that no file holds.
    std::optional<std::size_t> firstUnsavedMask() const;
    bool hasUnsavedMask() const { return firstUnsavedMask().has_value(); }

    const Probe& probe() const { return m_probe; }
    void setWeights(Weights weights);
    void setLinear(bool linear);
    void setRegion(std::optional<Rect> region);
    void setLine(std::optional<Line> line);

signals:
    void photoChanged();
    void editChanged();
    /// The selected layer is another one, or may have changed. It follows every `editChanged`.
    void selectedLayerChanged();
    void probeChanged();
    void maskFileChanged();

private:
    class Step;

    /// An edit, and the layer to select with it.
    struct State {
        Edit edit;
        std::size_t layer;
    };

    /// Goes to `after` as a new step, and selects `selection`.
    void record(State before, State after, std::size_t selection, const QString& what);
    void apply(const Edit& edit, std::size_t selection);
    void setProbe(const Probe& probe);

    std::shared_ptr<const Photo> m_photo;
    Edit m_edit;
    Selection m_selection;
    Probe m_probe;
    /// Each names its file.
    std::vector<Mask> m_savedMasks;
    int m_gesture = 0;
    bool m_gestureActive = false;
    QUndoStack m_history;
};

} // namespace satin::gui

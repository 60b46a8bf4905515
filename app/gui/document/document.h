#pragma once

#include "gui/base/edits.h"
#include "gui/document/history.h"
#include "gui/document/photo.h"
#include "measure/statistics.h"

#include <QObject>

namespace satin::gui {

/// Between two image pixels, both included.
struct Line {
    Point from;
    Point to;

    bool operator==(const Line&) const = default;
};

/// The waveform that is on show. None is counted otherwise.
enum class Scope { None, Waveform, Parade };

/// What is measured, and where.
struct Probe {
    StatisticsSettings statistics;
    std::optional<Line> line;
    /// Whether to measure only where the selected layer's mask is at least half white.
    bool isInsideMask = false;
    /// Whether levels are given from 0 to 255, whatever the picture's depth and units.
    bool usesSliderScale = false;
    Scope scope = Scope::None;

    bool operator==(const Probe&) const = default;
};

/// The open photo and what is being done to it. It knows no widget and starts no work. GUI thread only.
class Document : public QObject {
    Q_OBJECT

public:
    /// The index of a layer in the edit. Absent only when there are no layers.
    using Selection = std::optional<std::size_t>;

    /// `startingEdit` is what every unedited picture is shown with. It has no masks.
    explicit Document(Edit startingEdit = standardEdit());

    /// Null until an image is open.
    const std::shared_ptr<const Photo>& photo() const { return m_photo; }
    /// With the photo's own edit, unless it is unedited. Drops the history, the rectangle and the line.
    void setPhoto(std::shared_ptr<const Photo> photo, const std::optional<Edit>& own = {});
    /// For another page or exposure of the same file. The edit stays, and so does its history unless the size
    /// changes.
    void replaceSource(std::shared_ptr<const Photo> photo);
    /// Whether the photo has an edit of its own, and is not merely being looked at.
    bool isEdited() const { return m_isEdited; }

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

    /// Replaces all layers, and takes note of the files that their masks name. The marks stay.
    void setEdit(const Edit& edit, const QString& what);
    /// For layers that were added, removed or moved. Selects `selection`, or the last layer if that is too
    /// high.
    void setEdit(const Edit& edit, std::size_t selection, const QString& what);
    /// Makes the photo unedited again.
    void resetEdit(const QString& what);
    /// Leaves the selection alone, but undo and redo select the layer.
    void setLayer(std::size_t index, const Layer& layer, const QString& what);
    /// These three do nothing when there are no layers.
    void changeSelectedLayer(const QString& what, const std::function<void(Layer&)>& change);
    /// Gives another mask to the selected layer and those that share its mask. Calls with one `gesture` are
    /// one step.
    void setMask(const Mask& mask, const QString& what, std::optional<int> gesture = {});
    /// The same for a better version of its mask, which stays the skin if it was.
    void refineMask(const Mask& mask, const QString& what, std::optional<int> gesture = {});

    /// The named regions and points.
    void setMarks(std::vector<Mark> marks, const QString& what);

    /// Gives layers the masks that they were waiting for. That is no step of the history.
    void fillIn(const Edit& edit);

    /// The changes made during a gesture, such as a drag or a stroke, are one step.
    void setGestureActive(bool active);
    /// For a gesture whose changes arrive later, from the background.
    int newGesture() { return ++m_gesture; }
    const History& history() const { return m_history; }
    void undo();
    void redo();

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
    void setInsideMask(bool isInside);
    void setSliderScale(bool isUsed);
    void setScope(Scope scope);

signals:
    void photoChanged();
    /// `photo` gives other pixels. It follows every `photoChanged`, and comes alone for a page or an
    /// exposure.
    void sourceChanged();
    /// The user has changed the edit, or undone a change. `editChanged` follows, and comes for a new photo
    /// too.
    void edited();
    void editChanged();
    /// The selected layer is another one, or may have changed. It follows every `editChanged`.
    void selectedLayerChanged();
    void probeChanged();
    void maskFileChanged();

private:
    EditState state() const { return {m_edit, m_selection.value_or(0), m_isEdited}; }
    /// Takes note of the files that the masks name, and gives the edit without those names.
    Edit withMaskFilesNoted(Edit edit);
    /// Takes a step that changes one layer above all, and leaves the selection alone.
    void changeLayer(std::size_t index, Edit edit, const QString& what, std::optional<int> gesture = {});
    /// Takes the step unless it changes nothing, and selects `selection`.
    void record(History::Step step, std::size_t selection);
    void apply(const EditState& next);
    template <typename Value>
    void setInProbe(Value& field, const Value& value);

    std::shared_ptr<const Photo> m_photo;
    Edit m_startingEdit;
    Edit m_edit;
    bool m_isEdited = false;
    Selection m_selection;
    Probe m_probe;
    /// Each names its file.
    std::vector<Mask> m_savedMasks;
    int m_gesture = 0;
    bool m_gestureActive = false;
    History m_history;
};

} // namespace satin::gui

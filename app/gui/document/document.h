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

/// The open photo, what is being done to it, and the history of the whole shoot. It knows no widget and
/// starts no work. GUI thread only.
class Document : public QObject {
    Q_OBJECT

public:
    /// The index of a layer in the edit. Absent only when there are no layers.
    using Selection = std::optional<std::size_t>;

    /// `startingEdit` is what every unedited picture is shown with. It has no masks.
    explicit Document(Edit startingEdit = {});

    /// Null until an image is open.
    const std::shared_ptr<const Photo>& photo() const { return m_photo; }
    /// The photo's, under the name that it has by now.
    const PictureFile& file() const { return m_file; }
    /// Drops the rectangle and the line.
    void setPhoto(std::shared_ptr<const Photo> photo, const OwnEdit& own = {});
    /// For another page or exposure of the same file. The edit stays.
    void replaceSource(std::shared_ptr<const Photo> photo);
    void follow(const Renames& renames);

    /// The edit as it is saved.
    const OwnEdit& ownEdit() const { return m_own; }
    /// Whether the photo has one, and is not merely being looked at.
    bool isEdited() const { return m_own.has_value(); }
    /// For one that another window or program has saved. That is no step of the history.
    void adopt(const OwnEdit& own);

    /// Its masks name no files, because a file can be overwritten while the history still holds its mask.
    const Edit& edit() const { return m_edit; }
    /// The same, with `Mask::file` filled in for every mask that a file holds.
    Edit editWithMaskFiles() const;

    Selection selection() const { return m_selection; }
    /// Null when there are no layers.
    const Layer* selectedLayer() const { return m_selection ? &m_edit.layers[*m_selection] : nullptr; }
    /// The selected layer, or else the one that the first change of a setting or a mask switches on.
    const Layer& layerInHand() const;
    /// With that layer among its own.
    Edit editInHand() const;
    /// The selected layer's. With no layer, these are no mask and all tones.
    const Mask& mask() const;
    TonalRange tones() const { return m_selection ? selectedLayer()->blend.tones : TonalRange(); }
    /// Selecting is no step of the history.
    void select(std::size_t index);

    /// The one that the portrait's controls are for, or none for everyone. Choosing is no step either.
    std::optional<PlacedFace> chosenFace() const;
    void chooseFace(const std::optional<PlacedFace>& face);

    // Each of these is one step of the history, which `what` names.

    /// Replaces all layers, and takes note of the files that their masks name. The marks stay.
    void setEdit(const Edit& edit, const QString& what);
    /// For layers that were added, removed or moved. Selects `selection`, or the last layer if that is too
    /// high.
    void setEdit(const Edit& edit, std::size_t selection, const QString& what);
    /// The same for an edit that takes the place of the whole old one.
    void replaceEdit(const Edit& edit, const QString& what);
    /// For any pictures of the shoot, the open one among them or not.
    void changePictures(std::vector<EditChange> changes, const QString& what);
    /// Leaves the selection alone, but undo and redo select the layer.
    void setLayer(std::size_t index, const Layer& layer, const QString& what);
    /// These three work on `layerInHand`.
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
    bool isGestureActive() const { return m_gestureActive; }
    /// For a gesture whose changes arrive later, from the background.
    int newGesture() { return ++m_gesture; }
    const History& history() const { return m_history; }
    /// These throw a Memory error if a mask cannot be brought back.
    void undo();
    void redo();
    /// For another shoot: only the steps of these pictures stay.
    void keepHistoryOf(const std::vector<Path>& files);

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
    /// The user has changed these pictures' edits, or undone a change.
    void edited(const std::vector<satin::gui::EditChange>& changes);
    /// A step was undone or redone that cannot be seen until this picture is read.
    void pictureWanted(const satin::gui::Path& file);

    /// The edit that is shown. It comes for a new photo too.
    void editChanged();
    /// The selected layer or the chosen face is another one, or may have changed. It follows every
    /// `editChanged`.
    void selectedLayerChanged();
    void probeChanged();
    void maskFileChanged();

private:
    /// Takes note of the files that the masks name, and gives the edit without those names.
    Edit withMaskFilesNoted(Edit edit);

    /// Takes a step that changes one layer above all, and leaves the selection alone.
    void changeLayer(std::size_t index, Edit edit, const QString& what, std::optional<int> gesture = {});
    /// Takes a step to this edit unless it changes nothing, and selects `selection`. `step` lacks its
    /// changes.
    void record(Edit edit, std::size_t selection, History::Step step, bool replaces = false);
    /// Carries out a step's changes, on whatever the edits have become since.
    void play(History::Step step);
    void show(const OwnEdit& own, std::size_t selection);
    void announceEdit();
    template <typename Value>
    void setInProbe(Value& field, const Value& value);

    std::shared_ptr<const Photo> m_photo;
    PictureFile m_file;
    Edit m_startingEdit;
    OwnEdit m_own;
    /// That or the starting edit, with any skin that has been found for it.
    Edit m_edit;
    Selection m_selection;
    std::optional<PlacedFace> m_chosenFace;
    Probe m_probe;
    /// Each names its file.
    std::vector<Mask> m_savedMasks;
    int m_gesture = 0;
    bool m_gestureActive = false;
    History m_history;
};

} // namespace satin::gui

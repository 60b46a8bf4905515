#pragma once

#include "edit/mask.h"
#include "filter/settings.h"
#include "gui/document/photo.h"
#include "measure/statistics.h"

#include <QObject>
#include <QUndoStack>

namespace satin::gui {

/// Everything that the user does to a photo, and that undo takes back.
struct Edit {
    Settings settings;
    Mask mask;

    bool operator==(const Edit&) const = default;
};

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
    explicit Document(const Settings& settings = {});

    /// Null until an image is open.
    const std::shared_ptr<const Photo>& photo() const { return m_photo; }
    /// Keeps the settings. Drops the history, and all that was drawn on the previous photo.
    void setPhoto(std::shared_ptr<const Photo> photo);

    const Edit& edit() const { return m_edit; }
    const Settings& settings() const { return m_edit.settings; }
    const Mask& mask() const { return m_edit.mask; }

    /// Each is one step of the history, which `what` names.
    void setEdit(const Edit& edit, const QString& what);
    void setSettings(const Settings& settings, const QString& what) { setEdit({settings, mask()}, what); }
    void setMask(const Mask& mask, const QString& what) { setEdit({settings(), mask}, what); }

    /// The changes made during a gesture, such as a drag or a stroke, are one step.
    void setGestureActive(bool active);
    QUndoStack& history() { return m_history; }

    /// The file that holds the present mask. Empty if none does.
    Path maskFile() const { return mask() == m_savedMask ? m_maskFile : Path(); }
    bool hasUnsavedMask() const { return mask().exists() && maskFile().empty(); }
    void noteMaskFile(const Mask& mask, const Path& file);

    const Probe& probe() const { return m_probe; }
    void setWeights(Weights weights);
    void setLinear(bool linear);
    void setRegion(std::optional<Rect> region);
    void setLine(std::optional<Line> line);

signals:
    void photoChanged();
    void editChanged();
    void probeChanged();
    void maskFileChanged();

private:
    class Step;

    void apply(const Edit& edit);
    void setProbe(const Probe& probe);

    std::shared_ptr<const Photo> m_photo;
    Edit m_edit;
    Probe m_probe;
    Mask m_savedMask;
    Path m_maskFile;
    int m_gesture = 0;
    bool m_gestureActive = false;
    QUndoStack m_history;
};

} // namespace satin::gui

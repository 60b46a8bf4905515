#include "gui/document/document.h"

namespace satin::gui {

class Document::Step : public QUndoCommand {
public:
    /// `gesture` is -1 for a step that stands alone.
    Step(Document& document, Edit after, const QString& what, int gesture)
        : QUndoCommand(what), m_document(document), m_before(document.edit()), m_after(std::move(after)),
          m_gesture(gesture)
    {
    }

    void undo() override { m_document.apply(m_before); }
    void redo() override { m_document.apply(m_after); }
    int id() const override { return m_gesture; }

    bool mergeWith(const QUndoCommand* later) override
    {
        m_after = static_cast<const Step*>(later)->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    Document& m_document;
    Edit m_before;
    Edit m_after;
    int m_gesture;
};

Document::Document(const Settings& settings) : m_edit{settings, {}}
{
    constexpr int longestHistory = 200;
    m_history.setUndoLimit(longestHistory);
}

void Document::setPhoto(std::shared_ptr<const Photo> photo)
{
    m_photo = std::move(photo);
    m_edit.mask = m_savedMask = {};
    m_maskFile.clear();
    m_probe.statistics.region.reset();
    m_probe.line.reset();
    m_history.clear();
    emit photoChanged();
    emit editChanged();
    emit probeChanged();
}

void Document::setEdit(const Edit& edit, const QString& what)
{
    if (edit != m_edit)
        m_history.push(new Step(*this, edit, what, m_gestureActive ? m_gesture : -1));
}

void Document::setGestureActive(bool active)
{
    m_gestureActive = active;
    ++m_gesture;
}

void Document::noteMaskFile(const Mask& mask, const Path& file)
{
    m_savedMask = mask;
    m_maskFile = file;
    emit maskFileChanged();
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

void Document::apply(const Edit& edit)
{
    m_edit = edit;
    emit editChanged();
}

void Document::setProbe(const Probe& probe)
{
    if (std::exchange(m_probe, probe) != probe)
        emit probeChanged();
}

} // namespace satin::gui

#pragma once

#include "gui/document/edit_transfer.h"
#include "gui/flows/flow.h"

namespace satin::gui {

class Opener;

/// Copies the open picture's edit, and pastes or resets the edits of the pictures that are selected. For the
/// open picture that is a step of its history. For the others it cannot be undone, so replacing an edit asks
/// first.
class EditClipboard : public Flow {
    Q_OBJECT

public:
    EditClipboard(const FlowContext& context, const Opener& opener) : Flow(context), m_opener(opener) {}
    ~EditClipboard() override { finish(); }

    void copy();
    bool holdsEdit() const { return m_copied.has_value(); }
    bool holdsMasks() const;
    void paste(bool withMasks);
    void reset();

signals:
    void copied();

private:
    struct Change {
        QString title;
        /// `%1` stands for a number of pictures in both.
        QString question;
        QString summary;
        /// Any thread may call it, with a picture's edit so far and its size.
        std::function<ChangedEdit(const Edit&, Size)> make;
    };

    void changeSelected(const Change& change);
    bool confirm(const Change& change, const std::vector<Path>& others, bool includesOpen);
    ChangedEdit changeOther(const Path& file, const Change& change);
    void applyToDocument(const ChangedEdit& outcome, const QString& title);

    const Opener& m_opener;
    std::optional<Edit> m_copied;
};

} // namespace satin::gui

#pragma once

#include "gui/document/edit_transfer.h"
#include "gui/flows/flow.h"

namespace satin::gui {

class Opener;

/// Changes the edits of all the pictures that are selected, as one step of the history: all of them, or after
/// a cancel none. It stays busy until they are saved.
class SelectionEdits : public Flow {
    Q_OBJECT

public:
    SelectionEdits(const FlowContext& context, const Opener& opener);
    ~SelectionEdits() override { finish(); }

    /// The open picture's edit.
    void copy();
    bool holdsEdit() const { return m_copied.has_value(); }
    bool holdsMasks() const;

    /// Whether any picture but the open one is selected.
    bool reachesOthers() const;
    void paste(bool withMasks);
    void reset();
    void denoise();
    /// Each picture's skin is found when it is opened or exported.
    void portrait();
    /// Swaps the open picture's edit for the last one that was replaced.
    void restoreReplaced();

signals:
    void copied();

private:
    struct Command {
        QString title;
        /// `%1` stands for a number of pictures.
        QString summary;
        /// Any thread may call it, with a picture's edit so far, and the size that masks must have.
        std::function<ChangedEdit(const OwnEdit&, Size)> make;
        bool replaces = true;
    };
    struct Gathered;

    void changeSelected(const Command& command);
    void gather(const Path& file, const Command& command, Gathered& gathered) const;
    void commit(const Command& command, Gathered gathered, bool includesOpen);
    void showSaving();

    const Opener& m_opener;
    std::optional<Edit> m_copied;
    Size m_copiedSize;
};

} // namespace satin::gui

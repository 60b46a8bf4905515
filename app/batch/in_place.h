#pragma once

#include "sidecars/edit_store.h"

#include <mutex>

namespace satin {

/// Looks after the edits of pictures that a batch replaces by their results. An edit that is in the pixels
/// then must not be applied again, and any other must stay with its picture. It blocks; any thread may call.
class InPlaceEdits {
public:
    /// What is to be done for one picture.
    struct Replacement {
        PictureFile source;
        /// The picture's own edit, and where it lies.
        std::optional<Edit> edit;
        EditStore::Place place = EditStore::Place::BesidePicture;
        bool isApplied = false;
    };

    explicit InPlaceEdits(EditStore& store) : m_store(store) {}

    Replacement plan(const PictureFile& source, const Edit& applied) const;
    /// Call these just before the result takes the picture's place, and just after.
    void prepare(const Replacement& replacement);
    void finish(const Replacement& replacement, const PictureFile& result);

private:
    EditStore& m_store;
    std::mutex m_writing;
};

} // namespace satin

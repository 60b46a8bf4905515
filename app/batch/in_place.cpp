#include "batch/in_place.h"

#include "files/mask_file.h"

namespace satin {

InPlaceEdits::Replacement InPlaceEdits::plan(const PictureFile& source, const Edit& applied) const
try {
    Replacement replacement{source, m_store.read(source)};
    replacement.isApplied = replacement.edit && isSameEdit({replacement.edit->layers}, {applied.layers});
    if (m_store.data().holds(m_store.find(source)))
        replacement.place = EditStore::Place::DataFolder;
    return replacement;
} catch (const Error&) {
    // A sidecar that cannot be read was not applied, and is left as it is.
    return {source};
}

void InPlaceEdits::prepare(const Replacement& replacement)
{
    // A sidecar that goes by its name alone would pass to the result, if the program ended before `finish`.
    if (const std::scoped_lock lock(m_writing); replacement.isApplied)
        m_store.write(replacement.source, replacement.edit.value(), replacement.place);
}

void InPlaceEdits::finish(const Replacement& replacement, const PictureFile& result)
{
    if (!replacement.edit)
        return;
    const std::scoped_lock lock(m_writing);
    const PictureFile& source = replacement.source;
    const bool isCarriedOver = !replacement.isApplied && result.identity.size == source.identity.size &&
                               m_store.find(result).empty();
    if (replacement.isApplied || isCarriedOver) {
        m_store.keepReplaced(source, *replacement.edit);
        m_store.remove(source);
    }
    if (isCarriedOver)
        m_store.write(result, *replacement.edit, replacement.place);
}

} // namespace satin

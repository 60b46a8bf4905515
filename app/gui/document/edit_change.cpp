#include "gui/document/edit_change.h"

#include "files/mask_file.h"
#include "recipes/mask_json.h"
#include "recipes/recipe.h"

#include <algorithm>

namespace satin::gui {
namespace {

/// Takes into `present` what changed from `before` to `after`. Gives false if that has changed otherwise.
template <typename Value, typename Same = std::equal_to<>>
bool mergeValue(const Value& before, const Value& after, Value& present, Same same = {})
{
    if (same(before, after) || same(after, present))
        return true;
    return same(before, std::exchange(present, after));
}

template <typename Whole, typename... Parts>
bool mergeParts(const Whole& before, const Whole& after, Whole& present, Parts... parts)
{
    return (mergeValue(before.*parts, after.*parts, present.*parts) && ...);
}

bool mergeLayer(const Layer& before, const Layer& after, Layer& present)
{
    return before.operation.index() == after.operation.index() &&
           after.operation.index() == present.operation.index() &&
           mergeValue(before.mask, after.mask, present.mask, haveSamePixels) &&
           mergeParts(before.blend, after.blend, present.blend, &Blend::amount, &Blend::tones) &&
           mergeParts(before, after, present, &Layer::operation, &Layer::name, &Layer::visible,
                      &Layer::flatArea, &Layer::selects, &Layer::face, &Layer::faces);
}

bool mergeLayers(std::vector<Layer> before, const std::vector<Layer>& after, std::vector<Layer>& present)
{
    const auto same = [](const std::vector<Layer>& first, const std::vector<Layer>& second) {
        return isSameEdit({first}, {second});
    };
    if (std::vector<Layer> whole = present; mergeValue(before, after, whole, same)) {
        present = std::move(whole);
        return true;
    }
    // Each has switched the first layer on, by changing something in it.
    if (before.empty() && !after.empty())
        before.push_back({.operation = operationNamed(nameOf(after.front().operation))});
    bool isMerged = before.size() == after.size() && after.size() == present.size();
    for (std::size_t index = 0; isMerged && index < present.size(); ++index)
        isMerged = mergeLayer(before[index], after[index], present[index]);
    return isMerged;
}

} // namespace

bool isSame(const OwnEdit& first, const OwnEdit& second)
{
    return first && second ? isSameEdit(*first, *second) : !first && !second;
}

KeptEdit KeptEdit::packed(const OwnEdit& edit)
{
    KeptEdit kept(edit);
    if (!edit)
        return kept;
    const auto masked = std::ranges::find_if(edit->layers, &Mask::exists, &Layer::mask);
    if (masked != edit->layers.end()) {
        MaskEncoder encoder;
        kept.m_text = std::make_shared<const std::string>(
            formatSidecar(*edit, {PictureIdentity{masked->mask.tiling().imageSize()}}, encoder));
        kept.m_edit.reset();
    }
    return kept;
}

OwnEdit KeptEdit::value() const
{
    return m_text ? parseRecipe(*m_text) : m_edit;
}

std::optional<OwnEdit> merged(const OwnEdit& before, const OwnEdit& after, const OwnEdit& present)
{
    if (OwnEdit whole = present; mergeValue(before, after, whole, isSame))
        return std::optional<OwnEdit>(std::in_place, whole);
    if (!after || !present)
        return std::nullopt;
    const Edit start = before.value_or(Edit());
    Edit both = *present;
    if (mergeLayers(start.layers, after->layers, both.layers) &&
        mergeParts(start, *after, both, &Edit::precision, &Edit::border, &Edit::development, &Edit::marks,
                   &Edit::interpretation))
        return both;
    return std::nullopt;
}

} // namespace satin::gui

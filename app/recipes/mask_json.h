#pragma once

// A mask inside a sidecar, tile by tile, as docs/recipes.md describes it. Each object is for one thread at a
// time.

#include "recipes/layer_json.h"

#include <map>
#include <tuple>
#include <variant>

namespace satin {

/// It remembers the tiles of the last edit that it was given, so saving after a stroke compresses only the
/// tiles that the stroke touched.
class MaskEncoder {
public:
    /// A JSON array with each layer's mask, or null for a layer without one.
    Json encode(const Edit& edit);

private:
    /// A tile, and the width and height of its part inside the picture.
    using Key = std::tuple<const Mask::Tile*, int, int>;
    /// The one value of a flat tile, or else its text.
    using Encoded = std::variant<std::uint16_t, std::string>;

    /// Keeps the tiles alive, so that no other takes the address of one.
    Edit m_lastEdit;
    std::map<Key, Encoded> m_known;
};

/// Tiles that are alike are shared, within a mask and among the masks of one decoder.
class MaskDecoder {
public:
    explicit MaskDecoder(Size picture) : m_tiling(picture) {}

    /// Throws a Usage error for a damaged mask, and a Memory error for one that does not fit in memory.
    Mask decode(const Json& object);

private:
    using Key = std::tuple<std::string, int, int>;

    Tiling m_tiling;
    std::map<Key, std::shared_ptr<const Mask::Tile>> m_known;
};

} // namespace satin

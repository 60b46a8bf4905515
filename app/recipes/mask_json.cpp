#include "recipes/mask_json.h"

#include "base/error.h"
#include "base/parallel.h"
#include "image/memory_check.h"

#include <glib.h>
#include <nlohmann/json.hpp>
#include <zstd.h>

namespace satin {
namespace {

using Bytes = std::vector<std::uint8_t>;
using Compressor = std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)>;

[[noreturn]] void refuseDamaged()
{
    throw Error(Error::Kind::Usage, Message("sidecar-mask-damaged", "the mask is damaged"));
}

/// Calls `visit(index, size)` for each tile, with the size of its part inside the picture.
template <typename Visit>
void forEachTile(const Tiling& tiling, const Visit& visit)
{
    tiling.forEach(tiling.all(), [&](std::size_t index, Point place) {
        visit(index, tiling.pixelsOf({place.x, place.y, 1, 1}).size());
    });
}

/// The value that would continue the slope of the three neighbours before it. Those outside the tile count as
/// zero. A soft brush paints nearly such slopes, so what is left is small and compresses well.
int predicted(const Mask::Tile& tile, int x, int y)
{
    const auto at = [&tile](int column, int row) {
        return column < 0 || row < 0 ? 0 : tile[row * Tiling::side + column];
    };
    return at(x - 1, y) + at(x, y - 1) - at(x - 1, y - 1);
}

bool isFlat(const Mask::Tile& tile, Size size)
{
    for (int y = 0; y < size.height; ++y) {
        const auto* row = &tile[static_cast<std::size_t>(y) * Tiling::side];
        if (std::count(row, row + size.width, tile[0]) != size.width)
            return false;
    }
    return true;
}

/// The low bytes of all the differences from the prediction, and then their high bytes.
Bytes residualsOf(const Mask::Tile& tile, Size size)
{
    const auto count = static_cast<std::size_t>(size.area());
    Bytes bytes(2 * count);
    std::size_t index = 0;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x, ++index) {
            const auto residual =
                static_cast<std::uint16_t>(tile[y * Tiling::side + x] - predicted(tile, x, y));
            bytes[index] = static_cast<std::uint8_t>(residual);
            bytes[count + index] = static_cast<std::uint8_t>(residual >> 8);
        }
    }
    return bytes;
}

void fillFromResiduals(const Bytes& bytes, Size size, Mask::Tile& tile)
{
    const std::size_t count = bytes.size() / 2;
    std::size_t index = 0;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x, ++index) {
            const int residual = bytes[index] + (bytes[count + index] << 8);
            tile[y * Tiling::side + x] = static_cast<std::uint16_t>(predicted(tile, x, y) + residual);
        }
    }
}

std::string packed(const Bytes& bytes)
{
    const Compressor compressor(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!compressor)
        throw std::bad_alloc();
    ZSTD_CCtx_setParameter(compressor.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(compressor.get(), ZSTD_c_checksumFlag, 1);
    Bytes frame(ZSTD_compressBound(bytes.size()));
    const std::size_t size =
        ZSTD_compress2(compressor.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0)
        throw std::bad_alloc(); // With room for the worst case, nothing else can go wrong.
    const std::unique_ptr<char, decltype(&g_free)> text(g_base64_encode(frame.data(), size), g_free);
    return text.get();
}

Bytes unpacked(std::string text, std::size_t size)
{
    gsize frameSize = 0;
    if (text.size() >= 4)
        g_base64_decode_inplace(text.data(), &frameSize);
    Bytes bytes(size);
    if (ZSTD_decompress(bytes.data(), bytes.size(), text.data(), frameSize) != size)
        refuseDamaged();
    return bytes;
}

} // namespace

Json MaskEncoder::encode(const Edit& edit)
{
    std::map<Key, Encoded> known;
    std::vector<std::pair<const Key, Encoded>*> missing;
    for (const Layer& layer : edit.layers) {
        forEachTile(layer.mask.tiling(), [&](std::size_t index, Size size) {
            const Key key{layer.mask.tile(index), size.width, size.height};
            if (auto earlier = m_known.extract(key))
                known.insert(std::move(earlier));
            else if (const auto [entry, isNew] = known.try_emplace(key); isNew)
                missing.push_back(&*entry);
        });
    }
    parallelFor(static_cast<int>(missing.size()), [&](int index, int) {
        const auto& [tile, width, height] = missing[index]->first;
        const Size size{width, height};
        missing[index]->second =
            isFlat(*tile, size) ? Encoded(tile->front()) : packed(residualsOf(*tile, size));
    });
    m_known.clear();
    m_lastEdit = edit;
    m_known = std::move(known);

    Json masks = Json::array();
    for (const Layer& layer : edit.layers) {
        Json& mask = masks.emplace_back();
        forEachTile(layer.mask.tiling(), [&](std::size_t index, Size size) {
            std::visit([&mask](const auto& value) { mask["tiles"].push_back(value); },
                       m_known.at({layer.mask.tile(index), size.width, size.height}));
        });
    }
    return masks;
}

Mask MaskDecoder::decode(const Json& object)
{
    const auto tiles = object.find("tiles");
    if (tiles == object.end() || object.size() != 1 || !tiles->is_array() ||
        tiles->size() != m_tiling.count())
        refuseDamaged();

    std::vector<const std::shared_ptr<const Mask::Tile>*> places;
    std::vector<std::pair<std::size_t, decltype(m_known)::iterator>> missing;
    forEachTile(m_tiling, [&](std::size_t index, Size size) {
        const Json& stored = (*tiles)[index];
        const bool isValue = stored.is_number_unsigned() && stored.get<std::uint64_t>() <= Mask::white;
        if (!isValue && !stored.is_string())
            refuseDamaged();
        // A flat tile serves at any size.
        const auto [entry, isNew] = m_known.try_emplace(
            isValue ? Key{stored.dump(), 0, 0} : Key{stored.get<std::string>(), size.width, size.height});
        places.push_back(&entry->second);
        if (isNew)
            missing.emplace_back(index, entry);
    });

    checkMemory(m_tiling.imageSize(), missing.size() * sizeof(Mask::Tile));
    parallelFor(static_cast<int>(missing.size()), [&](int task, int) {
        const auto [index, entry] = missing[task];
        const auto& [text, width, height] = entry->first;
        const Size size{width, height};
        const auto tile = std::make_shared<Mask::Tile>();
        if (const Json& stored = (*tiles)[index]; stored.is_number())
            tile->fill(stored.get<std::uint16_t>());
        else
            fillFromResiduals(unpacked(text, 2 * size.area()), size, *tile);
        entry->second = tile;
    });

    Mask mask(m_tiling.imageSize(), Mask::black);
    for (std::size_t index = 0; index < places.size(); ++index)
        mask.setTile(index, *places[index]);
    return mask;
}

} // namespace satin

#include "sidecars/fitted_edit.h"

#include "base/parallel.h"
#include "files/file_format.h"
#include "files/recipe_files.h"
#include "files/stack_edit.h"
#include "picture/turn.h"

namespace satin {
namespace {

/// From a picture that is upright by one orientation to the same, upright by another.
class Turning {
public:
    Turning(Size size, int from, int to)
        : m_from(from), m_to(to), m_oldSize(size), m_size(m_to.sizeFor(m_from.sizeFor(size)))
    {
    }

    Size size() const { return m_size; }

    Rect of(Rect rect) const
    {
        const Point first = of(Point{rect.x, rect.y});
        const Point last = of(Point{rect.right() - 1, rect.bottom() - 1});
        return {std::min(first.x, last.x), std::min(first.y, last.y), std::abs(first.x - last.x) + 1,
                std::abs(first.y - last.y) + 1};
    }

    Mask of(const Mask& mask) const
    {
        Image pixels(m_size, Mask::format);
        const MutableView target = pixels.edit();
        parallelFor(m_oldSize.height, [&](int y, int) {
            for (int x = 0; x < m_oldSize.width; ++x) {
                const Point place = of(Point{x, y});
                target.row<std::uint16_t>(place.y)[place.x] = mask.at({x, y});
            }
        });
        return Mask(pixels.view());
    }

    Point of(Point point) const
    {
        const Point stored = m_from.stored(point, m_oldSize);
        const auto [x, y] = m_to.applied(stored.x, stored.y, m_size.width - 1, m_size.height - 1);
        return {x, y};
    }

private:
    Turn m_from;
    Turn m_to;
    Size m_oldSize;
    Size m_size;
};

/// From a picture to a part of it.
struct Cropping {
    Rect crop;

    Point of(Point point) const { return of(Rect{point.x, point.y, 1, 1}).origin(); }

    /// What lies outside moves in, so that it keeps its size.
    Rect of(Rect rect) const
    {
        const Size size{std::min(rect.width, crop.width), std::min(rect.height, crop.height)};
        return {std::clamp(rect.x - crop.x, 0, crop.width - size.width),
                std::clamp(rect.y - crop.y, 0, crop.height - size.height), size.width, size.height};
    }

    Mask of(const Mask& mask) const
    {
        Image pixels(crop.size(), Mask::format);
        const MutableView target = pixels.edit();
        const Size size = mask.tiling().imageSize();
        parallelFor(crop.height, [&](int y, int) {
            for (int x = 0; x < crop.width; ++x)
                target.row<std::uint16_t>(y)[x] = mask.at(
                    {std::clamp(crop.x + x, 0, size.width - 1), std::clamp(crop.y + y, 0, size.height - 1)});
        });
        return Mask(pixels.view());
    }
};

/// A raw file's picture was once all of its sensor, to within the odd row and column at its start. Absent
/// unless `size` is that, upright.
std::optional<Rect> cropWithin(Size size, const PictureFile& picture)
{
    const std::optional<SensorFrame> sensor = probePicture(picture.path).sensor;
    const Turn turn(picture.identity.orientation);
    const Size stored = turn.sizeFor(size);
    const Point lacking = sensor
                              ? Point{sensor->size.width - stored.width, sensor->size.height - stored.height}
                              : Point{-1, -1};
    if (std::min(lacking.x, lacking.y) < 0 || std::max(lacking.x, lacking.y) > 1)
        return std::nullopt;
    const Point first = sensor.value().cropOrigin - lacking;
    const Size crop = turn.sizeFor(picture.identity.size);
    return Turning(stored, 1, picture.identity.orientation)
        .of(Rect{first.x, first.y, crop.width, crop.height});
}

template <typename Move>
void moveSpotsAndFaces(Layer& layer, const Move& move)
{
    if (auto* heal = std::get_if<Heal>(&layer.operation)) {
        for (Spot& spot : heal->spots) {
            const Point centre = move.of(spot.centre());
            if (spot.hasSource()) {
                const Point offset =
                    move.of(spot.centre() + Point{spot.dx.value(), spot.dy.value()}) - centre;
                spot.dx = offset.x;
                spot.dy = offset.y;
            }
            spot.x = centre.x;
            spot.y = centre.y;
        }
    }
    for (std::size_t index = 0; layer.faces && index < layer.faces->size(); ++index)
        (*layer.faces)[index].centre = move.of((*layer.faces)[index].centre);
}

/// With its masks, spots and rectangles after a `Turning` or a `Cropping`.
template <typename Move>
Edit moved(const Edit& original, const Move& move)
{
    Edit edit = original;
    for (std::size_t index = 0; index < edit.layers.size(); ++index) {
        Layer& layer = edit.layers[index];
        const std::size_t first =
            std::ranges::find(original.layers, layer.mask, &Layer::mask) - original.layers.begin();
        if (layer.mask.exists())
            layer.mask = first < index ? edit.layers[first].mask : move.of(layer.mask);
        if (layer.flatArea)
            layer.flatArea = move.of(*layer.flatArea);
        moveSpotsAndFaces(layer, move);
    }
    for (Mark& mark : edit.marks)
        mark.rect = move.of(mark.rect);
    return edit;
}

Edit fittedTo(const PictureFile& picture, const Sidecar& sidecar)
{
    const PictureIdentity& now = picture.identity;
    const PictureIdentity then = sidecar.label.picture.value_or(now);
    // Version 2 does not say how its picture was turned, and its release never turned a HEIC or an AVIF by
    // EXIF.
    const bool isVersionTwo = sidecar.label.picture && then.content.empty();
    const FileFormat format =
        isVersionTwo ? formatOfFile(picture.path).value_or(FileFormat::Png) : FileFormat::Png;
    const int orientation = format == FileFormat::Heic || format == FileFormat::Avif ? 1
                            : then.content.empty()                                   ? now.orientation
                                                                                     : then.orientation;
    const Turning turning(then.size, orientation, now.orientation);
    const bool isRaw = isVersionTwo && probePicture(picture.path).sensor;
    const std::optional<Rect> crop =
        isRaw && turning.size() != now.size ? cropWithin(turning.size(), picture) : std::nullopt;
    if (!crop && !hasPageOfSize(picture, turning.size()))
        throw Error(Error::Kind::File,
                    Message("sidecar-other-size",
                            "it was made for %1 x %2 pixels, and the picture now has %3 x %4",
                            then.size.width, then.size.height, now.size.width, now.size.height));
    Edit edit = withAllMasksRead(sidecar.edit, then.size);
    // There, 16-bit numbers had the range of their type, and the thresholds were chosen for that.
    if (traitsOf(format).holdsMeasuredData && edit.interpretation == Interpretation())
        edit.interpretation.keepsTypeRange = probePicture(picture.path).mayFindRange;
    edit.development.followsHighlights = edit.development.followsHighlights || isRaw;
    if (crop)
        return moved(edit, Cropping{*crop});
    return orientation == now.orientation ? edit : moved(edit, turning);
}

} // namespace

Edit readSidecarFor(const PictureFile& picture, const std::filesystem::path& sidecar)
try {
    const Sidecar contents = readSidecar(sidecar);
    return namingInput(sidecar, [&] { return fittedTo(picture, contents); });
} catch (const Error& error) {
    // Whatever is wrong with a sidecar is a fault of that file and not of a command.
    throw Error(error.kind() == Error::Kind::Usage ? Error::Kind::File : error.kind(), error.message());
}

bool isUsableFor(const PictureFile& picture, const std::filesystem::path& sidecar)
try {
    if (!std::filesystem::is_regular_file(sidecar))
        return false;
    readSidecarFor(picture, sidecar);
    return true;
} catch (const std::runtime_error&) {
    return false;
}

Size sizeThatFits(const Edit& edit, const PictureFile& picture)
{
    if (fitsSize(edit, picture.identity.size))
        return picture.identity.size;
    PictureReader stack(picture.path);
    return stack.pageSizes().at(pageThatFits(edit, stack).value_or(0));
}

bool hasPageOfSize(const PictureFile& picture, Size size)
try {
    return size == picture.identity.size ||
           std::ranges::count(PictureReader(picture.path).pageSizes(), size) > 0;
} catch (const Error&) {
    return false;
}

} // namespace satin

// The person model sees 256 pixels a side. Its answer is refined at a finer size by a guided filter, which
// moves its soft edge onto the picture's own.

#include "skin/background.h"

#include "base/parallel.h"
#include "skin/faces/face_regions.h"
#include "skin/faces/find_faces.h"
#include "skin/faces/person.h"

namespace satin::skin {
namespace {

constexpr int backgroundSide = 1024;

/// The square that holds all of the picture.
Frame frameAround(Size size)
{
    return {Position(size.width, size.height) / 2.0, std::max(size.width, size.height), backgroundSide};
}

/// The model misses people who are small, so each face that is gets a closer look, which counts in its
/// middle. A face is never background, whatever the model makes of an eye.
Plane peopleIn(const Source& source, const Frame& frame, const std::vector<Face>& faces)
{
    Plane people = personIn(source, frame);
    std::vector<Plane> closer(faces.size());
    const auto frameOf = [](const Face& face) {
        return Frame{face.origin + Position(0, 2.5 * std::abs(face.unit)), 12 * std::abs(face.unit), 256};
    };
    parallelFor(static_cast<int>(faces.size()), [&](int index, int) {
        if (const Frame own = frameOf(faces[index]); own.edge.real() < 0.7 * frame.edge.real())
            closer[index] = personIn(source, own);
    });
    for (std::size_t index = 0; index < faces.size(); ++index) {
        const Frame own = frameOf(faces[index]);
        const FaceRegions regions(faces[index], frame);
        const Plane oval = faces[index].isProfile() ? regions.eyes() : regions.oval();
        people = drawn(frame.side, [&](Position at) {
            const Position place = own.fromPicture(frame.toPicture(at));
            const auto inset = static_cast<float>(
                std::min({place.real(), place.imag(), own.side - place.real(), own.side - place.imag()}));
            const float near =
                closer[index].side > 0 && inset > 0 ? closer[index].sample(place) * ramp(inset, 0, 16) : 0;
            const Point pixel{static_cast<int>(at.real()), static_cast<int>(at.imag())};
            return std::max({people.at(pixel.x, pixel.y), near, oval.at(pixel.x, pixel.y)});
        });
    }
    return people;
}

/// Near each pixel, the shares become a linear function of the guide.
Plane guided(const Plane& shares, const Plane& guide)
{
    constexpr double sigma = 4;
    const Plane meanGuide = blurred(guide, sigma);
    const Plane meanShare = blurred(shares, sigma);
    const Plane slopes =
        mapped([](float product, float square, float level,
                  float share) { return (product - level * share) / (square - level * level + 0.002F); },
               blurred(mapped(std::multiplies(), guide, shares), sigma),
               blurred(mapped(std::multiplies(), guide, guide), sigma), meanGuide, meanShare);
    const Plane offsets = mapped([](float share, float slope, float level) { return share - slope * level; },
                                 meanShare, slopes, meanGuide);
    return mapped([](float slope, float level, float offset) { return slope * level + offset; },
                  blurred(slopes, sigma / 2), guide, blurred(offsets, sigma / 2));
}

} // namespace

std::optional<Mask> findBackground(const Source& source, const std::stop_token& stop)
{
    const std::vector<Face> faces = findFaces(source, stop);
    if (stop.stop_requested())
        return std::nullopt;
    const Frame frame = frameAround(source.pixels.size);
    const Plane guide = mapped([](float level) { return level / 255; }, Patch(source, frame).levels);
    // In doubt a pixel is the person's, since one that is taken for background would tint it.
    const Plane shares = mapped([](float person) { return ramp(person, 0.45F, 0.1F); },
                                guided(peopleIn(source, frame, faces), guide));

    Image pixels(source.pixels.size, {Channels::Grey, Depth::Eight});
    const MutableView target = pixels.edit();
    const Position step = frame.fromPicture(1) - frame.fromPicture(0);
    parallelFor(target.size.height, [&](int y, int) {
        Position place = frame.fromPicture({0.5, y + 0.5});
        for (int x = 0; x < target.size.width; ++x, place += step)
            target.row<std::uint8_t>(y)[x] = static_cast<std::uint8_t>(shares.sample(place) * 255.99F);
    });
    return Mask(pixels.view());
}

} // namespace satin::skin

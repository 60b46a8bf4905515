// Landmarks say where skin can be, a segmentation where the person is, and the pixels what looks like this
// person's skin. Inside the face the pixels only need to be near that, and beyond it they must match.

#include "skin/skin_map.h"

#include "skin/faces/face_regions.h"
#include "skin/faces/person.h"
#include "skin/skin_colour.h"

namespace satin::skin {
namespace {

/// The frame's pixels between the eyes. Lengths in this file are in such pixels.
constexpr int eyeDistance = 70;
constexpr int frameSide = 448;

Plane either(const Plane& first, const Plane& second)
{
    return mapped([](float one, float other) { return std::max(one, other); }, first, second);
}

Plane without(const Plane& region, const Plane& hole)
{
    return mapped([](float inside, float spared) { return inside * (1 - spared); }, region, hole);
}

/// Fills holes up to this radius: spots are what the mask is for.
Plane closed(const Plane& plane, int radius)
{
    return eroded(dilated(plane, radius), radius);
}

/// Removes specks and strands up to this radius.
Plane opened(const Plane& plane, int radius)
{
    return dilated(eroded(plane, radius), radius);
}

Plane skinInsideFace(const SkinDistances& distances)
{
    const auto share = [](float colour, float lightness, float shine, float streaks) {
        // Shine has no colour of its own, so the brighter a pixel is, the further off its colour may be. What
        // is far brighter still is white cloth.
        const float hue = ramp(colour - 6 * std::max(0.0F, lightness - 0.4F), 7, 4.5F);
        return hue * ramp(lightness, -0.7F, -0.4F) * ramp(shine, 0.5F, 0.3F) * ramp(streaks, 10, 5);
    };
    return closed(mapped(share, distances.colour, distances.lightness, distances.shine, distances.streaks),
                  3);
}

/// 0 down to the cheeks, and 1 from the mouth on.
Plane lowerFace()
{
    return drawn(frameSide, [](Position at) {
        return ramp(static_cast<float>(at.imag() - frameSide / 2.0) / eyeDistance, -0.3F, -0.1F);
    });
}

Plane skinBeyondFace(const SkinDistances& distances, const Plane& throat)
{
    const auto share = [](float colour, float lightness, float shine, float streaks, float isLow,
                          float atThroat) {
        // The neck lies in shadow, and its streaks are more often creases than hair. The scalp has no such
        // excuse.
        return ramp(colour / (1 + 0.5F * atThroat), 5.5F, 3.5F) *
               ramp(lightness + 0.5F * isLow + 0.3F * atThroat, -0.4F, -0.1F) * ramp(shine, 0.45F, 0.25F) *
               ramp(streaks / (1 + atThroat), 4.5F, 2.5F);
    };
    const Plane shares = mapped(share, distances.colour, distances.lightness, distances.shine,
                                distances.streaks, lowerFace(), blurred(throat, 6));
    return opened(closed(shares, 1), 3);
}

/// An ear is redder than the face, and all creases. Hair that covers it is darker, or streaked all over.
Plane skinOfEars(const SkinDistances& distances, const Plane& ears, const Plane& person)
{
    const auto share = [](float ear, float isPerson, float colour, float lightness, float streaks) {
        return ear * ramp(isPerson, 0.3F, 0.7F) * ramp(colour, 9, 6) * ramp(lightness, -0.6F, -0.3F) *
               ramp(streaks, 16, 10);
    };
    return closed(
        opened(mapped(share, ears, person, distances.colour, distances.lightness, distances.streaks), 1), 5);
}

/// How much of the effect each place can take. What gives a face its shape is as small as a blotch, and so is
/// a moustache, so those get less.
Plane strengthsOf(const FaceRegions& regions, const SkinDistances& distances)
{
    const Plane hollows =
        blurred(mapped(std::minus(), closed(distances.lightness, 4), distances.lightness), 1.5);
    const auto strength = [](float nose, float ear, float contour, float hollow, float isLow) {
        return 1 - std::max({0.3F * nose, 0.55F * ear, 0.55F * contour,
                             0.9F * isLow * ramp(hollow, 0.06F, 0.16F)});
    };
    return mapped(strength, blurred(regions.nose(), 3), blurred(regions.ears(), 3),
                  blurred(regions.contours(), 2.5), hollows, lowerFace());
}

/// Blotches lie between sigmas of a 70th and a 26th of the distance between the eyes.
double contrastOf(const Plane& levels, const Plane& cheeks)
{
    const Plane band = mapped([](float fine, float coarse) { return std::abs(fine - coarse); },
                              blurred(levels, 1), blurred(levels, 2.7));
    // Half of a normal distribution lies within 0.675 deviations, and nine tenths within 1.645. The second
    // takes in more of the blotches, but also any hard shadow or hair on the cheek, so the first bounds it.
    const double deviation =
        std::min(percentile(band, cheeks, 0.9) / 1.645, 1.4 * percentile(band, cheeks, 0.5) / 0.675);
    // Beyond these, it is no longer skin that was measured.
    return std::clamp(deviation, 0.2, 2.0);
}
} // namespace

SkinMap mapSkin(const Source& source, std::span<const Face> faces, std::size_t index)
{
    const Face& face = faces[index];
    const Frame frame{face.toPicture({-0.7 * face.turn * std::abs(face.turn), 1}),
                      face.unit * (double(frameSide) / eyeDistance), frameSide};
    const Patch patch(source, frame);
    const FaceRegions regions(face, frame);
    const auto visible = [&](const Plane& region) { return mapped(std::multiplies(), region, patch.alpha); };
    const Plane person = personIn(source, frame);
    const Plane oval =
        mapped([&](float inside, float isPerson) { return face.isProfile() && isPerson < 0.5F ? 0 : inside; },
               regions.oval(), person);
    const Plane features = either(regions.features(), regions.brows());
    const Plane throat = regions.throat();
    const Plane ears = regions.ears();
    const Plane core = eroded(oval, 6);
    const Plane cheeks =
        surestSkinOf(patch, visible(regions.cheeks()), visible(without(regions.bridge(), features)));
    const SkinDistances distances =
        distancesFromSkin(patch, visible(without(core, dilated(features, 3))), cheeks);

    Plane surroundings = mapped([](float near, float isPerson) { return near * ramp(isPerson, 0.5F, 0.9F); },
                                blurred(regions.surroundings(), 4), person);
    for (const Face& other : faces) {
        if (&other != &face)
            surroundings = without(surroundings, FaceRegions(other, frame).oval());
    }
    // The neckline fades out, as do the frame's other sides.
    const Plane fade = drawn(frameSide, [](Position at) {
        const auto border = static_cast<float>(std::min({at.real(), at.imag(), frameSide - at.real()}));
        return ramp(border, 4, 20) * ramp(static_cast<float>(frameSide - at.imag()), 4, eyeDistance);
    });
    const Plane skin = mapped([](float inFace, float inside, float near, float beyond,
                                 float fading) { return std::max(inFace * inside, near * beyond) * fading; },
                              blurred(eroded(oval, 3), 1.5), skinInsideFace(distances), surroundings,
                              skinBeyondFace(distances, throat), fade);

    // A patch of the right colour that touches neither face nor neck is hair or cloth.
    const Plane joined = closed(
        flooded(either(skin, skinOfEars(distances, ears, person)), either(core, either(throat, ears))), 4);
    // The soft edges lie inside the skin, so that nothing beside it gets a halo.
    const auto share = [](float isSkin, float isFeature, float strength) {
        return ramp(isSkin, 0.2F, 0.95F) * ramp(isFeature, 0.9F, 0.05F) * strength;
    };
    const Plane shares =
        mapped(share, blurred(joined, 2.5), blurred(features, 1.6), strengthsOf(regions, distances));
    return {frame,
            shares,
            without(eroded(closed(joined, 6), 1), either(features, either(regions.folds(), ears))),
            {std::abs(face.unit), contrastOf(patch.levels, cheeks)}};
}

} // namespace satin::skin

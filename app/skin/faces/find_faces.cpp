#include "skin/faces/find_faces.h"

#include "base/parallel.h"
#include "skin/faces/face_mesh.h"
#include "skin/faces/profile.h"

namespace satin::skin {
namespace {

/// In pixels between the eyes. A smaller face shows no skin to speak of.
constexpr double smallestUnit = 8;

std::optional<Face> faceAt(const Source& source, const Detection& detection)
{
    std::optional<Face> face = isProfile(detection) ? profileAt(source, detection) : std::nullopt;
    if (!face)
        face = meshedFaceAt(source, detection);
    return face && std::abs(face->unit) >= smallestUnit ? face : std::nullopt;
}

bool covers(const Face& face, Position place)
{
    return std::abs(face.toPicture({0, 0.6}) - place) < 1.1 * std::abs(face.unit);
}

} // namespace

std::vector<Face> findFaces(const Source& source, const std::stop_token& stop)
{
    // Detections of one face at different scales and angles overlap, and the likeliest come first.
    std::vector<Detection> left = detectFaces(source, stop);
    std::vector<Face> faces;
    while (!left.empty() && !stop.stop_requested()) {
        std::vector<std::optional<Face>> fits(std::min<std::size_t>(coreCount(), left.size()));
        parallelFor(static_cast<int>(fits.size()),
                    [&](int index, int) { fits[index] = faceAt(source, left[index]); });
        for (std::size_t index = 0; index < fits.size(); ++index) {
            const auto isSame = [&](const Face& face) {
                return covers(face, left[index].centre) || covers(face, fits[index]->toPicture({0, 0.6})) ||
                       covers(*fits[index], face.toPicture({0, 0.6}));
            };
            if (fits[index] && std::ranges::none_of(faces, isSame))
                faces.push_back(std::move(*fits[index]));
        }
        left.erase(left.begin(), left.begin() + std::ssize(fits));
        std::erase_if(left, [&](const Detection& detection) {
            return std::ranges::any_of(faces,
                                       [&](const Face& face) { return covers(face, detection.centre); });
        });
    }
    return faces;
}

} // namespace satin::skin

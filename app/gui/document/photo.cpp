#include "gui/document/photo.h"

#include "colour/colour_profile.h"
#include "develop/sensor_light.h"
#include "picture/data_notes.h"
#include "picture/mapped_samples.h"

#include <cmath>

namespace satin::gui {
namespace {

std::vector<std::uint8_t> stretchOf(const View& pixels)
{
    const ValueRange used = usedLevels(pixels);
    const ValueRange shown = used.low < used.high ? used : ValueRange{0, 1.0 * pixels.format.maximum()};
    std::vector<std::uint8_t> levels(pixels.format.maximum() + 1);
    for (int level = 0; level < std::ssize(levels); ++level)
        levels[level] = static_cast<std::uint8_t>(
            std::lround(255 * std::clamp((level - shown.low) / (shown.high - shown.low), 0.0, 1.0)));
    return levels;
}

} // namespace

Photo::Photo(Picture picture, Path origin, QString title, std::shared_ptr<PictureReader> stack,
             const ReadRequest& asked)
    : path(std::move(origin)), name(std::move(title)), format(picture.format),
      isDarkData(satin::isDarkData(picture)), metadata(std::move(picture.metadata)),
      notes(std::move(picture.notes)), extras{std::move(picture.samples), std::move(stack), asked.page},
      light(std::move(picture.light)), exposure(asked.exposure),
      profileName(toQt(satin::profileName(metadata.profile))), pyramid(std::move(picture.image)),
      stretchedLevels(stretchOf(image().view()))
{
}

double Photo::valueOf(double level, bool usesSliderScale) const
{
    if (usesSliderScale)
        return level / image().format().unitsPerLevel();
    return extras.samples && extras.samples->hasOwnUnits() ? extras.samples->valueOf(level) : level;
}

std::shared_ptr<const Photo> atExposure(const std::shared_ptr<const Photo>& photo, int exposure)
{
    if (!photo->light || photo->exposure == exposure)
        return photo;
    return std::make_shared<const Photo>(Picture{photo->light->developed(exposure),
                                                 photo->metadata,
                                                 photo->format,
                                                 photo->notes,
                                                 {},
                                                 photo->light},
                                         photo->path, photo->name, nullptr,
                                         ReadRequest{.exposure = exposure});
}

std::shared_ptr<const Photo> atPage(const Photo& photo, int page, const Control& control)
{
    const ReadRequest request{.page = page};
    std::optional<Picture> picture = photo.extras.stack->read(control, request);
    return picture ? std::make_shared<const Photo>(std::move(*picture), photo.path, photo.name,
                                                   photo.extras.stack, request)
                   : nullptr;
}

} // namespace satin::gui

#include "gui/document/photo.h"

#include "colour/colour_profile.h"
#include "develop/white_balance.h"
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

std::shared_ptr<const Photo> readAgain(const Photo& photo, const Edit& edit, const Control& control)
{
    const auto reader = std::make_shared<PictureReader>(photo.file.path, edit.interpretation);
    if (reader->file().identity != photo.file.identity)
        throw Error(Error::Kind::File,
                    about(photo.file.path.string(),
                          Message("picture-replaced", "it holds another picture now; open it again")));
    const int pageCount = reader->info().pageCount;
    const int page = std::min(photo.extras.page, pageCount - 1);
    std::optional<Picture> picture = reader->read(control, {page, edit.development, /*keepsLight=*/true});
    return picture ? std::make_shared<const Photo>(std::move(*picture), photo.file, photo.name,
                                                   pageCount > 1 ? reader : nullptr, page)
                   : nullptr;
}

} // namespace

Photo::Photo(Picture picture, PictureFile origin, QString title, std::shared_ptr<PictureReader> stack,
             int page)
    : file(std::move(origin)), name(std::move(title)), format(picture.format),
      isDarkData(satin::isDarkData(picture)), isMeasuredData(satin::isMeasuredData(picture)),
      metadata(std::move(picture.metadata)), shot(shootingDataOf(metadata.exif)),
      notes(std::move(picture.notes)), extras{std::move(picture.samples), std::move(stack), page},
      interpretation(picture.interpretation), light(std::move(picture.light)),
      development(picture.development), profileName(toQt(satin::profileName(metadata.profile))),
      pyramid(std::move(picture.image)), stretchedLevels(stretchOf(image().view()))
{
    if (light)
        grading.emplace(*light, development.value());
    if (light && image().format().colourCount() == 3)
        whiteBalance = statedOn(*light, development.value().whiteBalance);
}

double Photo::valueOf(double level, bool usesSliderScale) const
{
    if (usesSliderScale)
        return level / image().format().unitsPerLevel();
    return extras.samples && extras.samples->hasOwnUnits() ? extras.samples->valueOf(level) : level;
}

Picture Photo::picture() const
{
    return {.image = image().alias(),
            .metadata = metadata,
            .format = format,
            .notes = notes,
            .samples = extras.samples,
            .interpretation = interpretation,
            .light = light,
            .development = development};
}

std::shared_ptr<const Photo> sourceFor(const Edit& edit, const std::shared_ptr<const Photo>& photo,
                                       const Control& control)
{
    if (photo->isSourceFor(edit))
        return photo;
    if (!photo->isReadFor(edit))
        return readAgain(*photo, edit, control);
    Pipeline pipeline{photo->picture(), {.development = edit.development}};
    runStages(pipeline, Stage::Develop);
    return std::make_shared<const Photo>(std::move(pipeline.picture), photo->file, photo->name);
}

std::shared_ptr<const Photo> atPage(const Photo& photo, int page, const Control& control)
{
    std::optional<Picture> picture = photo.extras.stack->read(control, {.page = page});
    return picture ? std::make_shared<const Photo>(std::move(*picture), photo.file, photo.name,
                                                   photo.extras.stack, page)
                   : nullptr;
}

} // namespace satin::gui

#include "cli/commands.h"
#include "cli/plain_text.h"
#include "cli/terminal.h"
#include "figures/picture_comparison.h"
#include "figures/statistics_text.h"
#include "files/reading.h"

#include <nlohmann/json.hpp>

namespace satin::cli {
namespace {

Picture firstPageOf(const std::filesystem::path& path, const Interpretation& interpretation)
{
    PictureReader reader(path, interpretation);
    Picture picture = reader.read().value();
    if (reader.info().pageCount > 1)
        picture.notes.push_back(firstPageNote(reader.info().pageCount));
    for (const Message& note : picture.notes) {
        // These two advise on filtering.
        if (note.code != "range-measured" && note.code != "data-dark")
            say(about(inputName(path), note).text());
    }
    return picture;
}

std::string jsonOf(const CompareCommand& command, Size size, const PictureComparison& comparison)
{
    const bool hasSameColours = comparison.largestDifference == 0;
    return jsonLineOf({
        {"first", command.first.string()},
        {"second", command.second.string()},
        {"width", size.width},
        {"height", size.height},
        {"identical", comparison.isIdentical},
        {"psnr", hasSameColours ? Json() : Json(comparison.psnr)},
        {"ssim", comparison.ssim ? Json(*comparison.ssim) : Json()},
        {"max_difference", numberOf(comparison.largestDifference)},
        {"max_difference_x", hasSameColours ? Json() : Json(comparison.largestAt.x)},
        {"max_difference_y", hasSameColours ? Json() : Json(comparison.largestAt.y)},
        {"range_low", comparison.range.low},
        {"range_high", comparison.range.high},
        {"notes", textsOf(comparison.notes)},
    });
}

std::string tableOf(const PictureComparison& comparison)
{
    const bool hasSameColours = comparison.largestDifference == 0;
    const std::string place =
        ", first at " + std::to_string(comparison.largestAt.x) + "," + std::to_string(comparison.largestAt.y);
    return table({
        {"PSNR", hasSameColours ? "infinite: the colours are identical" : fixed(comparison.psnr, 2) + " dB"},
        {"SSIM", comparison.ssim ? fixed(*comparison.ssim, 4) : "none: it needs 7 x 7 visible pixels"},
        {"Largest difference", formatValue(comparison.largestDifference) + " of " +
                                   formatValue(comparison.range.high - comparison.range.low) +
                                   (hasSameColours ? "" : place)},
    });
}

} // namespace

ExitStatus run(const CompareCommand& command)
{
    const Picture first = firstPageOf(command.first, command.interpretation);
    const Picture second = firstPageOf(command.second, command.interpretation);
    const std::string both = inputName(command.first) + " and " + inputName(command.second);
    PictureComparison comparison;
    try {
        comparison = comparePictures(first, second);
    } catch (const Error& error) {
        throw Error(error.kind(), about(both, error.message()));
    }
    for (const Message& note : comparison.notes)
        say(about(both, note).text());
    print(command.json ? jsonOf(command, first.image.size(), comparison) : tableOf(comparison));
    return Done;
}

} // namespace satin::cli

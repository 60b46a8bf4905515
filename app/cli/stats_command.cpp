#include "batch/listing.h"
#include "cli/commands.h"
#include "cli/histogram_plot.h"
#include "cli/options.h"
#include "cli/stats_table.h"
#include "cli/terminal.h"
#include "figures/statistics_text.h"
#include "files/mask_file.h"
#include "files/reading.h"

namespace satin::cli {
namespace {

namespace fs = std::filesystem;
using Style = StatsCommand::Style;

std::vector<fs::path> imagesOf(const StatsCommand& command)
{
    std::vector<fs::path> images;
    PassedOver passedOver;
    for (const fs::path& input : command.inputs) {
        if (!isFolder(input)) {
            images.push_back(input);
            continue;
        }
        const std::vector<fs::path> inside = listImages(input, command.listing, &passedOver);
        images.insert(images.end(), inside.begin(), inside.end());
    }
    if (images.empty())
        refuseEmptyFolder(command.inputs.front(), command.listing.recursive, passedOver);
    for (const Message& note : passedOver.notes())
        say(note.text());
    return images;
}

/// `isFirst` is whether nothing has been printed yet.
std::string textOf(Style style, const fs::path& path, Size size, const PictureStatistics& statistics,
                   bool isFirst)
{
    if (style == Style::Json)
        return statisticsJson(path.string(), size, statistics);
    if (style == Style::Csv)
        return (isFirst ? statisticsCsvHeader() : "") + statisticsCsvRow(path.string(), size, statistics);
    return (isFirst ? "" : "\n") + statsTable(inputName(path), size, statistics);
}

/// An error names the picture.
Area areaOf(const StatsCommand& command, const std::string& name, const Image& image, MaskFile* mask)
try {
    Area area(image, command.settings.region, mask != nullptr ? mask->readFor(image.size()) : Mask());
    if (area.isMaskedOut())
        refuse("the mask " + command.mask.string() + " is empty" +
               (command.settings.region ? " in that region" : "") +
               ": no pixel of it is at least half white");
    return area;
} catch (const Error& error) {
    throw Error(error.kind(), about(name, error.message()));
}

void checkPlot(const StatsCommand& command, const std::vector<fs::path>& images)
{
    if (images.size() > 1)
        refuse("--plot draws one picture, and " + std::to_string(images.size()) + " were given");
    for (const fs::path& input : {images.front(), command.mask}) {
        if (!input.empty() && identityOf(input) == identityOf(command.plot))
            refuse("the plot would replace " + input.string() + "; give it another name");
    }
    try {
        checkWritable(command.plot, {.overwrite = command.overwritesPlot});
    } catch (const Error& error) {
        throw withOverwriteAdvice(error);
    }
}

void writePlot(const StatsCommand& command, const fs::path& image, const PictureStatistics& statistics)
{
    OutputSet outputs;
    outputs.add(command.plot, {.overwrite = command.overwritesPlot})
        .append(histogramPlot(command.plot, inputName(image), statistics));
    outputs.commit();
}

/// Calls `take` for the first page, or for each.
void measureFile(const StatsCommand& command, const fs::path& path, MaskFile* mask, std::int64_t fileCount,
                 DeviceOpening& device, const std::function<void(Size, const PictureStatistics&)>& take)
{
    const std::string name = inputName(path);
    PictureReader reader(path, command.interpretation);
    const int pageCount = reader.info().pageCount;
    const int pagesMeasured = command.measuresEveryPage ? pageCount : 1;
    device.expect(reader.info().size.area() * pagesMeasured * fileCount);
    Notes notes;
    for (int page = 0; page < pagesMeasured; ++page) {
        const Picture picture = reader.read({}, {page, command.development}).value();
        const Area area = areaOf(command, name, picture.image, mask);
        const PictureMeter meter(picture.image.format(), picture.metadata.profile, picture.samples.get(),
                                 command.settings.weights, command.settings.linear);
        PictureStatistics statistics = meter.measure(device.backend(), area).value();
        if (command.usesSliderScale)
            statistics = onSliderScale(std::move(statistics));
        statistics.page = page;
        statistics.pageCount = pageCount;
        addNewKinds(notes, picture.notes);
        take(picture.image.size(), statistics);
    }
    for (const Message& note : notes)
        say(name + ": " + withOptionAdvice(note));
    if (pageCount > 1 && !command.measuresEveryPage)
        say(about(name, firstPageNote(pageCount)).text() + "; add --pages to measure each");
}

} // namespace

ExitStatus run(const StatsCommand& command, DeviceOpening& device)
{
    const std::vector<fs::path> images = imagesOf(command);
    if (!command.plot.empty())
        checkPlot(command, images);
    const auto mask = command.mask.empty() ? nullptr : std::make_unique<MaskFile>(command.mask);
    device.start(command.device);
    ExitStatus status = Done;
    bool first = true;
    for (std::size_t index = 0; index < images.size(); ++index) {
        if (images.size() > 1)
            showProgress(std::to_string(index) + " of " + std::to_string(images.size()) + " pictures  " +
                         images[index].filename().string());
        std::string text;
        try {
            measureFile(command, images[index], mask.get(), std::ssize(images), device,
                        [&](Size size, const PictureStatistics& statistics) {
                            text +=
                                textOf(command.style, images[index], size, statistics, first && text.empty());
                            if (!command.plot.empty())
                                writePlot(command, images[index], statistics);
                        });
        } catch (const Error& error) {
            if (error.kind() == Error::Kind::Device)
                throw;
            complain(error);
            status = images.size() == 1 ? statusOf(error) : Failed;
            continue;
        }
        print(text);
        first = false;
    }
    return status;
}

} // namespace satin::cli

#include "cli/commands.h"
#include "cli/stats_table.h"
#include "cli/terminal.h"
#include "io/listing.h"
#include "io/reading.h"
#include "io/statistics_text.h"

namespace satin::cli {
namespace {

namespace fs = std::filesystem;
using Style = StatsCommand::Style;

std::vector<fs::path> imagesOf(const StatsCommand& command)
{
    std::vector<fs::path> images;
    io::PassedOver passedOver;
    for (const fs::path& input : command.inputs) {
        if (!io::isFolder(input)) {
            images.push_back(input);
            continue;
        }
        const std::vector<fs::path> inside = io::listImages(input, command.listing, &passedOver);
        images.insert(images.end(), inside.begin(), inside.end());
    }
    if (images.empty())
        io::refuseEmptyFolder(command.inputs.front(), command.listing.recursive, passedOver);
    for (const Message& note : passedOver.notes())
        say(note.text());
    return images;
}

/// `isFirst` is whether nothing has been printed yet.
std::string textOf(Style style, const fs::path& path, Size size, const io::PictureStatistics& statistics,
                   bool isFirst)
{
    if (style == Style::Json)
        return io::statisticsJson(path.native(), size, statistics);
    if (style == Style::Csv)
        return (isFirst ? io::statisticsCsvHeader() : "") +
               io::statisticsCsvRow(path.native(), size, statistics);
    return (isFirst ? "" : "\n") + statsTable(io::inputName(path), size, statistics);
}

/// Calls `take` for the first page, or for each.
void measureFile(const StatsCommand& command, const fs::path& path, std::int64_t fileCount,
                 DeviceOpening& device, const std::function<void(Size, const io::PictureStatistics&)>& take)
{
    const std::string name = io::inputName(path);
    io::PictureReader reader(path, command.range);
    const int pageCount = reader.info().pageCount;
    const int pagesMeasured = command.measuresEveryPage ? pageCount : 1;
    device.expect(reader.info().size.area() * pagesMeasured * fileCount);
    io::Notes notes;
    for (int page = 0; page < pagesMeasured; ++page) {
        const io::Picture picture = reader.read({}, {page, command.exposure}).value();
        try {
            checkRegion(picture.image, command.settings.region.value_or(picture.image.bounds()));
        } catch (const Error& error) {
            throw Error(error.kind(), about(name, error.message()));
        }
        io::PictureStatistics statistics =
            io::measurePicture(device.backend(), picture.image, picture.metadata.profile,
                               picture.samples.get(), command.settings)
                .value();
        statistics.page = page;
        statistics.pageCount = pageCount;
        io::addNewKinds(notes, picture.notes);
        take(picture.image.size(), statistics);
    }
    for (const Message& note : notes)
        say(about(name, note).text());
    if (pageCount > 1 && !command.measuresEveryPage)
        say(about(name, io::firstPageNote(pageCount)).text() + "; add --pages to measure each");
}

} // namespace

ExitStatus run(const StatsCommand& command, DeviceOpening& device)
{
    const std::vector<fs::path> images = imagesOf(command);
    device.start(command.device);
    ExitStatus status = Done;
    bool first = true;
    for (std::size_t index = 0; index < images.size(); ++index) {
        if (images.size() > 1)
            showProgress(std::to_string(index) + " of " + std::to_string(images.size()) + " images  " +
                         images[index].filename().string());
        std::string text;
        try {
            measureFile(command, images[index], std::ssize(images), device,
                        [&](Size size, const io::PictureStatistics& statistics) {
                            text +=
                                textOf(command.style, images[index], size, statistics, first && text.empty());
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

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
    for (const fs::path& input : command.inputs) {
        if (!io::isFolder(input)) {
            images.push_back(input);
            continue;
        }
        const std::vector<fs::path> inside = io::listImages(input, command.recursive);
        images.insert(images.end(), inside.begin(), inside.end());
    }
    if (images.empty())
        io::refuseEmptyFolder(command.inputs.front(), command.recursive);
    return images;
}

/// The text for one image. `first` is whether nothing has been printed yet.
std::string measured(const StatsCommand& command, const fs::path& path, DeviceOpening& device, bool first)
{
    const std::string name = io::inputName(path);
    const io::Picture picture = *io::readPicture(path);
    const Size size = picture.image.size();
    try {
        checkRegion(picture.image, command.settings.region.value_or(picture.image.bounds()));
    } catch (const Error& error) {
        throw Error(error.kind(), about(name, error.message()));
    }
    const Statistics statistics = *measure(device.backend(), picture.image, command.settings);
    for (const Message& note : picture.notes)
        say(about(name, note).text());

    if (command.style == Style::Json)
        return io::statisticsJson(path.native(), size, statistics);
    if (command.style == Style::Csv)
        return (first ? io::statisticsCsvHeader() : "") +
               io::statisticsCsvRow(path.native(), size, statistics);
    return (first ? "" : "\n") + statsTable(name, size, statistics);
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
            text = measured(command, images[index], device, first);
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

#include "batch/batch_plan.h"

#include "base/text.h"
#include "batch/listing.h"
#include "batch/name_pattern.h"
#include "export/export.h"
#include "files/mask_file.h"
#include "files/reading.h"
#include "sidecars/sidecar_places.h"

#include <algorithm>
#include <map>
#include <set>

namespace satin {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const Message& message)
{
    throw Error(Error::Kind::Usage, message);
}

bool isInside(const fs::path& path, const fs::path& folder)
{
    return path.string().starts_with((folder / "").string());
}

BatchItem itemForFile(const BatchRequest& request)
{
    const std::string extension = request.output.extension().string();
    BatchItem item{.input = request.inputs.front(), .output = request.output, .makesFolders = false};
    std::error_code ignored;
    if (!request.extension.empty()) {
        item.format = parseOutputFormat(request.extension);
        if (writtenFormatOf(extension).value_or(*item.format) != item.format)
            refuse(Message("plan-format-disagrees", "%1: its extension does not agree with the format \"%2\"",
                           request.output, request.extension));
    } else if (request.output != "-" && !(extension.empty() && fs::is_other(request.output, ignored))) {
        try {
            item.format = parseOutputFormat(extension);
        } catch (const Error& error) {
            const Message refusal = about(request.output.string(), error.message());
            refuse(extension.empty()
                       ? Message("plan-folder-advice", "%1; if it is a folder, end its name with /", refusal)
                       : refusal);
        }
    }
    return item;
}

/// Only a HEIC or an AVIF has to be looked into.
FileFormat writtenFormatFor(const fs::path& input, FileFormat held)
try {
    const PictureInfo info =
        held == FileFormat::Heic || held == FileFormat::Avif ? probePicture(input) : PictureInfo();
    return nearestWritable(held, info.pixelFormat, info.hasGainMap);
} catch (const Error&) {
    // It fails in its turn.
    return FileFormat::Jpeg;
}

/// `name` is the input's path below the folder that was named, or else its file name.
BatchItem itemForFolder(const BatchRequest& request, const fs::path& input, fs::path name)
{
    // A result is not compressed.
    if (const std::string packing = lowered(name.extension().string());
        packing == ".gz" || packing == ".fz") {
        if (formatOfExtension(name.replace_extension().extension().string()) != FileFormat::Fits)
            name += ".fits";
    }
    const std::string extension = name.extension().string();
    std::optional<FileFormat> format = formatOfExtension(extension);
    // What follows the dot in "scan.001" is part of the name.
    const auto rename = [&, replaces = format.has_value()](std::string_view wanted) {
        if (replaces)
            name.replace_extension();
        name += (wanted.starts_with('.') ? "" : ".") + std::string(wanted);
        format = parseOutputFormat(wanted);
    };
    if (!request.extension.empty())
        rename(request.extension);
    else if (const auto held = format ? format : formatOfFile(input);
             format ? format == FileFormat::Raw || !isWrittenExtension(extension) : held && !canWrite(*held))
        rename(traitsOf(writtenFormatFor(input, *held)).extensions.front());
    return {input, request.output / name, format};
}

std::vector<BatchItem> itemsForFolder(const BatchRequest& request, PassedOver& passedOver)
{
    const fs::path output = identityOf(request.output);
    const bool takesOnlyRaw = writtenFormatOf(request.extension) == FileFormat::Dng;
    std::vector<BatchItem> items;
    for (const fs::path& input : request.inputs) {
        if (input == "-")
            refuse(Message("plan-input-nameless",
                           "standard input has no name to keep; give a file as the output"));
        if (!isFolder(input)) {
            // A folder that is not there fails by its name later, like a missing file.
            items.push_back(itemForFolder(request, input,
                                          (input.has_filename() ? input : input.parent_path()).filename()));
            continue;
        }
        // The results of an earlier run are not inputs.
        const bool holdsOutput = isInside(output, identityOf(input)) && output / "" != identityOf(input) / "";
        for (const fs::path& image :
             listImages(input, {request.recursive, request.takesRaw || takesOnlyRaw, request.takesEditedRaw},
                        &passedOver)) {
            if ((!holdsOutput || !isInside(identityOf(image), output)) &&
                (!takesOnlyRaw || isCameraRawName(image)))
                items.push_back(itemForFolder(request, image, image.lexically_relative(input)));
        }
    }
    if (items.empty())
        refuseEmptyFolder(request.inputs.front(), request.recursive, passedOver);
    return items;
}

/// Leaves out an input that is named twice, which overlapping patterns easily do.
std::vector<BatchItem> withoutClashes(const std::vector<BatchItem>& items)
{
    std::map<fs::path, const BatchItem*> inputs;
    for (const BatchItem& item : items)
        inputs.emplace(identityOf(item.input), &item);

    std::map<fs::path, const BatchItem*> outputs;
    std::vector<BatchItem> kept;
    for (const BatchItem& item : items) {
        const fs::path input = identityOf(item.input);
        const fs::path output = identityOf(item.output);
        const auto [earlier, isNew] = outputs.emplace(output, &item);
        if (!isNew && identityOf(earlier->second->input) != input) {
            refuse(Message("plan-clash",
                           "%1 and %2 would both become %3; rename one, or send them to different folders",
                           earlier->second->input, item.input, item.output));
        }
        if (output != input && inputs.contains(output))
            refuse(Message("plan-replaces-input", "the result of %1 would replace %2, which is an input too",
                           item.input, item.output));
        if (isNew)
            kept.push_back(item);
    }
    return kept;
}

/// A pattern such as `*` names the pictures' sidecars too.
void dropSidecars(std::vector<fs::path>& inputs)
{
    std::set<fs::path> sidecars;
    std::ranges::transform(inputs, std::inserter(sidecars, sidecars.end()), sidecarOf);
    std::erase_if(inputs,
                  [&](const fs::path& input) { return sidecars.contains(input) && !isFolder(input); });
}

void addDetail(std::vector<BatchItem>& items, const fs::path& detail)
{
    checkDetailPath(detail);
    if (items.size() > 1)
        refuse(Message("plan-detail-many",
                       "a detail layer can be written for one input only, and there are %1", items.size()));
    BatchItem& item = items.front();
    if (identityOf(detail) == identityOf(item.output) || identityOf(detail) == identityOf(item.input))
        refuse(Message("plan-detail-name", "%1: the detail layer needs a name of its own", detail));
    item.detail = detail;
}

void addMask(std::vector<BatchItem>& items, const fs::path& mask)
{
    checkMaskPath(mask);
    if (items.size() > 1)
        refuse(Message("plan-mask-many", "a mask can be saved for one input only, and there are %1",
                       items.size()));
    BatchItem& item = items.front();
    for (const fs::path& other : {item.input, item.output, item.detail}) {
        if (!other.empty() && identityOf(mask) == identityOf(other))
            refuse(Message("plan-mask-name", "%1: the mask needs a name of its own", mask));
    }
    item.mask = mask;
}

} // namespace

std::vector<BatchItem> planBatch(BatchRequest request, PassedOver* passedOver)
{
    if (request.inputs.empty() || request.output.empty() || std::ranges::count(request.inputs, "") > 0)
        refuse(Message("plan-nameless", "an input or the output has no name"));
    dropSidecars(request.inputs);
    std::vector<BatchItem> items;
    if (isFolder(request.output) || !request.output.has_filename()) {
        PassedOver unwanted;
        items = itemsForFolder(request, passedOver != nullptr ? *passedOver : unwanted);
        if (!request.namePattern.empty())
            applyNamePattern(items, request);
        items = withoutClashes(items);
    } else if (request.inputs.size() > 1 || isFolder(request.inputs.front())) {
        refuse(
            Message("plan-needs-folder",
                    "%1: several pictures need a folder as the output; end its name with / to have it made",
                    request.output));
    } else if (!request.namePattern.empty()) {
        refuse(Message("plan-name-needs-folder",
                       "%1: a name pattern needs a folder as the output; end its name with / to have it made",
                       request.output));
    } else {
        items = {itemForFile(request)};
    }
    if (!request.detail.empty())
        addDetail(items, request.detail);
    if (!request.mask.empty())
        addMask(items, request.mask);
    return items;
}

} // namespace satin

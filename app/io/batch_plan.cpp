#include "io/batch_plan.h"

#include "base/error.h"
#include "io/layers.h"
#include "io/listing.h"

#include <algorithm>
#include <map>

namespace satin::io {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const std::string& message)
{
    throw Error(Error::Kind::Usage, message);
}

/// One spelling for each file, whether or not it exists yet.
fs::path identityOf(const fs::path& path)
{
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path.lexically_normal() : resolved;
}

bool isInside(const fs::path& path, const fs::path& folder)
{
    return path.native().starts_with((folder / "").native());
}

BatchItem itemForFile(const BatchRequest& request)
{
    const std::string extension = request.output.extension().string();
    BatchItem item{.input = request.inputs.front(), .output = request.output, .makesFolders = false};
    std::error_code ignored;
    if (!request.extension.empty()) {
        item.format = parseOutputFormat(request.extension);
        if (formatOfExtension(extension).value_or(*item.format) != item.format)
            refuse(request.output.string() + ": its extension does not agree with the format \"" +
                   request.extension + "\"");
    } else if (request.output != "-" && !(extension.empty() && fs::is_other(request.output, ignored))) {
        try {
            item.format = parseOutputFormat(extension);
        } catch (const Error& error) {
            refuse(request.output.string() + ": " + error.what() +
                   (extension.empty() ? ", or end a folder's name with /" : ""));
        }
    }
    return item;
}

/// `name` is the input's path below the folder that was named, or else its file name.
BatchItem itemForFolder(const BatchRequest& request, const fs::path& input, fs::path name)
{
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
             format ? !isWrittenExtension(extension) : held && !canWrite(*held))
        rename(traitsOf(nearestWritable(*held)).extensions.front());
    return {input, request.output / name, format};
}

std::vector<BatchItem> itemsForFolder(const BatchRequest& request)
{
    const fs::path output = identityOf(request.output);
    std::vector<BatchItem> items;
    for (const fs::path& input : request.inputs) {
        if (input == "-")
            refuse("standard input has no name to keep; give a file as the output");
        if (!isFolder(input)) {
            // A folder that is not there fails by its name later, like a missing file.
            items.push_back(itemForFolder(request, input,
                                          (input.has_filename() ? input : input.parent_path()).filename()));
            continue;
        }
        // The results of an earlier run are not inputs.
        const bool holdsOutput = isInside(output, identityOf(input)) && output / "" != identityOf(input) / "";
        for (const fs::path& image : listImages(input, request.recursive)) {
            if (!holdsOutput || !isInside(identityOf(image), output))
                items.push_back(itemForFolder(request, image, image.lexically_relative(input)));
        }
    }
    if (items.empty())
        refuseEmptyFolder(request.inputs.front(), request.recursive);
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
            refuse(earlier->second->input.string() + " and " + item.input.string() + " would both become " +
                   item.output.string() + "; rename one, or blur them into different folders");
        }
        if (output != input && inputs.contains(output))
            refuse("the result of " + item.input.string() + " would replace " + item.output.string() +
                   ", which is an input too");
        if (isNew)
            kept.push_back(item);
    }
    return kept;
}

void addDetail(std::vector<BatchItem>& items, const fs::path& detail)
{
    checkDetailPath(detail);
    if (items.size() > 1)
        refuse("a detail layer can be written for one input only, and there are " +
               std::to_string(items.size()));
    BatchItem& item = items.front();
    if (identityOf(detail) == identityOf(item.output) || identityOf(detail) == identityOf(item.input))
        refuse(detail.string() + ": the detail layer needs a name of its own");
    item.detail = detail;
}

} // namespace

std::vector<BatchItem> planBatch(const BatchRequest& request)
{
    if (request.inputs.empty() || request.output.empty() || std::ranges::count(request.inputs, "") > 0)
        refuse("an input or the output has no name");
    std::vector<BatchItem> items;
    if (isFolder(request.output) || !request.output.has_filename()) {
        items = withoutClashes(itemsForFolder(request));
    } else if (request.inputs.size() > 1 || isFolder(request.inputs.front())) {
        refuse(request.output.string() +
               ": several images need a folder as the output; end its name with / to have it made");
    } else {
        items = {itemForFile(request)};
    }
    if (!request.detail.empty())
        addDetail(items, request.detail);
    return items;
}

} // namespace satin::io

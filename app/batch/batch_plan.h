#pragma once

// Deciding which file becomes which, before any work starts. Any thread may call.

#include "batch/listing.h"
#include "edit/edit.h"
#include "files/file_format.h"

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace satin {

struct BatchRequest {
    /// Files and folders; `-` is standard input.
    std::vector<std::filesystem::path> inputs;
    /// A folder (it exists or ends in `/`), or for one input a file; `-` is standard output.
    std::filesystem::path output;
    /// The results' extension, such as `png`. If empty, each keeps its format, or takes the nearest written.
    std::string extension;
    /// Whether to go into the folders' folders, and repeat their tree in the output.
    bool recursive = false;
    /// For one input: where its detail layer goes, or empty.
    std::filesystem::path detail;
    /// For results in a folder, their names without the extension. `{name}` stands for the input's, and
    /// `{number}` counts the results. If empty, each keeps its name.
    std::string namePattern;
    /// For one input: where its mask goes, or empty.
    std::filesystem::path mask;
    /// As in `ListingOptions`.
    bool takesRaw = false;
    bool takesEditedRaw = false;
    /// For `{number}`: the inputs that have theirs already, and whether an input will get a result at all. If
    /// that is empty, each will.
    std::map<std::filesystem::path, std::size_t> numbers;
    std::function<bool(const std::filesystem::path&)> getsResult;
};

struct BatchItem {
    std::filesystem::path input;
    std::filesystem::path output;
    /// If absent, the nearest written format to the input's.
    std::optional<FileFormat> format;
    /// Where the detail layer goes, or empty.
    std::filesystem::path detail;
    /// Whether the output's missing folders are made. For a single file a missing folder is likely a slip.
    bool makesFolders = true;
    /// Takes the place of the batch's edit and of the sidecar.
    std::optional<Edit> edit;
    /// Whether this output may be replaced, whatever the batch's options say.
    bool replaces = false;
    /// Where the mask goes, or empty.
    std::filesystem::path mask;
};

/// Writes nothing. Throws a Usage error if two inputs would get one name, if a result would replace another
/// input, or if the output does not suit the inputs; and a File error if the folders hold no image.
std::vector<BatchItem> planBatch(BatchRequest request, PassedOver* passedOver = nullptr);

} // namespace satin

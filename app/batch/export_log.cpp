#include "batch/export_log.h"

#include "base/folder_entries.h"
#include "base/hash.h"
#include "base/text.h"
#include "recipes/recipe.h"
#include "storage/file_stamp.h"

namespace satin {
namespace {

namespace fs = std::filesystem;

/// The picture's stamp covers its size, so an edit that has yet to be saved gives the same text as its
/// sidecar will.
std::string editTextOf(const BatchItem& item, const EditStore& store, MaskEncoder& encoder)
{
    const std::string edit = whatDecidesPixels(item.edit ? formatSidecar(*item.edit, {}, encoder)
                                                         : fileText(store.find(item.input)));
    // Stored logs hold hashes of this text with "}," for its opening brace, so that must stay.
    return edit.empty() ? edit : "}," + edit.substr(1);
}

/// An entry holds the output's stamp, a hash of the input's path, and the origin. This gives the first two.
/// The input counts because `{number}` gives the same name to another picture once one has been removed.
std::string startOfEntry(const BatchItem& item)
{
    return stampOf(item.output) + ' ' + hashOf(identityOf(item.input).string()) + ' ';
}

} // namespace

ExportLog::ExportLog() : ExportLog(DiskCache::subfolder(DiskCache::userFolder(), "exports")) {}

ExportLog::State ExportLog::stateOf(const BatchItem& item, const std::string& origin) const
{
    if (!isNameTaken(item.output))
        return State::Missing;
    const std::string entry = m_cache.load(identityOf(item.output).string()).value_or("");
    const std::string start = startOfEntry(item);
    if (!entry.starts_with(start))
        return State::Unknown;
    return entry == start + origin ? State::UpToDate : State::OutOfDate;
}

void ExportLog::record(const BatchItem& item, const std::string& origin) const
{
    m_cache.store(identityOf(item.output).string(), startOfEntry(item) + origin);
}

std::multimap<fs::path, fs::path> ExportLog::resultsIn(const fs::path& folder,
                                                       const std::vector<fs::path>& inputs) const
{
    std::map<std::string, fs::path, std::less<>> byHash;
    for (const fs::path& input : inputs)
        byHash.emplace(hashOf(identityOf(input).string()), input);
    std::multimap<fs::path, fs::path> results;
    for (const fs::path& file : entriesOf(folder)) {
        const std::string entry = m_cache.load(identityOf(file).string()).value_or("");
        const std::vector<std::string_view> parts = split(entry, ' ');
        if (const auto input = parts.size() > 1 ? byHash.find(parts[1]) : byHash.end(); input != byHash.end())
            results.emplace(input->second, file);
    }
    return results;
}

std::string originOf(const BatchItem& item, const BatchOptions& options, const EditStore& store,
                     MaskEncoder& encoder)
{
    // A quality means nothing to a lossless format, so changing it leaves such files up to date.
    const bool takesQuality = !item.format || traitsOf(*item.format).lossy();
    return hashOf(stampOf(item.input) + optionsTextOf(options, takesQuality) +
                  editTextOf(item, store, encoder));
}

std::string optionsTextOf(const BatchOptions& options, bool takesQuality)
{
    WriteOptions write = options.write;
    if (write.format == FileFormat::Jpeg && !write.quality)
        write.quality = traitsOf(FileFormat::Jpeg).defaultQuality;
    std::string text;
    for (const int option : {write.codesAsOriginal ? -write.quality.value_or(1)
                             : takesQuality        ? write.quality.value_or(0)
                                                   : 0,
                             write.depth ? static_cast<int>(*write.depth) : 0, static_cast<int>(write.strip),
                             options.web.longerSide.value_or(0), static_cast<int>(options.web.convertsToSrgb),
                             static_cast<int>(options.web.location), static_cast<int>(options.keepsDates)})
        text += ' ' + std::to_string(option);
    return text;
}

} // namespace satin

#include "batch/export_log.h"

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
    return stampOf(item.output) + ' ' + hashOf(identityOf(item.input).native()) + ' ';
}

} // namespace

ExportLog::ExportLog() : ExportLog(DiskCache::subfolder(DiskCache::userFolder(), "exports")) {}

ExportLog::State ExportLog::stateOf(const BatchItem& item, const std::string& origin) const
{
    if (!isNameTaken(item.output))
        return State::Missing;
    const std::string entry = m_cache.load(identityOf(item.output).native()).value_or("");
    const std::string start = startOfEntry(item);
    if (!entry.starts_with(start))
        return State::Unknown;
    return entry == start + origin ? State::UpToDate : State::OutOfDate;
}

void ExportLog::record(const BatchItem& item, const std::string& origin) const
{
    m_cache.store(identityOf(item.output).native(), startOfEntry(item) + origin);
}

std::string originOf(const BatchItem& item, const BatchOptions& options, MaskEncoder& encoder)
{
    const WriteOptions& write = options.write;
    // A quality means nothing to a lossless format, so changing it leaves such files up to date.
    const bool takesQuality = !item.format || traitsOf(*item.format).lossy();
    std::string text = stampOf(item.input);
    for (const int option :
         {write.codesAsOriginal ? -write.quality.value_or(1)
          : takesQuality        ? write.quality.value_or(0)
                                : 0,
          write.depth ? static_cast<int>(*write.depth) : 0, static_cast<int>(write.strip),
          options.web.longerSide.value_or(0), static_cast<int>(options.web.convertsToSrgb),
          static_cast<int>(options.web.dropsLocation), static_cast<int>(options.keepsDates)})
        text += ' ' + std::to_string(option);
    return hashOf(text + editTextOf(item, options.store, encoder));
}

} // namespace satin

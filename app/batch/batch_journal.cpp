#include "batch/batch_journal.h"

#include "base/hash.h"
#include "batch/export_log.h"
#include "platform/file_key.h"

namespace satin {
namespace {

// An entry is one of these, and then the evidence that must still hold for it to count.
/// The key of the file that is to be replaced.
constexpr char waiting = 'w';
/// The source's content.
constexpr char replacing = 'r';
/// The result's content, which outlasts a change of metadata.
constexpr char replaced = 'R';
/// The keys of the input, the sidecar and the output.
constexpr char written = 'W';

std::string contentOf(const std::filesystem::path& picture)
try {
    return identifyPicture(picture).identity.content;
} catch (const Error&) {
    return {};
}

std::string settingsTextOf(const BatchOptions& options)
{
    MaskEncoder encoder;
    std::string text =
        optionsTextOf(options, true) + (options.usesSidecars ? "" : formatSidecar(options.edit, {}, encoder));
    for (const Layer& layer : options.edit.layers)
        text += platform::fileKey(layer.mask.file());
    for (const auto& [key, value] : settingsOf(options.interpretation))
        text += ' ' + value;
    for (const double value : {options.precision ? 1.0 + static_cast<int>(*options.precision) : 0,
                               options.border ? 1.0 + static_cast<int>(*options.border) : 0,
                               options.exposure ? 0.5 + *options.exposure : 0})
        text += ' ' + std::to_string(value);
    return text + (options.whiteBalance ? formatWhiteBalance(*options.whiteBalance) : "");
}

} // namespace

BatchJournal::BatchJournal(const std::vector<BatchItem>& items, const BatchOptions& options,
                           const EditStore& store)
    : m_items(items), m_sidecars(options.usesSidecars ? &store : nullptr),
      m_entries(store.data().root().parent_path() / "unfinished")
{
    if (!options.resumes || items.size() < 2 || (!options.write.overwrite && !options.skipExisting))
        return;
    m_settings = hashOf(settingsTextOf(options));
    for (std::size_t index = 0; index < items.size(); ++index)
        m_states.push_back(findState(index));
    if (!options.write.overwrite && std::ranges::count(m_states, State::Unknown) == std::ssize(m_states))
        m_states.clear();
    for (std::size_t index = 0; options.write.overwrite && index < items.size(); ++index) {
        if (const std::string key = platform::fileKey(items[index].output);
            m_states[index] == State::Unknown && !key.empty())
            note(index, waiting, key);
    }
}

BatchJournal::State BatchJournal::findState(std::size_t index) const
{
    const std::string entry = m_entries.load(keyOf(index)).value_or("");
    if (entry.empty())
        return State::Unknown;
    const std::string evidence = entry.substr(1);
    const std::filesystem::path& output = m_items[index].output;
    switch (entry.front()) {
    case waiting:
        return platform::fileKey(output) == evidence ? State::Waiting : State::Unknown;
    case replacing:
        return contentOf(output) == evidence ? State::Waiting : State::Done;
    case replaced:
        // Its sidecar went when it was replaced, so one that it has now is new.
        return contentOf(output) == evidence && (m_sidecars == nullptr || m_sidecars->find(output).empty())
                   ? State::Done
                   : State::Unknown;
    default:
        return filesOf(index) == evidence ? State::Done : State::Unknown;
    }
}

void BatchJournal::noteReplacing(std::size_t index, const PictureFile& source) const
{
    note(index, replacing, source.identity.content);
}

void BatchJournal::noteReplaced(std::size_t index, const PictureFile& result) const
{
    note(index, replaced, result.identity.content);
}

void BatchJournal::noteWritten(std::size_t index) const
{
    if (!m_states.empty())
        note(index, written, filesOf(index));
}

void BatchJournal::forget() const
{
    for (std::size_t index = 0; index < m_states.size(); ++index)
        m_entries.erase(keyOf(index));
}

std::string BatchJournal::keyOf(std::size_t index) const
{
    return m_settings + identityOf(m_items[index].output).string();
}

std::string BatchJournal::filesOf(std::size_t index) const
{
    const BatchItem& item = m_items[index];
    return platform::fileKey(item.input) + ',' + platform::fileKey(item.output) + ',' +
           (m_sidecars != nullptr ? platform::fileKey(m_sidecars->find(item.input)) : "");
}

void BatchJournal::note(std::size_t index, char kind, const std::string& evidence) const
{
    if (!m_states.empty())
        m_entries.store(keyOf(index), kind + evidence);
}

} // namespace satin

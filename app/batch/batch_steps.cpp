#include "batch/batch_steps.h"

#include "files/reading.h"
#include "image/memory_check.h"
#include "platform/available_memory.h"

#include <algorithm>

namespace satin {
namespace {

namespace fs = std::filesystem;

/// The shares of an item's progress at which reading and rendering end.
constexpr double readShare = 0.25;
constexpr double renderShare = 0.7;
/// An image holds a file descriptor, so even tiny ones are counted as this large.
constexpr std::uint64_t leastCharge = 16 << 20;

/// A result may be kept long after its picture, and must not keep the masks' pixels with it.
Edit withMasksOnlyNamed(Edit edit)
{
    for (Layer& layer : edit.layers) {
        const bool isEmbedded = layer.mask.exists() && layer.mask.file().empty();
        layer.mask = Mask::named(isEmbedded ? embeddedMaskName : layer.mask.file());
    }
    return edit;
}

/// At most, since tiles may be shared.
std::uint64_t maskBytes(const Edit& edit, Size size)
{
    const auto count = std::ranges::count_if(
        edit.layers, [](const Layer& layer) { return layer.mask.exists() || layer.awaitsMask(); });
    return static_cast<std::uint64_t>(count * size.area()) * Mask::format.bytesPerPixel();
}

} // namespace

BatchSteps::BatchSteps(const std::vector<BatchItem>& items, BatchOptions options, SharedEdit& sharedEdit,
                       BatchTracker& tracker, std::stop_token stop)
    : m_items(items), m_options(std::move(options)), m_sharedEdit(sharedEdit), m_tracker(tracker),
      m_stop(std::move(stop)), m_availableBytes(platform::availableMemoryBytes())
{
}

Control BatchSteps::controlFor(const BatchTask& task, double from, double to)
{
    return {m_stop, [=, this, index = task.result.index](double share) {
                m_tracker.advance(index, from + (to - from) * share);
            }};
}

bool BatchSteps::replaces(const ItemResult& result) const
{
    return result.item.replaces || m_journal.stateOf(result.index) == BatchJournal::State::Waiting;
}

bool BatchSteps::skipsExisting(const ItemResult& result) const
{
    return m_options.skipExisting && !replaces(result);
}

bool BatchSteps::passOver(ItemResult& result) const
{
    const BatchItem& item = result.item;
    const bool isDone = m_journal.stateOf(result.index) == BatchJournal::State::Done;
    if (std::error_code ignored;
        !isDone && m_options.usesSidecars && !item.edit && m_store.find(item.input).empty()) {
        // A picture that is not there is a failure, which opening it puts into words.
        if (!fs::exists(item.input, ignored) || fs::is_directory(item.input, ignored))
            probePicture(item.input);
        if (const Message note = m_store.noteOnNamesake(item.input); !note.empty())
            result.notes.push_back(note);
        result.outcome = ItemResult::Outcome::Unedited;
    } else if (isDone || (skipsExisting(result) && isNameTaken(item.output))) {
        result.outcome = ItemResult::Outcome::Skipped;
    }
    return result.outcome != ItemResult::Outcome::Failed;
}

ExportFiles BatchSteps::filesFor(const ItemResult& result) const
{
    const BatchItem& item = result.item;
    ExportFiles files{item.output, m_options.write, item.detail, {}, item.makesFolders, m_options.web};
    files.mask = item.mask;
    files.resultNamer = [this, &item = m_items[result.index]](const std::string& name) {
        const fs::path other = (item.input.parent_path() / name).lexically_normal();
        const auto found = std::ranges::find(
            m_items, other, [](const BatchItem& entry) { return entry.input.lexically_normal(); });
        return found != m_items.end() ? found->output.lexically_proximate(item.output.parent_path()).string()
                                      : namerLike(item.input, item.output)(name);
    };
    files.options.overwrite = files.options.overwrite || replaces(result);
    if (m_options.keepsDates && item.input != "-")
        files.datesFrom = item.input;
    return files;
}

Edit BatchSteps::withOverrides(Edit edit) const
{
    edit.precision = m_options.precision.value_or(edit.precision);
    edit.border = m_options.border.value_or(edit.border);
    edit.development.exposure = m_options.exposure.value_or(edit.development.exposure);
    edit.development.whiteBalance = m_options.whiteBalance.value_or(edit.development.whiteBalance);
    edit.interpretation = edit.interpretation.overriddenBy(m_options.interpretation);
    return edit;
}

bool BatchSteps::read(BatchTask& task)
{
    const BatchItem& item = task.result.item;
    if (passOver(task.result))
        return false;
    ExportFiles files = filesFor(task.result);
    if (!unlessTaken(task, [&] { files.check(); }))
        return false;

    const Interpretation expected = withOverrides(item.edit.value_or(m_options.edit)).interpretation;
    auto reader = std::make_shared<PictureReader>(item.input, expected);
    std::optional<Edit> edit = item.edit;
    if (!edit && m_options.usesSidecars) {
        edit = m_store.read(reader->file());
        if (!edit) { // It was reset just now.
            task.result.outcome = ItemResult::Outcome::Unedited;
            return false;
        }
    }
    const Edit planned = withOverrides(edit.value_or(m_options.edit));
    if (planned.interpretation != expected)
        reader = std::make_shared<PictureReader>(item.input, planned.interpretation);
    const PictureInfo info = reader->info();
    files.options.format =
        item.format.value_or(nearestWritable(info.format, info.pixelFormat, info.hasGainMap));
    files.options = settledFor(info.coding, *files.options.format, files.options);
    checkFormatHolds(item.output, *files.options.format, files.web.sizeFor(info.size));
    if (!edit)
        m_sharedEdit.requestFor(info.size);
    const ExportMemory memory(info.size, info.pixelFormat, planned, files);
    if (!reserve(task, info, memory, edit ? maskBytes(*edit, info.size) : 0))
        return false;
    m_tracker.expect(info.size.area() * info.pageCount * typicalCostOf(planned, info.pixelFormat));

    const double decodeShare = readShare * info.decodingShare();
    auto picture = reader->decode(controlFor(task, 0, decodeShare));
    if (picture && !edit)
        edit = m_sharedEdit.await(m_stop);
    if (!picture || !edit)
        return false;
    if (item.input != "-" && identityOf(item.input) == identityOf(item.output)) {
        task.replacement = m_inPlace.plan(reader->file(), *edit);
        files.sourceKey = task.replacement->source.key;
    }
    edit = withOverrides(*edit);
    task.work.emplace(std::move(*picture), *edit, files, info.pageCount > 1 ? reader : nullptr);
    std::optional<Notes> notes = task.work->prepare(controlFor(task, decodeShare, readShare));
    if (!notes)
        return false;
    task.result.notes = std::move(*notes);
    if (m_options.exposure.value_or(0) != 0 && info.format != FileFormat::Raw)
        task.result.notes.push_back(
            Message("exposure-not-raw", "it is no raw file, so the exposure was not changed"));
    if (m_options.whiteBalance.value_or(WhiteBalance()) != WhiteBalance() && info.format != FileFormat::Raw)
        task.result.notes.push_back(
            Message("white-balance-not-raw", "it is no raw file, so the white balance was not changed"));
    task.result.size = info.size;
    task.result.faceCount = task.work->faceCount();
    task.result.edit = withMasksOnlyNamed(task.work->editAsUsed());
    task.result.requested = withMasksOnlyNamed(*edit);
    return true;
}

template <typename Step>
bool BatchSteps::unlessTaken(BatchTask& task, const Step& step) const
{
    try {
        step();
        return true;
    } catch (const Error&) {
        if (!skipsExisting(task.result) || !isNameTaken(task.result.item.output))
            throw;
        task.result.outcome = ItemResult::Outcome::Skipped;
        return false;
    }
}

bool BatchSteps::reserve(BatchTask& task, const PictureInfo& info, const ExportMemory& memory,
                         std::uint64_t ownMaskBytes)
{
    const std::uint64_t alone =
        info.pixelBytes() + std::max(info.decoderBytes, memory.total() + 2 * info.sampleBytes);
    checkMemory(info.size, alone, m_availableBytes);
    task.encoderBytes = memory.encoding;

    const std::uint64_t bytes = std::max(2 * (memory.result + ownMaskBytes + info.sampleBytes), leastCharge);
    // One picture is rendered at a time, so its spare images come off the budget once.
    const std::uint64_t budget = m_options.memoryBudget - std::min(memory.rendering, m_options.memoryBudget);
    // However large the images, there is room to write one while the next is read and rendered, if the
    // machine has it. Half of what it has left goes unused, as the next picture may need more than this
    // one.
    const std::uint64_t limit =
        std::min(std::max(budget, bytes + bytes / 2), bytes + (m_availableBytes - alone) / 2);
    auto share = m_pixelMemory.take(bytes, limit, m_stop);
    if (share)
        task.memory = std::move(*share);
    return share.has_value();
}

bool BatchSteps::render(BatchTask& task, Backend& backend)
{
    ItemResult& result = task.result;
    result.report = task.work->render(backend, controlFor(task, readShare, renderShare));
    result.device = backend.device();
    if (result.item.detail.empty())
        task.memory.halve();
    return result.report.finished;
}

void BatchSteps::write(BatchTask& task)
{
    ExportFiles& files = task.work->files();
    const auto share = m_encoderMemory.take(task.encoderBytes,
                                            std::min(m_options.memoryBudget, m_availableBytes / 4), m_stop);
    if (!share)
        return;

    // Writers take turns until one of them has committed the recipe.
    std::unique_lock turn(m_recipeMutex);
    if (m_needsRecipe && !(m_options.skipExisting && isNameTaken(m_options.recipe)))
        files.recipe = m_options.recipe;
    else
        turn.unlock();

    const std::size_t index = task.result.index;
    if (task.replacement) {
        m_inPlace.prepare(*task.replacement);
        m_journal.noteReplacing(index, task.replacement->source);
    }
    std::optional<Notes> notes;
    if (!unlessTaken(task, [&] { notes = task.work->write(controlFor(task, renderShare, 1)); }) || !notes)
        return;
    if (turn.owns_lock())
        m_needsRecipe = false;
    if (task.replacement) {
        const PictureFile result = identifyPicture(files.result);
        m_journal.noteReplaced(index, result);
        m_inPlace.finish(*task.replacement, result);
    } else {
        m_journal.noteWritten(index);
    }
    addNewKinds(task.result.notes, *notes);
    task.result.outcome = ItemResult::Outcome::Done;
}

} // namespace satin

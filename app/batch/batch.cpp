// Three kinds of thread pass tasks along: readers, the calling thread with the backend, and writers. The
// queues between them are under one mutex, which is never held while pixels are worked on.

#include "batch/batch.h"

#include "base/parallel.h"
#include "batch/batch_journal.h"
#include "batch/batch_tracker.h"
#include "batch/in_place.h"
#include "batch/memory_budget.h"
#include "files/mask_file.h"
#include "files/reading.h"
#include "image/memory_check.h"
#include "platform/available_memory.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <thread>

namespace satin {
namespace {

namespace fs = std::filesystem;
using Outcome = ItemResult::Outcome;

/// The shares of an item's progress at which reading and rendering end.
constexpr double readShare = 0.25;
constexpr double renderShare = 0.7;
/// An image holds a file descriptor, so even tiny ones are counted as this large.
constexpr std::uint64_t leastCharge = 16 << 20;

/// An item on its way from thread to thread.
struct Task {
    ItemResult result;
    /// For the source and the result, a half each.
    MemoryBudget::Share memory;
    std::uint64_t encoderBytes = 0;
    std::optional<Export> work;
    /// For a result that takes its source's place.
    std::optional<InPlaceEdits::Replacement> replacement;
};

/// The exception being handled, as an `Error`.
Error currentError()
{
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return {Error::Kind::Memory, Message("batch-memory", "there is not enough memory")};
    } catch (const std::exception& error) {
        return {Error::Kind::File, Message::verbatim(error.what())};
    }
}

/// The same, with the input's name unless it is about a device or names a file already.
Error currentErrorAbout(const fs::path& input)
{
    Error error = currentError();
    const std::string name = inputName(input);
    const bool namesFile = error.kind() == Error::Kind::File && !error.message().code.empty();
    const bool namesInput = std::ranges::count(error.message().arguments, Message::verbatim(name)) > 0;
    if (namesFile || namesInput || error.kind() == Error::Kind::Device)
        return error;
    return {error.kind(), about(name, error.message()), error.details()};
}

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
        edit.layers, [](const Layer& layer) { return layer.mask.exists() || layer.awaitsSkin(); });
    return static_cast<std::uint64_t>(count * size.area()) * Mask::format.bytesPerPixel();
}

class BatchRunner {
public:
    BatchRunner(const std::vector<BatchItem>& items, BatchOptions options, BatchTracker& tracker)
        : m_items(items), m_options(std::move(options)), m_tracker(tracker)
    {
    }

    void cancel() { m_stop.request_stop(); }
    const BatchJournal& journal() const { return m_journal; }

    /// Gives the error that stopped it, if one did.
    std::optional<Error> run(const BackendSource& backend)
    {
        // A codec keeps about one core busy, and a GPU can outrun several.
        const int count = std::min(std::clamp(coreCount() * 2 / 3, 1, 16), static_cast<int>(m_items.size()));
        m_readers = count;
        std::vector<std::jthread> threads;
        try {
            for (int index = 0; index < count; ++index) {
                threads.emplace_back([this] { readAll(); });
                threads.emplace_back([this] { writeAll(); });
            }
            readSharedMasks();
            while (auto task = take(m_decoded, [this] { return m_readers == 0; }))
                render(backend, std::move(*task));
        } catch (...) {
            giveUp(currentError());
        }
        change([this] { m_rendering = false; });
        threads.clear();
        return m_error;
    }

private:
    /// Stops the whole batch. The first error is the one to tell.
    void giveUp(const Error& error)
    {
        change([&] { m_error = m_error.value_or(error); });
        cancel();
    }

    template <typename Change>
    void change(const Change& apply)
    {
        const std::scoped_lock lock(m_mutex);
        apply();
        m_changed.notify_all();
    }

    /// The next task of a queue; nothing when cancelled, or when the queue is empty and `isLast`.
    template <typename Predicate>
    std::optional<Task> take(std::deque<Task>& queue, const Predicate& isLast)
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, m_stop.get_token(), [&] { return !queue.empty() || isLast(); });
        if (queue.empty() || m_stop.stop_requested())
            return std::nullopt;
        Task task = std::move(queue.front());
        queue.pop_front();
        return task;
    }

    /// The calling thread has nothing to render yet, so it does this while the first picture that they fit is
    /// decoded.
    void readSharedMasks()
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, m_stop.get_token(), [this] { return m_maskSize || m_readers == 0; });
        const std::optional<Size> size = m_maskSize;
        lock.unlock();
        if (size)
            change([this, edit = m_sharedMasks.readFor(*size)] { m_sharedEdit = edit; });
    }

    /// The edit for every picture, once its masks have been read; nothing when cancelled.
    std::optional<Edit> awaitSharedEdit()
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, m_stop.get_token(), [this] { return m_sharedEdit.has_value(); });
        return m_sharedEdit;
    }

    Control controlFor(const Task& task, double from, double to)
    {
        return {m_stop.get_token(), [=, this, index = task.result.index](double share) {
                    m_tracker.advance(index, from + (to - from) * share);
                }};
    }

    /// Runs one step of a task. Gives whether the task goes on; if not, it has been accounted for.
    template <typename Step>
    bool attempt(Task& task, const Step& step)
    {
        bool settled = false;
        try {
            if (step())
                return true;
            settled = task.result.outcome != Outcome::Failed;
        } catch (...) {
            const Error& error = task.result.error.emplace(currentErrorAbout(task.result.item.input));
            settled = error.kind() != Error::Kind::Device && !isAboutFullDisk(error);
            if (!settled)
                giveUp(error);
        }
        task.work.reset();
        task.replacement.reset();
        task.memory = {};
        if (settled)
            m_tracker.finish(std::move(task.result));
        return false;
    }

    void readAll()
    {
        for (std::size_t index = m_next++; index < m_items.size() && !m_stop.stop_requested();
             index = m_next++) {
            Task task{.result = {.index = index, .item = m_items[index]}};
            if (attempt(task, [&] { return read(task); }))
                change([&] { m_decoded.push_back(std::move(task)); });
        }
        change([this] { --m_readers; });
    }

    bool replaces(const ItemResult& result) const
    {
        return result.item.replaces || m_journal.stateOf(result.index) == BatchJournal::State::Waiting;
    }

    bool skipsExisting(const ItemResult& result) const { return m_options.skipExisting && !replaces(result); }

    /// Gives true, with the outcome set, for an item that needs no work.
    bool passOver(ItemResult& result) const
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
            result.outcome = Outcome::Unedited;
        } else if (isDone || (skipsExisting(result) && isNameTaken(item.output))) {
            result.outcome = Outcome::Skipped;
        }
        return result.outcome != Outcome::Failed;
    }

    ExportFiles filesFor(const ItemResult& result) const
    {
        const BatchItem& item = result.item;
        ExportFiles files{item.output, m_options.write, item.detail, {}, item.makesFolders, m_options.web};
        files.mask = item.mask;
        files.resultNamer = [this, &item = m_items[result.index]](const std::string& name) {
            const fs::path other = (item.input.parent_path() / name).lexically_normal();
            const auto found = std::ranges::find(
                m_items, other, [](const BatchItem& entry) { return entry.input.lexically_normal(); });
            return found != m_items.end()
                       ? found->output.lexically_proximate(item.output.parent_path()).string()
                       : namerLike(item.input, item.output)(name);
        };
        files.options.overwrite = files.options.overwrite || replaces(result);
        if (m_options.keepsDates && item.input != "-")
            files.datesFrom = item.input;
        return files;
    }

    Edit withOverrides(Edit edit) const
    {
        edit.precision = m_options.precision.value_or(edit.precision);
        edit.border = m_options.border.value_or(edit.border);
        edit.development.exposure = m_options.exposure.value_or(edit.development.exposure);
        edit.interpretation = edit.interpretation.overriddenBy(m_options.interpretation);
        return edit;
    }

    bool read(Task& task)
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
                task.result.outcome = Outcome::Unedited;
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
        if (!edit) {
            m_sharedMasks.checkFit(info.size);
            change([&] { m_maskSize = m_maskSize.value_or(info.size); });
        }
        const ExportMemory memory(info.size, info.pixelFormat, planned, files);
        if (!reserve(task, info, memory, edit ? maskBytes(*edit, info.size) : 0))
            return false;
        m_tracker.expect(info.size.area() * info.pageCount * typicalCostOf(planned, info.pixelFormat));

        const double decodeShare = readShare * info.decodingShare();
        auto picture = reader->decode(controlFor(task, 0, decodeShare));
        if (picture && !edit)
            edit = awaitSharedEdit();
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
        task.result.size = info.size;
        task.result.faceCount = task.work->faceCount();
        task.result.edit = withMasksOnlyNamed(task.work->editAsUsed());
        task.result.requested = withMasksOnlyNamed(*edit);
        return true;
    }

    /// Gives false, with the item skipped, if `step` fails because another process that works through the
    /// same list has got there first.
    template <typename Step>
    bool unlessTaken(Task& task, const Step& step) const
    {
        try {
            step();
            return true;
        } catch (const Error&) {
            if (!skipsExisting(task.result) || !isNameTaken(task.result.item.output))
                throw;
            task.result.outcome = Outcome::Skipped;
            return false;
        }
    }

    bool reserve(Task& task, const PictureInfo& info, const ExportMemory& memory, std::uint64_t ownMaskBytes)
    {
        const std::uint64_t alone =
            info.pixelBytes() + std::max(info.decoderBytes, memory.total() + 2 * info.sampleBytes);
        checkMemory(info.size, alone, m_availableBytes);
        task.encoderBytes = memory.encoding;

        const std::uint64_t bytes =
            std::max(2 * (memory.result + ownMaskBytes + info.sampleBytes), leastCharge);
        // One picture is rendered at a time, so its spare images come off the budget once.
        const std::uint64_t budget =
            m_options.memoryBudget - std::min(memory.rendering, m_options.memoryBudget);
        // However large the images, there is room to write one while the next is read and rendered, if the
        // machine has it. Half of what it has left goes unused, as the next picture may need more than this
        // one.
        const std::uint64_t limit =
            std::min(std::max(budget, bytes + bytes / 2), bytes + (m_availableBytes - alone) / 2);
        auto share = m_pixelMemory.take(bytes, limit, m_stop.get_token());
        if (share)
            task.memory = std::move(*share);
        return share.has_value();
    }

    void render(const BackendSource& source, Task task)
    {
        Backend& backend = source();
        const bool goesOn = attempt(task, [&] {
            ItemResult& result = task.result;
            result.report = task.work->render(backend, controlFor(task, readShare, renderShare));
            result.device = backend.device();
            if (result.item.detail.empty())
                task.memory.halve();
            return result.report.finished;
        });
        if (goesOn)
            change([&] { m_rendered.push_back(std::move(task)); });
    }

    void writeAll()
    {
        while (auto task = take(m_rendered, [this] { return !m_rendering; })) {
            attempt(*task, [&] {
                write(*task);
                return false;
            });
        }
    }

    void write(Task& task)
    {
        ExportFiles& files = task.work->files();
        const auto share = m_encoderMemory.take(
            task.encoderBytes, std::min(m_options.memoryBudget, m_availableBytes / 4), m_stop.get_token());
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
        task.result.outcome = Outcome::Done;
    }

    const std::vector<BatchItem>& m_items;
    const BatchOptions m_options;
    BatchTracker& m_tracker;
    NamedMasks m_sharedMasks{m_options.edit};
    EditStore m_store{m_options.dataFolder};
    InPlaceEdits m_inPlace{m_store};
    const BatchJournal m_journal{m_items, m_options, m_store};
    std::stop_source m_stop;
    std::atomic<std::size_t> m_next = 0;
    const std::uint64_t m_availableBytes = platform::availableMemoryBytes();
    MemoryBudget m_pixelMemory;
    MemoryBudget m_encoderMemory;

    std::mutex m_recipeMutex;
    bool m_needsRecipe = !m_options.recipe.empty();

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::optional<Error> m_error;
    std::optional<Size> m_maskSize;
    std::optional<Edit> m_sharedEdit;
    std::deque<Task> m_decoded;
    std::deque<Task> m_rendered;
    int m_readers = 0;
    bool m_rendering = true;
};

} // namespace

BatchSummary runBatch(const BackendSource& backend, const std::vector<BatchItem>& items, BatchOptions options,
                      const BatchObserver& observer, const std::stop_token& stop)
{
    BatchTracker tracker(items, observer);
    std::optional<Error> error;
    try {
        options.edit.validate();
        options.write.overwrite = options.write.overwrite && !options.skipExisting;
        BatchRunner runner(items, std::move(options), tracker);
        const std::stop_callback forward(stop, [&] { runner.cancel(); });
        error = runner.run(backend);
        if (tracker.hasSucceeded())
            runner.journal().forget();
    } catch (const Error& failure) {
        error = failure;
    }
    BatchSummary summary = tracker.close();
    summary.error = error;
    summary.cancelled = stop.stop_requested() && summary.left > 0;
    return summary;
}

} // namespace satin

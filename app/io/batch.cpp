// Three stages pass tasks along: readers, the calling thread with the backend, and writers. The queues
// between them are under one mutex, which is never held while pixels are worked on.

#include "io/batch.h"

#include "base/parallel.h"
#include "io/batch_tracker.h"
#include "io/memory_budget.h"
#include "io/reading.h"
#include "io/recipe.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <set>
#include <thread>

namespace satin::io {
namespace {

namespace fs = std::filesystem;
using Outcome = ItemResult::Outcome;

/// The shares of an item's progress at which reading and rendering end.
constexpr double readShare = 0.25;
constexpr double renderShare = 0.7;
/// An image holds a file descriptor, so even tiny ones are counted as this large.
constexpr std::uint64_t leastCharge = 16 << 20;

/// An item on its way through the stages.
struct Task {
    ItemResult result;
    /// For the source and the result, a half each.
    MemoryBudget::Share memory;
    std::optional<Export> work;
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

/// Whatever is wrong with a sidecar is a fault of that file, and not of the command. So these throw File
/// errors.
Edit readSidecar(const fs::path& picture)
{
    try {
        return readRecipeAlone(sidecarOf(picture));
    } catch (const Error& error) {
        throw Error(Error::Kind::File, error.message());
    }
}

Edit withSidecarMasks(const Edit& named, const fs::path& picture, Size size)
{
    try {
        Edit edit = withMasksRead(named);
        checkMaskSizes(edit, size);
        return edit;
    } catch (const Error& error) {
        throw Error(Error::Kind::File, about(sidecarOf(picture).string(), error.message()));
    }
}

/// A result may be kept long after its picture, and must not keep the masks' pixels with it.
Edit withMasksOnlyNamed(Edit edit)
{
    for (Layer& layer : edit.layers)
        layer.mask = namedMask(layer.mask.file());
    return edit;
}

/// The images that `render` may need beside the source and the result: one between layers, and one between
/// the steps of a layer.
int spareImagesFor(const Edit& edit)
{
    const auto hasSteps = [](const Layer& layer) {
        return layer.isActive() && stepsOf(layer.operation).size() > 1;
    };
    return (std::ranges::count_if(edit.layers, &Layer::isActive) > 1 ? 1 : 0) +
           (std::ranges::any_of(edit.layers, hasSteps) ? 1 : 0);
}

std::size_t maskFileCount(const Edit& edit)
{
    std::set<fs::path> files;
    for (const Layer& layer : edit.layers) {
        if (!layer.mask.file().empty())
            files.insert(layer.mask.file());
    }
    return files.size();
}

class Pipeline {
public:
    Pipeline(const std::vector<BatchItem>& items, BatchOptions options, BatchTracker& tracker)
        : m_items(items), m_options(std::move(options)), m_tracker(tracker)
    {
    }

    void cancel() { m_stop.request_stop(); }

    /// Gives the error that stopped it, if one did.
    std::optional<Error> run(const BackendSource& backend)
    {
        // A codec keeps about one core busy, and a GPU can outrun several.
        const int count = std::min(std::clamp(coreCount() / 3, 1, 8), static_cast<int>(m_items.size()));
        m_readers = count;
        std::vector<std::jthread> threads;
        std::optional<Error> error;
        try {
            for (int index = 0; index < count; ++index) {
                threads.emplace_back([this] { readAll(); });
                threads.emplace_back([this] { writeAll(); });
            }
            // This thread has nothing to render yet, so it reads the masks while the first picture is
            // decoded.
            Edit edit = withMasksRead(m_options.edit);
            change([&] { m_sharedEdit = std::move(edit); });
            while (auto task = take(m_decoded, [this] { return m_readers == 0; }))
                render(backend, std::move(*task));
        } catch (...) {
            error = currentError();
            cancel();
        }
        change([this] { m_rendering = false; });
        return error;
    }

private:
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

    /// Runs one stage of a task. Gives whether the task goes on; if not, it has been accounted for.
    template <typename Stage>
    bool attempt(Task& task, const Stage& stage)
    {
        bool settled = false;
        try {
            if (stage())
                return true;
            settled = task.result.outcome != Outcome::Failed;
        } catch (...) {
            task.result.error = currentErrorAbout(task.result.item.input);
            if (task.result.error->kind() == Error::Kind::Device)
                throw;
            settled = true;
        }
        task.work.reset();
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

    /// The outcome of an item that needs no work.
    std::optional<Outcome> reasonToPassOver(const BatchItem& item) const
    {
        if (std::error_code ignored; m_options.usesSidecars && !isNameTaken(sidecarOf(item.input))) {
            // A picture that is not there is a failure, which opening it puts into words.
            if (!fs::exists(item.input, ignored) || fs::is_directory(item.input, ignored))
                probePicture(item.input);
            return Outcome::Unedited;
        }
        if (m_options.skipExisting && isNameTaken(item.output))
            return Outcome::Skipped;
        return std::nullopt;
    }

    bool read(Task& task)
    {
        const BatchItem& item = task.result.item;
        if (const auto outcome = reasonToPassOver(item)) {
            task.result.outcome = *outcome;
            return false;
        }
        ExportFiles files{item.output, m_options.write, item.detail, {}, item.makesFolders};
        if (!unlessTaken(task, [&] { files.check(); }))
            return false;
        Edit named = m_options.usesSidecars ? readSidecar(item.input) : m_options.edit;
        named.precision = m_options.precision.value_or(named.precision);

        PictureReader reader(item.input);
        const PictureInfo info = reader.info();
        files.options.format = item.format.value_or(nearestWritable(info.format));
        checkFormatHolds(item.output, *files.options.format, info.size);
        if (!reserve(task, info, named))
            return false;

        auto picture = reader.read(controlFor(task, 0, readShare));
        if (!picture)
            return false;
        std::optional<Edit> edit =
            m_options.usesSidecars ? withSidecarMasks(named, item.input, info.size) : awaitSharedEdit();
        if (!edit)
            return false;
        edit->precision = named.precision;
        task.work.emplace(std::make_shared<const Image>(std::move(picture->image)),
                          std::move(picture->metadata), *edit, files, picture->quantisation);
        task.result.notes = std::move(picture->notes);
        task.result.size = info.size;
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
            if (!m_options.skipExisting || !isNameTaken(task.result.item.output))
                throw;
            task.result.outcome = Outcome::Skipped;
            return false;
        }
    }

    bool reserve(Task& task, const PictureInfo& info, const Edit& edit)
    {
        const auto pixels = static_cast<std::uint64_t>(info.size.area());
        // At a precision of 16, the result and every picture on the way to it may have 16 bits.
        const bool widens = workingFormat(edit, info.pixelFormat) != info.pixelFormat;
        const std::uint64_t image = pixels * info.pixelFormat.bytesPerPixel() * (widens ? 2 : 1);
        const std::uint64_t masks =
            m_options.usesSidecars ? pixels * Mask::format.bytesPerPixel() * maskFileCount(edit) : 0;
        const std::uint64_t bytes = std::max(2 * (image + masks), leastCharge);
        // One picture is rendered at a time, so its spare images come off the budget once.
        const std::uint64_t spare =
            std::min((spareImagesFor(edit) + (widens ? 1 : 0)) * image, m_options.memoryBudget);
        // However large the images, there is room to write one while the next is read and rendered.
        auto share = m_pixelMemory.take(bytes, std::max(m_options.memoryBudget - spare, bytes + bytes / 2),
                                        m_stop.get_token());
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
        const auto share =
            m_encoderMemory.take(encoderMemory(files.options.format.value(), task.result.size, files.options),
                                 m_options.memoryBudget, m_stop.get_token());
        if (!share)
            return;

        // Writers take turns until one of them has committed the recipe.
        std::unique_lock turn(m_recipeMutex);
        if (m_needsRecipe && !(m_options.skipExisting && isNameTaken(m_options.recipe)))
            files.recipe = m_options.recipe;
        else
            turn.unlock();

        std::optional<Notes> notes;
        if (!unlessTaken(task, [&] { notes = task.work->write(controlFor(task, renderShare, 1)); }) || !notes)
            return;
        if (turn.owns_lock())
            m_needsRecipe = false;
        task.result.notes.insert(task.result.notes.end(), notes->begin(), notes->end());
        task.result.outcome = Outcome::Done;
    }

    const std::vector<BatchItem>& m_items;
    const BatchOptions m_options;
    BatchTracker& m_tracker;
    std::stop_source m_stop;
    std::atomic<std::size_t> m_next = 0;
    MemoryBudget m_pixelMemory;
    MemoryBudget m_encoderMemory;

    std::mutex m_recipeMutex;
    bool m_needsRecipe = !m_options.recipe.empty();

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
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
        Pipeline pipeline(items, std::move(options), tracker);
        const std::stop_callback forward(stop, [&] { pipeline.cancel(); });
        error = pipeline.run(backend);
    } catch (const Error& failure) {
        error = failure;
    }
    BatchSummary summary = tracker.close();
    summary.error = error;
    summary.cancelled = stop.stop_requested() && summary.left > 0;
    return summary;
}

} // namespace satin::io

// Three stages pass jobs along: readers, the calling thread with the backend, and writers. The queues between
// them are under one mutex, which is never held while pixels are worked on.

#include "io/batch.h"

#include "base/parallel.h"
#include "filter/blend.h"
#include "io/batch_tracker.h"
#include "io/layers.h"
#include "io/memory_budget.h"
#include "io/output_file.h"
#include "io/reading.h"
#include "surface_blur/auto_threshold.h"

#include <condition_variable>
#include <deque>
#include <thread>

namespace satin::io {
namespace {

/// The shares of an item's progress at which reading and filtering end.
constexpr double readShare = 0.25;
constexpr double filterShare = 0.7;
/// An image holds a file descriptor, so even tiny ones are counted as this large.
constexpr std::uint64_t leastCharge = 16 << 20;

struct Job {
    ItemResult result;
    FileFormat format = FileFormat::Png;
    Metadata metadata;
    /// For the two images, a half each.
    MemoryBudget::Share memory;
    std::optional<Image> source;
    std::optional<Image> target;
};

/// The exception being handled, as an `Error` that names the file.
Error currentError(const std::string& name)
{
    try {
        throw;
    } catch (const Error& error) {
        if (error.kind() == Error::Kind::File || error.kind() == Error::Kind::Device ||
            std::string_view(error.what()).starts_with(name))
            return error;
        return {error.kind(), name + ": " + error.what(), error.details()};
    } catch (const std::bad_alloc&) {
        return {Error::Kind::Memory, name + ": there is not enough memory"};
    } catch (const std::exception& error) {
        return {Error::Kind::File, name + ": " + error.what()};
    }
}

class Pipeline {
public:
    Pipeline(const std::vector<BatchItem>& items, const BatchOptions& options, const Image* mask,
             BatchTracker& tracker)
        : m_items(items), m_options(options), m_mask(mask), m_tracker(tracker)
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
            while (auto job = take(m_decoded, [this] { return m_readers == 0; }))
                filter(backend, std::move(*job));
        } catch (...) {
            error = currentError("the batch");
            cancel();
        }
        change([this] { m_filtering = false; });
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

    /// The next job of a queue; nothing when cancelled, or when the queue is empty and `isLast`.
    template <typename Predicate>
    std::optional<Job> take(std::deque<Job>& queue, const Predicate& isLast)
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, m_stop.get_token(), [&] { return !queue.empty() || isLast(); });
        if (queue.empty() || m_stop.stop_requested())
            return std::nullopt;
        Job job = std::move(queue.front());
        queue.pop_front();
        return job;
    }

    Control controlFor(const Job& job, double from, double to)
    {
        return {m_stop.get_token(), [=, this, index = job.result.index](double share) {
                    m_tracker.advance(index, from + (to - from) * share);
                }};
    }

    /// Runs one stage of a job. Gives whether the job goes on; if not, it has been accounted for.
    template <typename Stage>
    bool attempt(Job& job, const Stage& stage)
    {
        bool settled = false;
        try {
            if (stage())
                return true;
            settled = job.result.outcome != ItemResult::Outcome::Failed;
        } catch (...) {
            job.result.error = currentError(inputName(job.result.item.input));
            if (job.result.error->kind() == Error::Kind::Device)
                throw;
            settled = true;
        }
        job.source.reset();
        job.target.reset();
        job.memory = {};
        if (settled)
            m_tracker.finish(std::move(job.result));
        return false;
    }

    void readAll()
    {
        for (std::size_t index = m_next++; index < m_items.size() && !m_stop.stop_requested();
             index = m_next++) {
            Job job{
                .result = {.index = index, .item = m_items[index], .settings = m_options.recipe.settings}};
            if (attempt(job, [&] { return read(job); }))
                change([&] { m_decoded.push_back(std::move(job)); });
        }
        change([this] { --m_readers; });
    }

    /// Gives false for an item to skip, and throws for one whose files are in the way.
    bool namesAreFree(const BatchItem& item) const
    {
        if (m_options.write.overwrite && !m_options.skipExisting)
            return true;
        if (m_options.skipExisting && isNameTaken(item.output))
            return false;
        for (const auto& path : {item.output, item.detail}) {
            if (isNameTaken(path))
                refuseTakenName(path, m_options.adviceWhenTaken);
        }
        return true;
    }

    bool read(Job& job)
    {
        const BatchItem& item = job.result.item;
        if (!namesAreFree(item)) {
            job.result.outcome = ItemResult::Outcome::Skipped;
            return false;
        }
        PictureReader reader(item.input);
        checkWritable(item.output, item.makesFolders);
        if (!item.detail.empty())
            checkWritable(item.detail, item.makesFolders);
        const PictureInfo info = reader.info();
        job.format = item.format.value_or(nearestWritable(info.format));
        checkFormatHolds(item.output, job.format, info.size);
        if (m_mask != nullptr)
            checkMask(m_mask->view(), info.size);
        if (!reserve(job, info))
            return false;

        auto picture = reader.read(controlFor(job, 0, readShare));
        if (!picture)
            return false;
        job.source = std::move(picture->image);
        job.metadata = std::move(picture->metadata);
        job.result.notes = std::move(picture->notes);
        job.result.size = info.size;
        if (BlurSettings& blur = job.result.settings.blur; m_options.recipe.autoThreshold)
            blur.thresholdTenths = suggestThreshold(job.source->view(), blur.radius);
        return true;
    }

    bool reserve(Job& job, const PictureInfo& info)
    {
        const std::uint64_t bytes = std::max(
            2 * static_cast<std::uint64_t>(info.size.area()) * info.pixelFormat.bytesPerPixel(), leastCharge);
        // However large the images, there is room to write one while the next is read and filtered.
        auto share = m_pixelMemory.take(bytes, std::max(m_options.memoryBudget, bytes + bytes / 2),
                                        m_stop.get_token());
        if (share)
            job.memory = std::move(*share);
        return share.has_value();
    }

    void filter(const BackendSource& source, Job job)
    {
        Backend& backend = source();
        const bool goesOn = attempt(job, [&] {
            const Image& image = *job.source;
            ItemResult& result = job.result;
            job.target.emplace(image.size(), image.format());
            result.report = render(backend, image, result.settings, m_mask, *job.target,
                                   controlFor(job, readShare, filterShare));
            result.device = backend.device();
            if (result.item.detail.empty()) {
                job.source.reset();
                job.memory.halve();
            }
            return result.report.finished;
        });
        if (goesOn)
            change([&] { m_filtered.push_back(std::move(job)); });
    }

    void writeAll()
    {
        while (auto job = take(m_filtered, [this] { return !m_filtering; })) {
            attempt(*job, [&] {
                if (write(*job))
                    job->result.outcome = ItemResult::Outcome::Done;
                return false;
            });
        }
    }

    bool write(Job& job)
    {
        const BatchItem& item = job.result.item;
        WriteOptions options = m_options.write;
        options.format = job.format;
        const auto share = m_encoderMemory.take(encoderMemory(job.format, job.result.size, options),
                                                m_options.memoryBudget, m_stop.get_token());
        if (!share)
            return false;

        if (item.makesFolders)
            makeFolders(item.output.parent_path());
        // The result comes last, as it is the sign that the item is done.
        const Metadata bare{.profile = job.metadata.profile};
        if (!item.detail.empty() &&
            !writeDetail(item.detail, job.source->view(), job.target->view(),
                         options.strip ? bare : job.metadata, options.overwrite, {m_stop.get_token()}))
            return false;
        if (!item.detail.empty() && isLossy(job.format, options))
            job.result.notes.push_back(
                Message("detail-of-lossy-result",
                        "%1 changes the result, so the detail layer will not restore the original "
                        "exactly; use PNG or TIFF",
                        traitsOf(job.format).name));
        std::optional<Notes> notes;
        const bool isDetailNew = !item.detail.empty() && !options.overwrite;
        try {
            notes = writePicture(item.output, job.target->view(), job.metadata, options,
                                 controlFor(job, filterShare, 1));
        } catch (const Error&) {
            if (isDetailNew)
                unlink(item.detail.c_str());
            // Another process, working through the same list, got there first.
            if (!m_options.skipExisting || !isNameTaken(item.output))
                throw;
            job.result.outcome = ItemResult::Outcome::Skipped;
            return false;
        }
        if (notes)
            job.result.notes.insert(job.result.notes.end(), notes->begin(), notes->end());
        else if (isDetailNew)
            unlink(item.detail.c_str());
        return notes.has_value();
    }

    const std::vector<BatchItem>& m_items;
    const BatchOptions& m_options;
    const Image* m_mask;
    BatchTracker& m_tracker;
    std::stop_source m_stop;
    std::atomic<std::size_t> m_next = 0;
    MemoryBudget m_pixelMemory;
    MemoryBudget m_encoderMemory;

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::deque<Job> m_decoded;
    std::deque<Job> m_filtered;
    int m_readers = 0;
    bool m_filtering = true;
};

} // namespace

BatchSummary runBatch(const BackendSource& backend, const std::vector<BatchItem>& items,
                      const BatchOptions& options, const BatchObserver& observer, const std::stop_token& stop)
{
    BatchTracker tracker(items, observer);
    std::optional<Error> error;
    try {
        options.recipe.settings.validate();
        std::shared_ptr<const Image> mask = options.mask;
        if (!mask && !options.recipe.mask.empty())
            mask = std::make_shared<const Image>(readMask(options.recipe.mask));
        Pipeline pipeline(items, options, mask.get(), tracker);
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

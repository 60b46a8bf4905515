// Three kinds of thread pass tasks along: readers, the calling thread with the backend, and writers. The
// queues between them are under one mutex, which is never held while pixels are worked on.

#include "batch/batch.h"

#include "base/parallel.h"
#include "batch/batch_steps.h"
#include "files/reading.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <thread>

namespace satin {
namespace {

namespace fs = std::filesystem;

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

class BatchRunner {
public:
    BatchRunner(const std::vector<BatchItem>& items, BatchOptions options, BatchTracker& tracker)
        : m_items(items), m_tracker(tracker), m_sharedEdit(options.edit),
          m_steps(items, std::move(options), m_sharedEdit, tracker, m_stop.get_token())
    {
    }

    void cancel() { m_stop.request_stop(); }
    const BatchJournal& journal() const { return m_steps.journal(); }

    /// Gives the error that stopped it, if one did.
    std::optional<Error> run(const BackendSource& backend)
    {
        if (m_items.empty())
            return std::nullopt;
        // A codec keeps about one core busy, and a GPU can outrun several.
        const int count = std::min(std::clamp(coreCount() * 2 / 3, 1, 16), static_cast<int>(m_items.size()));
        m_readers = count;
        std::vector<std::jthread> threads;
        try {
            for (int index = 0; index < count; ++index) {
                threads.emplace_back([this] { readAll(); });
                threads.emplace_back([this] { writeAll(); });
            }
            // This thread has nothing to render yet.
            m_sharedEdit.readMasks(m_stop.get_token());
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
    std::optional<BatchTask> take(std::deque<BatchTask>& queue, const Predicate& isLast)
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, m_stop.get_token(), [&] { return !queue.empty() || isLast(); });
        if (queue.empty() || m_stop.stop_requested())
            return std::nullopt;
        BatchTask task = std::move(queue.front());
        queue.pop_front();
        return task;
    }

    /// Runs one step of a task. Gives whether the task goes on; if not, it has been accounted for.
    template <typename Step>
    bool attempt(BatchTask& task, const Step& step)
    {
        bool settled = false;
        try {
            if (step())
                return true;
            settled = task.result.outcome != ItemResult::Outcome::Failed;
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
            BatchTask task{.result = {.index = index, .item = m_items[index]}};
            if (attempt(task, [&] { return m_steps.read(task); }))
                change([&] { m_decoded.push_back(std::move(task)); });
        }
        change([this] {
            if (--m_readers == 0)
                m_sharedEdit.close();
        });
    }

    void render(const BackendSource& source, BatchTask task)
    {
        Backend& backend = source();
        if (attempt(task, [&] { return m_steps.render(task, backend); }))
            change([&] { m_rendered.push_back(std::move(task)); });
    }

    void writeAll()
    {
        while (auto task = take(m_rendered, [this] { return !m_rendering; })) {
            attempt(*task, [&] {
                m_steps.write(*task);
                return false;
            });
        }
    }

    const std::vector<BatchItem>& m_items;
    BatchTracker& m_tracker;
    std::stop_source m_stop;
    SharedEdit m_sharedEdit;
    BatchSteps m_steps;
    std::atomic<std::size_t> m_next = 0;

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::optional<Error> m_error;
    std::deque<BatchTask> m_decoded;
    std::deque<BatchTask> m_rendered;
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

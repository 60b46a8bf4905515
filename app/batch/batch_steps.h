#pragma once

#include "batch/batch_journal.h"
#include "batch/batch_tracker.h"
#include "batch/in_place.h"
#include "batch/memory_budget.h"
#include "batch/shared_edit.h"

namespace satin {

/// An item on its way from thread to thread.
struct BatchTask {
    ItemResult result;
    /// For the source and the result, a half each.
    MemoryBudget::Share memory;
    std::uint64_t encoderBytes = 0;
    std::optional<Export> work;
    /// For a result that takes its source's place.
    std::optional<InPlaceEdits::Replacement> replacement;
};

/// What a batch does to each item: read, render and write it, within the memory budget. Each step blocks, and
/// throws if the item fails. Several threads may call at once, each with a task of its own.
class BatchSteps {
public:
    BatchSteps(const std::vector<BatchItem>& items, BatchOptions options, SharedEdit& sharedEdit,
               BatchTracker& tracker, std::stop_token stop);

    /// These give false if the task goes no further: it was cancelled, or its outcome is set.
    bool read(BatchTask& task);
    bool render(BatchTask& task, Backend& backend);
    /// Sets the outcome, unless it is cancelled.
    void write(BatchTask& task);

    const BatchJournal& journal() const { return m_journal; }

private:
    Control controlFor(const BatchTask& task, double from, double to);
    bool replaces(const ItemResult& result) const;
    bool skipsExisting(const ItemResult& result) const;
    /// Gives true, with the outcome set, for an item that needs no work.
    bool passOver(ItemResult& result) const;
    ExportFiles filesFor(const ItemResult& result) const;
    Edit withOverrides(Edit edit) const;
    /// Gives false, with the item skipped, if `step` fails because another process that works through the
    /// same list has got there first.
    template <typename Step>
    bool unlessTaken(BatchTask& task, const Step& step) const;
    bool reserve(BatchTask& task, const PictureInfo& info, const ExportMemory& memory,
                 std::uint64_t ownMaskBytes);

    const std::vector<BatchItem>& m_items;
    const BatchOptions m_options;
    SharedEdit& m_sharedEdit;
    BatchTracker& m_tracker;
    const std::stop_token m_stop;
    EditStore m_store{m_options.dataFolder};
    InPlaceEdits m_inPlace{m_store};
    const BatchJournal m_journal{m_items, m_options, m_store};
    const std::uint64_t m_availableBytes;
    MemoryBudget m_pixelMemory;
    MemoryBudget m_encoderMemory;

    std::mutex m_recipeMutex;
    bool m_needsRecipe = !m_options.recipe.empty();
};

} // namespace satin

#pragma once

// Exporting files, one or a thousand: decoding, rendering and encoding overlap within a memory budget.

#include "base/parallel.h"
#include "io/batch_plan.h"
#include "io/edit_store.h"
#include "io/export.h"

namespace satin::io {

struct BatchOptions {
    /// For every picture. Masks that are only named are read once, before the first.
    Edit edit;
    /// Gives each picture the edit in its sidecar instead. One without a sidecar is passed over as unedited.
    bool usesSidecars = false;
    EditStore store;
    /// These take the place of each edit's own.
    std::optional<Precision> precision;
    std::optional<Border> border;
    std::optional<int> exposure;
    /// The values that count as black and white, in every picture.
    std::optional<ValueRange> range;
    /// Each item's format takes the place of the one here.
    WriteOptions write;
    WebOptions web;
    /// Gives each result the dates of its input.
    bool keepsDates = false;
    /// Passes over an item whose result exists. With neither this nor `write.overwrite`, such an item fails.
    bool skipExisting = false;
    /// Where to save the edit as a recipe, or empty. It is committed together with the first result, and
    /// replaces an older file unless `skipExisting` is set.
    std::filesystem::path recipe;
    /// A file waits while it would take the pixels in flight past this many bytes, and past three times its
    /// own. The spare images that layers and passes need count towards the first limit. Encoders that need
    /// much memory beside the pixels share as many bytes again, or else take turns. Where less memory is
    /// available, files wait sooner, and one that cannot fit by itself fails before it is decoded. The
    /// default lets every core have a photograph to decode or encode.
    std::uint64_t memoryBudget = std::uint64_t{1 << 20} * std::max(400, 128 * coreCount());
};

struct ItemResult {
    enum class Outcome { Done, Skipped, Unedited, Failed };

    /// The item's place in the plan.
    std::size_t index = 0;
    BatchItem item;
    Outcome outcome = Outcome::Failed;
    /// Set when it failed. The message names the file.
    std::optional<Error> error;
    Notes notes;

    // The rest is set when it is done.

    Size size;
    /// Absent if no layer had to look for any.
    std::optional<int> faceCount;
    /// As used, so with the values that were measured. Its masks are only named.
    Edit edit;
    /// The same as it was asked for, with every `auto`.
    Edit requested;
    DeviceInfo device;
    RenderReport report;
};

struct BatchProgress {
    /// Items that have an outcome.
    std::size_t finished = 0;
    std::size_t total = 0;
    /// From 0 to 1.
    double share = 0;
    /// Absent until there is enough to go by.
    std::optional<std::chrono::seconds> timeLeft;
    /// The first input that is not finished.
    std::filesystem::path current;
};

/// The calls come from the batch's threads, one at a time. Any may be empty, and none may throw.
struct BatchObserver {
    /// Once an item, in the plan's order; not for an item that a cancel or `BatchSummary::error` cut off.
    std::function<void(const ItemResult&)> finished;
    /// At most about ten times a second, and after each item.
    std::function<void(const BatchProgress&)> progress;
    /// Before each picture is decoded: its pixels, times their `Cost::typical`, times the number of items.
    std::function<void(std::int64_t work)> expects;
};

struct BatchSummary {
    std::size_t done = 0;
    std::size_t skipped = 0;
    std::size_t unedited = 0;
    std::size_t failed = 0;
    /// Items cut off by a cancel or by `error`.
    std::size_t left = 0;
    bool cancelled = false;
    /// What stopped the whole batch: a failed device, a full disk, or a mask that cannot be read.
    std::optional<Error> error;
    Milliseconds elapsed{};

    std::size_t finished() const { return done + skipped + unedited + failed; }
};

/// Gives the backend, and may block while a device opens: the first file is decoded meanwhile.
using BackendSource = std::function<Backend&()>;

/// Blocks the calling thread, which is the only one to use the backend. One bad file does not stop the rest.
BatchSummary runBatch(const BackendSource& backend, const std::vector<BatchItem>& items, BatchOptions options,
                      const BatchObserver& observer = {}, const std::stop_token& stop = {});

} // namespace satin::io

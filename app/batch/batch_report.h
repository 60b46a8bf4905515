#pragma once

// What a batch tells its caller.

#include "base/error.h"
#include "batch/batch_plan.h"
#include "render/render.h"

namespace satin {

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

} // namespace satin

#pragma once

// Exporting files, one or a thousand: decoding, rendering and encoding overlap within a memory budget.

#include "base/parallel.h"
#include "batch/batch_report.h"
#include "export/export.h"
#include "sidecars/edit_store.h"

namespace satin {

struct BatchOptions {
    /// For every picture. Masks that are only named are read once, before the first.
    Edit edit;
    /// Gives each picture the edit in its sidecar instead. One without a sidecar is passed over as unedited.
    bool usesSidecars = false;
    DataFolder dataFolder;
    /// These take the place of each edit's own.
    std::optional<Precision> precision;
    std::optional<Border> border;
    std::optional<int> exposure;
    std::optional<WhiteBalance> whiteBalance;
    Interpretation interpretation;
    /// Each item's format takes the place of the one here.
    WriteOptions write;
    WebOptions web;
    /// Gives each result the dates of its input.
    bool keepsDates = false;
    /// Passes over an item whose result exists. With neither this nor `write.overwrite`, such an item fails.
    bool skipExisting = false;
    /// With `write.overwrite`, it keeps a journal until it is finished. With that or `skipExisting`, it
    /// finishes a batch of the same settings that did not, and skips what that one had done.
    bool resumes = false;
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

/// Gives the backend, and may block while a device opens: the first file is decoded meanwhile.
using BackendSource = std::function<Backend&()>;

/// Blocks the calling thread, which is the only one to use the backend. One bad file does not stop the rest.
BatchSummary runBatch(const BackendSource& backend, const std::vector<BatchItem>& items, BatchOptions options,
                      const BatchObserver& observer = {}, const std::stop_token& stop = {});

} // namespace satin

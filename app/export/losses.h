#pragma once

// The one place that decides what a result loses. The notes, the export dialog and the refusal to replace an
// original all come from here. Any thread may call.

#include "export/export_files.h"
#include "files/reading.h"

namespace satin {

/// What a source's file holds beyond its pixels and metadata.
struct SourceExtras {
    /// `Picture::samples`.
    std::shared_ptr<const MappedSamples> samples;
    /// For a file with several pages: where they come from, and which of them the source is.
    std::shared_ptr<PictureReader> stack;
    int page = 0;
};

/// Whether the source is a stack, and the result gets all its pages.
bool holdsEveryPage(const SourceExtras& extras, const ExportFiles& files);

/// What the result's file gets.
enum class Numbers {
    /// The pixels as they were filtered.
    Pixels,
    /// The source's own, changed.
    Samples,
    /// The same as an image, for a format that holds only those.
    SamplesAsPixels,
};
Numbers numbersFor(const SourceExtras& extras, const Metadata& metadata, const ExportFiles& files);

/// What is lost before the writer gets a page: in reading, in the output stage if that has run, and of the
/// extras.
Losses lossesBeforeWriting(const SourceExtras& extras, const Metadata& metadata, const ExportFiles& files);
/// All of it, without doing the work, but for the little that only an encoder finds.
Losses foreseeLosses(const View& source, const SourceExtras& extras, Metadata metadata,
                     const ExportFiles& files);

/// Those that no option asked for. An original is never replaced while there is any.
Losses unaskedAmong(Losses losses, const ExportFiles& files);
/// Throws a File error that names them, if the result is to replace its source.
void checkNothingIsLost(const Losses& losses, const ExportFiles& files);

} // namespace satin

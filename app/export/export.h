#pragma once

// The one way from a picture and its edit to files, for the command line and the window alike: render, stage
// every file, then commit them together. These block; one thread at a time may use an export.

#include "files/reading.h"
#include "files/writing.h"
#include "output/web_options.h"
#include "stages/stages.h"

namespace satin {

/// The files of one export. The path `-` is standard output.
struct ExportFiles {
    std::filesystem::path result;
    /// For the result. `strip` and `overwrite` hold for the detail layer too.
    WriteOptions options;
    /// Where the 16-bit detail layer goes, or empty. Over the result in Linear Light, it restores the source.
    std::filesystem::path detail;
    /// Where the edit goes as a recipe, or empty. It replaces any older file. Masks that no file holds are
    /// saved beside it.
    std::filesystem::path recipe;
    /// Whether missing folders are made.
    bool makesFolders = false;
    /// For the result. Those that change pixels cannot go with a detail layer.
    WebOptions web;
    /// The file whose dates the result gets, or empty.
    std::filesystem::path datesFrom;
    /// Where the mask that the layers use goes, as 16-bit grey, or empty.
    std::filesystem::path mask;
    /// As `Permits::sourceKey`, for a result that replaces its source.
    std::string sourceKey;

    /// Throws now, before any work, what staging the files would throw at its start.
    void check() const;
};

/// Throws a Usage error unless the extension names a lossless format that holds 16 bits.
void checkDetailPath(const std::filesystem::path& path);
/// Throws a Usage error if the options would make a detail layer useless.
void checkDetailAllows(const WebOptions& web);

/// Roughly the bytes that an export needs beside its source.
struct ExportMemory {
    ExportMemory(Size size, PixelFormat source, const Edit& edit, const ExportFiles& files);

    std::uint64_t total() const { return result + std::max(rendering, encoding + copies); }

    std::uint64_t result = 0;
    /// The spare images between layers and between the steps of a layer.
    std::uint64_t rendering = 0;
    std::uint64_t encoding = 0;
    /// The detail layer, and pixels that are converted on their way to the encoder.
    std::uint64_t copies = 0;
};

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

/// What would be lost of those in a file, as notes. `size` is the source's.
Notes foreseeLosses(const SourceExtras& extras, Size size, const Metadata& metadata,
                    const ExportFiles& files);

/// An export in its three steps, so that a batch can read one picture, render another and write a third.
class Export {
public:
    /// Reads any masks that are only named, and checks that they fit. `stack` and `page` are those of
    /// `SourceExtras`.
    Export(Picture source, Edit edit, ExportFiles files, std::shared_ptr<PictureReader> stack = {},
           int page = 0);

    /// Runs the stages before the layers, which `render` otherwise does first. Gives the source's notes, or
    /// nothing when cancelled.
    std::optional<Notes> prepare(const Control& control = {});

    /// With the values that were measured.
    const Edit& editAsUsed() const { return m_pipeline.edit; }
    /// Absent if no layer had to look for any.
    std::optional<int> faceCount() const { return m_pipeline.faceCount; }
    ExportFiles& files() { return m_files; }

    /// Afterwards it lets go of the source, unless the detail layer needs that. Where the result holds every
    /// page of a stack, each is read, rendered and staged in turn, so that only one is in memory.
    RenderReport render(Backend& backend, const Control& control = {});

    /// Call it once, after the rendering. Gives notes on what the formats could not hold. After a
    /// cancel, which gives nothing, or an error, the disk is as it was: `OutputSet::commit` has the one
    /// exception.
    std::optional<Notes> write(const Control& control = {});

    /// Checks the files and the memory, then takes all three steps.
    std::optional<Notes> run(Backend& backend, const Control& control = {});

private:
    void fitEditToPicture();
    Depth resultDepth() const;
    RenderReport renderStack(Backend& backend, const Control& control);
    bool addResultTo(PictureWriter& writer, const Control& control);
    bool stageDetail(OutputSet& outputs, const Control& control) const;

    Pipeline m_pipeline;
    /// As it was asked for, which is what a recipe holds.
    Edit m_edit;
    ExportFiles m_files;
    /// Kept for the detail layer.
    std::optional<Image> m_source;
    /// What `ExportFiles::mask` is to hold.
    Mask m_mask;
    SourceExtras m_extras;
    /// The result alone, once it is staged.
    OutputSet m_staged;
    OutputFile* m_resultFile = nullptr;
    Notes m_notes;
};

} // namespace satin

#pragma once

// The one way from a picture and its edit to files, for the command line and the window alike: render, stage
// every file, then commit them together. These block; one thread at a time may use an export.

#include "export/losses.h"
#include "stages/stages.h"

namespace satin {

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
    Losses m_losses;
    Reuse m_reuse = Reuse::Nothing;
};

} // namespace satin

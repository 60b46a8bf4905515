#pragma once

// The one way from a picture and its edit to files, for the command line and the window alike: render, stage
// every file, then commit them together. These block; one thread at a time may use an export.

#include "io/writing.h"
#include "render/render.h"

namespace satin::io {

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

    /// Throws now, before any work, what staging the files would throw at its start.
    void check() const;
};

/// Throws a Usage error unless the extension names a lossless format that holds 16 bits.
void checkDetailPath(const std::filesystem::path& path);

/// An export in its two steps, so that a batch can render one picture while it writes another.
class Export {
public:
    /// Reads any masks that are only named, checks that they fit, and measures the picture.
    Export(std::shared_ptr<const Image> source, Metadata metadata, Edit edit, ExportFiles files,
           const JpegQuantisation& quantisation = {});

    /// With the values that were measured.
    const Edit& editAsUsed() const { return m_measured; }
    ExportFiles& files() { return m_files; }

    /// Afterwards it lets go of the source, unless the detail layer needs that.
    RenderReport render(Backend& backend, const Control& control = {});

    /// Call it once the rendering has finished. Gives notes on what the formats could not hold. After a
    /// cancel, which gives nothing, or an error, the disk is as it was: `OutputSet::commit` has the one
    /// exception.
    std::optional<Notes> write(const Control& control = {}) const;

    /// Checks the files, then takes both steps.
    std::optional<Notes> run(Backend& backend, const Control& control = {});

private:
    Depth resultDepth() const;
    bool stageDetail(OutputSet& outputs, const Control& control) const;

    std::shared_ptr<const Image> m_source;
    Metadata m_metadata;
    Edit m_edit;
    Edit m_measured;
    ExportFiles m_files;
    std::optional<Image> m_result;
};

} // namespace satin::io

#pragma once

// Saving images. These block; any number of threads may call.

#include "base/control.h"
#include "files/file_format.h"
#include "files/write_options.h"
#include "picture/picture.h"
#include "picture/samples.h"
#include "storage/output_file.h"

namespace satin {

class PageEncoder;

/// What may be taken over of a source whose pixels have not changed.
enum class Reuse { Nothing, IfUpright, EvenIfTurned };

struct WrittenPage {
    View pixels;
    const Metadata& metadata;
    /// The numbers to write in place of the pixels, if `canHold` says so. Otherwise null.
    const Samples* samples = nullptr;
    /// A lossy format would change even unchanged pixels, unless their coded data is taken over.
    Reuse reuse = Reuse::Nothing;
    /// What a DNG holds in place of the pixels.
    const SensorLight* light = nullptr;
};

/// Writes one page or several into a staged file. One thread at a time may use it.
class PictureWriter {
public:
    /// Several pages need a format that `holdsMeasuredData`.
    PictureWriter(OutputFile& file, const WriteOptions& options, int pageCount = 1);
    ~PictureWriter();

    /// Gives false when cancelled. The file is complete after the last page.
    bool add(const WrittenPage& page, const Control& control);
    /// What the format could not hold, each kind once.
    const Losses& losses() const { return m_losses; }

private:
    void encode(const WrittenPage& page, const Control& control);

    OutputFile& m_file;
    WriteOptions m_options;
    FileFormat m_format;
    int m_pageCount;
    std::unique_ptr<PageEncoder> m_pages;
    Losses m_losses;
};

/// Whether this file can hold these numbers as they are.
bool canHold(const std::filesystem::path& path, const WriteOptions& options, const SampleFormat& samples);

/// Writes a whole file or nothing: after an error, a cancel or a kill, an older file is as it was.
/// The path `-` is standard output. Gives notes on what the format could not hold, or nothing when cancelled.
/// Throws a File error that names the file, or a Usage error for a format that is not written.
std::optional<Notes> writePicture(const std::filesystem::path& path, const View& pixels,
                                  const Metadata& metadata, const WriteOptions& options,
                                  const Control& control = {});

/// The same into a staged file, for the caller to commit with others.
std::optional<Notes> stagePicture(OutputFile& file, const View& pixels, const Metadata& metadata,
                                  const WriteOptions& options, const Control& control = {});

/// The format that `writePicture` would write. Throws the Usage error for one that is not written.
FileFormat formatFor(const std::filesystem::path& path, const WriteOptions& options);

/// Whether the extension names a written format that keeps 16-bit samples as they are.
bool holdsSixteenBitsExactly(const std::filesystem::path& path);

/// Throws the File error that `writePicture` would for a picture that is too large for the format.
void checkFormatHolds(const std::filesystem::path& path, FileFormat format, Size size);

/// Roughly the bytes that `writePicture` needs beside the pixels; 0 for an encoder that needs few.
std::uint64_t encoderMemory(FileFormat format, Size size, const WriteOptions& options);

} // namespace satin

#pragma once

// Between a file's bytes and its decoder, for reading.cpp.

#include "codecs/decoder.h"
#include "files/file_format.h"
#include "files/picture_info.h"
#include "picture/value_range.h"
#include "storage/file_bytes.h"

namespace satin {

/// Runs `work`, and puts the file's name in front of what it throws.
template <typename Work>
auto naming(const std::string& name, const Work& work)
{
    try {
        return work();
    } catch (const Error& error) {
        throw Error(error.kind(), about(name, error.message()), error.details());
    } catch (const std::bad_alloc&) {
        throw Error(Error::Kind::Memory,
                    about(name, Message("read-no-memory", "there is not enough memory to read it")));
    } catch (const std::exception& error) {
        throw Error(Error::Kind::File,
                    about(name, Message("file-unreadable", "cannot be read: %1", error.what())));
    }
}

/// A file whose header has been read. It is for one thread at a time, and its errors name the file.
class OpenFile {
public:
    enum class Purpose { Probe, Thumbnail, Picture };

    /// `side` is a thumbnail's.
    OpenFile(const std::filesystem::path& path, Purpose purpose, int side = 0);
    OpenFile(std::string_view bytes, std::string name);

    void setRange(std::optional<ValueRange> range) { m_statedRange = range; }
    PictureInfo info() const;

    /// With a `step` above 1, it may keep only one row and one column in so many.
    std::optional<Picture> read(const Control& control, const ReadRequest& request = {}, int step = 1);

private:
    template <typename Work>
    void reading(const Work& work) const;
    void open(bool hasRawName, std::optional<int> smallestSide, std::string_view sidecar);
    std::unique_ptr<Decoder> openPage(int page) const;
    std::optional<Picture> readPixels(Decoder& decoder, const Control& control, int step) const;
    std::optional<Picture> readSamples(Decoder& decoder, const Control& control);
    std::optional<ValueRange> measuredRange(const Samples& page, const Control& control);

    std::string m_name;
    Purpose m_purpose = Purpose::Picture;
    std::shared_ptr<const FileBytes> m_bytes;
    FileFormat m_format = FileFormat::Png;
    std::unique_ptr<Decoder> m_decoder;
    std::optional<ValueRange> m_statedRange;
    /// Of all the pages.
    std::optional<RangeSurvey> m_survey;
};

} // namespace satin

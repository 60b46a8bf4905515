#pragma once

// Between a file's bytes and its decoder, for reading.cpp.

#include "codecs/decoder.h"
#include "files/file_format.h"
#include "files/picture_info.h"
#include "picture/picture_identity.h"
#include "picture/value_range.h"
#include "storage/file_bytes.h"
#include <map>

namespace satin {

/// A file whose header has been read. It is for one thread at a time, and its errors name the file.
class OpenFile {
public:
    enum class Purpose { Probe, Thumbnail, Picture };

    /// `side` is a thumbnail's.
    OpenFile(const std::filesystem::path& path, Purpose purpose, const Interpretation& interpretation = {},
             int side = 0);
    OpenFile(std::string_view bytes, std::string name);

    PictureInfo info() const;
    PictureIdentity identity() const;
    std::vector<Size> pageSizes() const;

    /// A raw file gives only its mosaic. With a `step` above 1, it may keep only one row and one column in so
    /// many.
    std::optional<Picture> decode(const Control& control, int page = 0, int step = 1);

private:
    template <typename Work>
    void reading(const Work& work) const;
    void open(bool hasRawName, std::optional<int> smallestSide, std::string_view sidecar);
    std::unique_ptr<Decoder> openPage(int page) const;
    static std::optional<Picture> readPixels(Decoder& decoder, const Control& control, int step = 1);
    static std::optional<Picture> readMosaic(Decoder& decoder, const Control& control);
    std::optional<Picture> readValues(Decoder& decoder, int page, const Control& control, int step);
    static std::optional<Samples> readSamples(Decoder& decoder, const Control& control);
    bool findsRange(const Header& header) const;
    std::optional<ValueRange> foundRange(const Samples& samples, int page, SixteenBits kind,
                                         const Control& control);

    std::string m_name;
    Purpose m_purpose = Purpose::Picture;
    std::shared_ptr<const FileBytes> m_bytes;
    FileFormat m_format = FileFormat::Png;
    std::unique_ptr<Decoder> m_decoder;
    Interpretation m_interpretation;
    /// Of all the pages of each series.
    std::map<int, RangeSurvey> m_surveys;
};

} // namespace satin

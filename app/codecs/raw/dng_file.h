#pragma once

// DNG, by version 1.7 of its specification. LibRaw 0.20 ignores its corrections, its crop and its baseline
// exposure, and cannot decode floats, Deflate or JPEG XL. So it is left only lossless JPEG, and rare sensors.

#include "base/control.h"
#include "containers/tiff_structure.h"
#include "sensor/recording.h"

namespace satin {

/// The tags that libtiff has no names for, or names otherwise from one version to the next.
namespace dng {

enum Tag {
    CfaPatternSize = 33421,
    CfaPattern,
    Version = 50706,
    BackwardVersion,
    CameraModel,
    CfaColours = 50710,
    CfaLayout,
    Linearisation,
    BlackPeriod,
    BlackLevel,
    ColumnBlacks,
    RowBlacks,
    WhiteLevel,
    DefaultScale,
    CropOrigin,
    CropSize,
    FirstMatrix,
    SecondMatrix,
    FirstCalibration,
    SecondCalibration,
    AnalogBalance = 50727,
    ShotNeutral,
    ShotWhite,
    BaselineExposure,
    PrivateData = 50740,
    FirstIlluminant = 50778,
    SecondIlluminant,
    ActiveArea = 50829,
    PreviewColourSpace = 50970,
    RowInterleave = 50975,
    FirstOpcodes = 51008,
    SecondOpcodes,
    ThirdOpcodes = 51022,
    UserCrop = 51125,
    GainTableMap = 52525,
    ColumnInterleave = 52547
};

enum Photometric { Mosaic = 32803, Linear = 34892 };
enum Compression { Plain = 1, LosslessJpeg = 7, Deflate, LossyJpeg = 34892, JpegXl = 52546 };

} // namespace dng

/// It refers to the file's bytes, which must outlive it. Any thread may call. Damage gets a File error.
class DngFile {
public:
    /// Absent if it is no DNG.
    static std::optional<DngFile> in(std::string_view bytes);

    /// Whether its sites are a known mosaic of square pixels, or linear. `levels` and `samples` need that.
    bool isPlain() const;
    int colourCount() const;
    /// Of the light.
    Size size() const { return activeArea().size(); }
    /// `levels` gets the corrections that can be applied. With none, the crop and the colours are `known`'s.
    Camera camera(SensorLevels* levels, Camera known = {}) const;
    SensorLevels levels() const;
    /// What another program has kept of the maker's notes.
    std::string privateData() const;

    /// Gives nothing when cancelled.
    std::optional<Samples> samples(const Control& control) const;

private:
    DngFile(std::string_view bytes, TiffDirectory first, TiffDirectory raw)
        : m_bytes(bytes), m_first(std::move(first)), m_raw(std::move(raw))
    {
    }

    Size storedSize() const;
    Rect activeArea() const;
    ColourFilters filters() const;
    void readColours(Camera& camera) const;
    void readCorrections(Camera& camera, SensorLevels* levels) const;

    std::string_view m_bytes;
    TiffDirectory m_first;
    TiffDirectory m_raw;
};

/// The numbers of a DNG's raw directory, as 16-bit integers or floats.
std::optional<Samples> decodeDngSamples(std::string_view file, const TiffDirectory& raw, Size size,
                                        const Control& control);
/// Throws unless all of them are in the file.
void checkDngIsWhole(std::string_view file, const TiffDirectory& raw);

} // namespace satin

#pragma once

// Camera raw files, through LibRaw. An object belongs to one thread.

#include "base/control.h"
#include "metadata/metadata.h"
#include "sensor/recording.h"

#include <memory>

class LibRaw;

namespace satin {

/// A file that LibRaw has identified. Its bytes must outlive this.
class LibRawFile {
public:
    explicit LibRawFile(std::string_view bytes);
    LibRawFile(const LibRawFile&) = delete;
    LibRawFile& operator=(const LibRawFile&) = delete;
    ~LibRawFile();

    /// Of the light.
    Size size() const;
    int colourCount() const;
    /// Its colours may change as it is unpacked.
    Camera camera() const;
    ShootingData shot() const;
    /// Empty if it knows the camera. It can often read the samples of a new model, but has no colours for
    /// them.
    Message unknownCamera() const;

    /// The JPEG that the camera made, or empty.
    std::string preview();
    /// Call one of these two, once. They give nothing when cancelled. The first is all the numbers as stored.
    std::optional<Samples> unpacked(const Control& control);
    std::optional<SensorLight> light(const Control& control);

private:
    /// Whether its sites are a plain mosaic, or all alike. LibRaw itself makes pixels of any other kind.
    bool isPlain() const;
    ColourFilters filters() const;
    SensorLevels levelsOf(const Samples& samples) const;
    std::optional<SensorLight> interpolated(const Control& control);
    void check(int status) const;
    bool run(int (LibRaw::*step)(), const Control& control) const;

    std::string_view m_bytes;
    std::unique_ptr<LibRaw> m_raw;
    bool m_isDamaged = false;
};

/// Whether it is Bayer's pattern or X-Trans, in any phase.
bool isKnownMosaic(const ColourFilters& filters);

/// `Mosaic::demosaic`: AHD for Bayer's pattern, and Markesteijn's method for X-Trans.
bool demosaicPlainly(SensorLight& light, const Control& control);

} // namespace satin

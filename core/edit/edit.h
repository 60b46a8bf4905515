#pragma once

#include "edit/blend.h"
#include "edit/development.h"
#include "edit/face_scale.h"
#include "edit/interpretation.h"
#include "edit/mask.h"
#include "edit/operation.h"

namespace satin {

/// A mask that is found in each picture.
enum class AutoMask {
    None,
    Skin,
    /// Everything but the people. A blur under it takes no colour from them.
    Background,
};

/// An operation, and where and how strongly it applies. Its input is the result of the layer below.
struct Layer {
    Operation operation;
    Blend blend;
    Mask mask;
    /// What a person called it, in UTF-8. If empty, it goes by its operation's title.
    std::string name;
    bool visible = true;
    /// Pixels of the source that hold nothing but noise. If absent, the operation finds the noise by itself.
    std::optional<Rect> flatArea;
    /// What the mask is of. Another picture that is given this layer gets its own.
    AutoMask selects = AutoMask::None;
    /// The face that the settings were chosen for, if they are to follow the face of such a picture.
    std::optional<FaceScale> face;
    /// Those that such a layer is for, or whose blemishes a Heal holds. Absent until they have been looked
    /// for.
    std::optional<std::vector<PlacedFace>> faces;

    /// Gives it a mask that was not found.
    void replaceMask(Mask other);
    /// Whether its mask or its blemishes have yet to be found. It cannot be rendered until then.
    bool isWaiting() const { return awaitsMask() || awaitsBlemishes(); }
    bool awaitsMask() const { return selects != AutoMask::None && !mask.exists() && mask.file().empty(); }
    bool awaitsBlemishes() const;
    /// Whether the operation sees only what the mask selects.
    bool staysInsideMask() const
    {
        return selects == AutoMask::Background && mask.exists() &&
               std::holds_alternative<SurfaceBlur>(operation);
    }
    /// Whether the layer can change its input at all.
    bool isActive() const { return visible && blend.amount > 0; }
    /// The operation, measured on the picture or in the flat area.
    Operation measuredOperation(const Original& original) const;
    bool operator==(const Layer&) const = default;
};

/// The depth that layers work at.
enum class Precision {
    Source,
    /// An 8-bit source is widened first, and an 8-bit result is dithered.
    Sixteen,
};

/// What an operation finds beyond the picture's edges.
enum class Border {
    /// The pixels at the edge.
    Repeat,
    /// Those at the opposite edge, so that a tiling texture or a panorama has no seam.
    Wrap,
};

/// A region or a point of the picture that a person has named, to keep an eye on its figures.
struct Mark {
    /// In UTF-8.
    std::string name;
    /// A point is one pixel.
    Rect rect;

    bool isPoint() const { return rect.area() == 1; }
    bool operator==(const Mark&) const = default;
};

/// Everything that decides a result, but for the picture. It is a value, cheap to copy and safe to hand to
/// another thread.
struct Edit {
    static constexpr std::size_t maximumLayers = 16;
    static constexpr std::size_t maximumMarks = 16;

    /// From the bottom up: the first is applied first. With none, the result is the source.
    std::vector<Layer> layers;
    Precision precision = Precision::Source;
    Border border = Border::Repeat;
    /// For the stage before the layers, which only a raw file goes through. `render` takes its result.
    Development development;
    /// They change no pixel. A sidecar keeps them, and a recipe or a preset does not.
    std::vector<Mark> marks;
    /// For whoever reads the file.
    Interpretation interpretation;

    static const Parameter& borderParameter();
    static const Parameter& exposureParameter();

    /// Throws a Usage error that names the layer and its value out of range, or the layer too many.
    void validate() const;
    /// The same, and every visible layer's mask must have this size, and its flat area and spots lie inside.
    void validate(Size imageSize) const;
    /// The edit with its visible layers measured on the picture.
    Edit measuredOn(const Original& original) const;
    Edit measuredOn(const View& source) const { return measuredOn(Original(source)); }

    bool operator==(const Edit&) const = default;
};

/// The format that the edit's layers read and write, for a source of this one.
PixelFormat workingFormat(const Edit& edit, PixelFormat source);

/// `blendPixels` with the layer's blend and mask. The views start at `origin` in the picture, or in a copy of
/// it whose sides were halved so many times.
void blendLayer(const Layer& layer, const View& input, const View& filtered, Point origin,
                const MutableView& target, int halvings = 0);

/// Whether the centre of each of its spots, if it has any, lies in a picture of this size.
bool spotsFit(const Layer& layer, Size imageSize);

/// Throws the Usage error for a layer too many, unless an edit may have `count` layers.
void checkLayerCount(std::size_t count);
/// "layer 2: message". `index` counts from zero.
Message aboutLayer(std::size_t index, const Message& message);

} // namespace satin

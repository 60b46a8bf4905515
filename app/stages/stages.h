#pragma once

// The one way from a decoded picture to its result, for the window, the command line, Python and GEGL:
//
//     decode -> sensor -> develop -> analysis -> layers -> output -> encode

#include "picture/picture.h"
#include "render/render.h"

namespace satin {

/// In their order. Each passes over a picture that has no need of it.
enum class Stage {
    /// A raw file's mosaic is demosaiced plainly, unless a Denoise layer will do all of that.
    Sensor,
    /// That light becomes a picture, by `Edit::development`.
    Develop,
    /// The edit gets what depends on the picture: its skin, its noise, and each setting that is `auto`.
    Analysis,
    /// `render` applies `Edit::layers`. A raw file's first Denoise goes back to the sensor's light.
    Layers,
    /// The result gets the size and the colour space that it is published in.
    Output,
};

/// A picture on its way through the stages. It may move from thread to thread between them.
struct Pipeline {
    /// For a host that holds only a part of its picture, as `renderPart` takes it.
    struct Part {
        Rect written;
        Point origin;
        Size pictureSize;
    };

    /// Each stage's result takes the place of its pixels.
    Picture picture;
    Edit edit;
    /// Where the layers write. If absent, they get a new image like their source.
    std::optional<Image> target{};
    std::optional<Part> part{};
    /// The output stage's work, or empty. It comes from the caller, since it needs libraries that a plug-in
    /// must not load.
    std::function<void(Picture& result)> output{};

    /// Whether the caller reads the picture before the layers.
    bool showsOriginal = false;
    /// For a DNG: the layers leave their result in `Picture::light`, and only a first Denoise counts.
    bool endsInLight = false;

    // What has come of the stages so far.

    std::optional<Stage> finished{};
    /// Absent if no layer had to look for any.
    std::optional<int> faceCount{};
    RenderReport report{};
};

/// Runs the stages that are not finished, up to and including `last`. It blocks, and gives false when
/// cancelled. The layers need a `backend`.
bool runStages(Pipeline& pipeline, Stage last, const Control& control = {}, Backend* backend = nullptr);

} // namespace satin

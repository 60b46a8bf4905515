#pragma once

#include "base/message.h"
#include "edit/development.h"
#include "image/image.h"
#include "picture/picture_metadata.h"
#include "picture/value_range.h"

namespace satin {

class MappedSamples;
struct Mosaic;
struct SensorLight;

/// Things the user should hear of. Each is in lower case and without the file's name, such as "only the first
/// of 3 pages was read".
using Notes = std::vector<Message>;

/// Adds the notes whose codes are new, so that a thousand pages give no more notes than one.
void addNewKinds(Notes& notes, const Notes& more);

/// A decoded file, or one page of it.
struct Picture {
    /// Upright, with the values as stored, unless there are `samples`. A raw file's is black until it is
    /// developed, which may be left to the layers.
    Image image;
    Metadata metadata;
    FileFormat format = FileFormat::Png;
    Notes notes;
    /// The file's own numbers, where `image` is only a map of them.
    std::shared_ptr<const MappedSamples> samples;
    /// What the reader was told.
    Interpretation interpretation;

    // A raw file has a mosaic before the sensor stage, and light after it.
    std::shared_ptr<Mosaic> mosaic;
    std::shared_ptr<const SensorLight> light;
    /// How `image` was made from `light`, once it has been.
    std::optional<Development> development;
};

} // namespace satin

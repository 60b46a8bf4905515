#include "metadata/header.h"

#include <algorithm>

namespace satin {

void Header::setSize(std::int64_t width, std::int64_t height)
{
    checkImageSize(width, height);
    size = {static_cast<int>(width), static_cast<int>(height)};
}

void Header::setSamples(const SampleFormat& stored)
{
    samples = stored;
    format = pixelFormatOf(stored);
    decoderBytes = size.area() * stored.pixelBytes();
}

void Header::noteCompanions()
{
    note(Message("companions-left-out", "what comes with the picture was left out: a gain map, a depth map, "
                                        "thermal data, another view or a video"));
}

void Header::noteCount(std::uint64_t count, Parts parts)
{
    if (count <= 1)
        return;
    if (parts == Parts::Frames)
        note(Message("first-of-frames", "only the first of %1 frames was read", count));
    else
        note(Message("first-of-images", "only the first of %1 pictures was read", count));
}

void Header::noteFlaws(const std::string& evidence)
{
    note(evidence.empty()
             ? Message("file-flawed", "the file has flaws, so check the picture")
             : Message("file-flawed-because", "the file has flaws, so check the picture (%1)", evidence));
}

void Header::note(const Message& message)
{
    if (std::ranges::count(notes, message) == 0)
        notes.push_back(message);
}

} // namespace satin

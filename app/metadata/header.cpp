#include "metadata/header.h"

#include "containers/jpeg_segments.h"
#include <algorithm>

namespace satin {

Loss lossOf(Companion companion)
{
    using enum Loss::Kind;
    switch (companion) {
    case Companion::GainMap:
        return {Content, Message("gain-map-left-out", "its HDR gain map cannot be read, and was left out")};
    case Companion::DepthMap:
        return {Content, Message("depth-map-left-out", "its depth map was left out")};
    case Companion::ThermalData:
        return {Content, Message("thermal-data-left-out", "its thermal data was left out")};
    case Companion::Video:
        return {Content, Message("video-left-out", "the video of this motion photo was left out")};
    case Companion::Credentials:
        return {Tags,
                Message("credentials-left-out",
                        "its content credentials (C2PA) were left out, as they sign the original's bytes")};
    case Companion::Other:
        break;
    }
    return {Content, Message("companions-left-out", "what comes with the picture was left out, such as a "
                                                    "depth map, a matte, a sound or another view")};
}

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

void Header::lose(Loss::Kind kind, const Message& message)
{
    if (std::ranges::count(notes, message) == 0)
        losses.push_back({kind, message});
    note(message);
}

void Header::lose(Companion companion)
{
    const auto [kind, message] = lossOf(companion);
    lose(kind, message);
}

void Header::leaveOut(const std::string& name)
{
    constexpr std::size_t longestList = 200;
    const auto listing = [](const std::string& names) {
        return Message("parts-left-out",
                       "these parts of the file cannot be carried over, and were left out: %1", names);
    };
    const auto earlier = std::ranges::find(notes, listing({}).code, &Message::code);
    if (earlier == notes.end())
        return lose(Loss::Kind::Tags, listing(name));
    if (const std::string names = earlier->arguments.front().text();
        names.size() < longestList && names.find(name) == std::string::npos) {
        Message& lost = std::ranges::find(losses, *earlier, &Loss::message)->message;
        lost = *earlier = listing(names + ", " + name);
    }
}

void Header::carry(const std::vector<UnknownPiece>& pieces)
{
    constexpr std::size_t mostBytes = 8 << 10;
    std::map<std::string, std::size_t> sizes;
    for (const auto& [name, bytes] : pieces)
        sizes[name] +=
            bytes.size() > mostBytes || jpeg::withoutPictures(bytes) != bytes ? mostBytes + 1 : bytes.size();
    for (const UnknownPiece& piece : pieces) {
        if (sizes[piece.name] <= mostBytes)
            metadata.pieces.push_back(piece);
        else
            leaveOut(piece.name);
    }
}

void Header::noteCount(std::uint64_t count, Parts parts)
{
    if (count <= 1)
        return;
    if (parts == Parts::Frames)
        lose(Loss::Kind::Content, Message("first-of-frames", "only the first of %1 frames was read", count));
    else
        lose(Loss::Kind::Content,
             Message("first-of-images", "only the first of %1 pictures was read", count));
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

#include "batch/listing.h"

#include "base/error.h"
#include "base/folder_entries.h"
#include "base/system_message.h"
#include "base/text.h"
#include "files/file_format.h"
#include "files/reading.h"
#include "platform/folders.h"
#include "platform/natural_order.h"
#include "sidecars/sidecar_finder.h"
#include "storage/output_file.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

namespace satin {
namespace {

namespace fs = std::filesystem;

/// By the extension, or else by the content.
std::optional<FileFormat> formatOf(const fs::path& path)
{
    const std::optional<FileFormat> named = formatOfExtension(path.extension().string());
    return named || hasSidecarName(path) ? named : formatOfFile(path);
}

bool isNamedAsForeignPicture(const fs::path& path)
{
    const auto extensions =
        split(".cin .cur .czi .dcm .dds .dpx .emf .eps .exr .hdr .ico .iff .j2c .j2k .jp2 .jpx "
              ".jxr .kra .ktx .ktx2 .lif .nd2 .ora .pct .pcx .psb .psd .qoi .ras .raw .rgb .sgi "
              ".svg .tga .wdp .x3f .xbm .xcf .xisf .xpm",
              ' ');
    return std::ranges::count(extensions, lowered(path.extension().string())) > 0;
}

/// A camera saves a shot as a raw file and as a JPEG or a HEIC, under one name.
void dropTwins(std::vector<fs::path>& files, const SidecarFinder& sidecars)
{
    std::map<fs::path, fs::path> rawByStem;
    for (const fs::path& file : files) {
        if (isCameraRawName(file))
            rawByStem.emplace(file.stem(), file);
    }
    std::set<fs::path> dropped;
    for (const fs::path& file : files) {
        const auto raw = rawByStem.find(file.stem());
        const std::optional<FileFormat> format = formatOfExtension(file.extension().string());
        if (raw == rawByStem.end() || (format != FileFormat::Jpeg && format != FileFormat::Heic))
            continue;
        // An edit must never drop out of sight.
        if (!sidecars.mayHaveSidecar(file))
            dropped.insert(file);
        else if (!sidecars.mayHaveSidecar(raw->second))
            dropped.insert(raw->second);
    }
    std::erase_if(files, [&](const fs::path& file) { return dropped.contains(file); });
}

/// Case is ignored and digits count as numbers, whatever the locale.
bool comesBefore(const fs::path& first, const fs::path& second)
{
    const int order = platform::compareNaturally(lowered(first.string()), lowered(second.string()));
    return order != 0 ? order < 0 : first < second;
}

/// `trees` are the folders that are being listed with all that is in them. A link into one of those, or to a
/// folder above one, would repeat pictures.
bool isNewTree(const fs::path& link, std::vector<fs::path>& trees)
{
    const fs::path target = identityOf(link) / "";
    if (std::ranges::any_of(trees, [&](const fs::path& tree) {
            return target.string().starts_with(tree.string()) || tree.string().starts_with(target.string());
        }))
        return false;
    trees.push_back(target);
    return true;
}

std::error_code collect(const fs::path& folder, ListingOptions options, std::vector<fs::path>& trees,
                        std::vector<fs::path>& images, PassedOver& passedOver)
{
    const SidecarFinder sidecars;
    std::vector<fs::path> files;
    std::vector<fs::path> folders;
    std::set<fs::path> links;
    std::error_code error;
    for (const platform::FolderEntry& entry : platform::listFolder(folder, error)) {
        if (entry.isHidden)
            continue;
        if (entry.type == fs::file_type::directory) {
            if (entry.isLink)
                links.insert(entry.path);
            if (options.recursive)
                folders.push_back(entry.path);
        } else if (fs::is_other(fs::file_status(entry.type))) {
            continue;
        } else if (!options.takesRaw && formatOf(entry.path) == FileFormat::Raw &&
                   !(options.takesEditedRaw && sidecars.mayHaveSidecar(entry.path))) {
            passedOver.rawFiles.push_back(entry.path);
        } else if (formatOf(entry.path)) {
            files.push_back(entry.path);
        } else if (isNamedAsForeignPicture(entry.path)) {
            passedOver.unreadable.push_back(entry.path);
        }
    }
    dropTwins(files, sidecars);
    std::ranges::sort(files, comesBefore);
    std::ranges::sort(folders, comesBefore);
    images.insert(images.end(), files.begin(), files.end());
    for (const fs::path& inner : folders) {
        if ((!links.contains(inner) || isNewTree(inner, trees)) &&
            collect(inner, options, trees, images, passedOver))
            images.push_back(inner);
    }
    return error;
}

} // namespace

bool isFolder(const fs::path& path)
{
    std::error_code ignored;
    return path != "-" && fs::is_directory(path, ignored);
}

Message namesOf(const std::vector<fs::path>& files, std::size_t mostNamed)
{
    std::vector<Message> names;
    for (const fs::path& file : std::span(files).first(std::min(files.size(), mostNamed)))
        names.push_back(Message::verbatim(file.string()));
    return files.size() > mostNamed
               ? Message("and-more-files", "%1 and %2 more", commaList(names), files.size() - mostNamed)
               : commaList(names);
}

Notes PassedOver::notes() const
{
    Notes found;
    if (!unreadable.empty())
        found.push_back(Message("passed-over-unreadable",
                                "passed over %1 in a format that Satin does not read: %2", unreadable.size(),
                                namesOf(unreadable)));
    if (!rawFiles.empty())
        found.push_back(Message("passed-over-raw",
                                "passed over %1 in a camera's raw format, which --raw takes: %2",
                                rawFiles.size(), namesOf(rawFiles)));
    return found;
}

std::vector<fs::path> listImages(const fs::path& folder, ListingOptions options, PassedOver* passedOver)
{
    std::vector<fs::path> images;
    PassedOver unwanted;
    PassedOver& left = passedOver != nullptr ? *passedOver : unwanted;
    std::vector trees{identityOf(folder) / ""};
    if (const std::error_code error = collect(folder, options, trees, images, left))
        throw Error(Error::Kind::File,
                    about(folder.string(), Message("folder-unreadable", "the folder cannot be read: %1",
                                                   systemMessage(error))));
    std::ranges::sort(left.rawFiles, comesBefore);
    std::ranges::sort(left.unreadable, comesBefore);
    return images;
}

bool isMaskOrDetailLayer(const fs::path& file)
try {
    constexpr std::string_view detailEnding = "-detail";
    const std::string stem = file.stem().string();
    const bool isNamedAsMask = stem.ends_with("-mask") ||
                               stem.substr(0, stem.find_last_not_of("0123456789") + 1).ends_with("-mask-");
    if (!isNamedAsMask && !stem.ends_with(detailEnding))
        return false;
    // A photograph may be called dress-detail.tif too, so the contents must agree.
    const PictureInfo info = probePicture(file);
    if (info.pixelFormat.depth != Depth::Sixteen || info.hasExif)
        return false;
    if (isNamedAsMask)
        return info.pixelFormat.channels == Channels::Grey;
    const fs::path result = file.parent_path() / stem.substr(0, stem.size() - detailEnding.size());
    for (const FormatTraits& format : allFileFormats()) {
        for (const std::string_view extension : format.extensions) {
            const fs::path sibling = fs::path(result).concat(".").concat(extension);
            if (isNameTaken(sibling) && probePicture(sibling).size == info.size)
                return true;
        }
    }
    return false;
} catch (const Error&) {
    return false;
}

void refuseEmptyFolder(const fs::path& folder, bool recursive, const PassedOver& passedOver)
{
    const std::vector<fs::path> entries = entriesOf(folder);
    Notes clauses = passedOver.notes();
    clauses.insert(clauses.begin(), Message("folder-no-images", "the folder holds no pictures"));
    Message message = semicolonList(clauses);
    if (!recursive && std::ranges::any_of(entries, isFolder))
        message = Message("folder-not-searched", "%1 (folders inside it were not searched)", message);
    throw Error(Error::Kind::File, about(folder.string(), message));
}

} // namespace satin

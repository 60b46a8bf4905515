#pragma once

#include "picture/picture.h"

#include <filesystem>
#include <vector>

namespace satin {

/// Whether an input names a folder. `-` never does.
bool isFolder(const std::filesystem::path& path);

struct ListingOptions {
    bool recursive = false;
    /// Whether camera raw files count as images. Of a raw file and the camera's JPEG of the same name, only
    /// the raw file is then listed, unless only the JPEG has an edit.
    bool takesRaw = false;
    /// The same for only those that have an edit.
    bool takesEditedRaw = false;
};

/// Names the first few, and counts the rest.
Message namesOf(const std::vector<std::filesystem::path>& files, std::size_t mostNamed = 10);

/// The pictures that were found in folders, and are not listed.
struct PassedOver {
    std::vector<std::filesystem::path> rawFiles;
    /// By their extension, in formats that Satin does not read.
    std::vector<std::filesystem::path> unreadable;

    /// They count the files, and name the first few.
    Notes notes() const;
};

/// The images in a folder, known by extension or else by content, with `2.jpg` before `10.jpg`. Hidden files
/// are left out, and a folder that links lead to is listed once. Each path starts with `folder`.
/// Throws a File error if `folder` cannot be read. An inner folder that cannot be is listed in its images'
/// place, so that it fails by name like any bad file and stops nothing else. Any thread may call.
std::vector<std::filesystem::path> listImages(const std::filesystem::path& folder,
                                              ListingOptions options = {}, PassedOver* passedOver = nullptr);

/// Whether a file has both the name and the kind of pixels that Satin gives a mask or a detail layer.
bool isMaskOrDetailLayer(const std::filesystem::path& file);

/// Throws the File error for a folder in which `listImages` found nothing. It names what was passed over.
[[noreturn]] void refuseEmptyFolder(const std::filesystem::path& folder, bool recursive,
                                    const PassedOver& passedOver);

} // namespace satin

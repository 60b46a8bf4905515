#pragma once

#include <filesystem>
#include <vector>

namespace satin::io {

/// Whether an input names a folder. `-` never does.
bool isFolder(const std::filesystem::path& path);

/// The images in a folder, known by extension or else by content, with `2.jpg` before `10.jpg`. Hidden files
/// and camera raw files are left out, and links to folders are not followed. Each path starts with `folder`.
/// Throws a File error if `folder` cannot be read. An inner folder that cannot be is listed in its images'
/// place, so that it fails by name like any bad file and stops nothing else. Any thread may call.
std::vector<std::filesystem::path> listImages(const std::filesystem::path& folder, bool recursive = false);

/// Whether a file has both the name and the kind of pixels that Satin gives a mask or a detail layer.
bool isMaskOrDetailLayer(const std::filesystem::path& file);

/// Throws the File error for a folder in which `listImages` found nothing. It names what was passed over.
[[noreturn]] void refuseEmptyFolder(const std::filesystem::path& folder, bool recursive);

} // namespace satin::io

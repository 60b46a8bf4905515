#pragma once

// Masks as image files. These block; any thread may call.

#include "edit/edit.h"
#include "storage/output_file.h"

namespace satin {

/// What reports call a mask that no file of its own holds.
inline constexpr const char* embeddedMaskName = "(embedded)";

/// Reads any image as a mask that knows its file. Colour counts by its Rec. 709 brightness, and transparency
/// as black. Throws a File error.
Mask readMask(const std::filesystem::path& path);

/// Throws a Usage error unless the extension names a format that holds 16-bit grey exactly.
void checkMaskPath(const std::filesystem::path& path);
/// Checks that, and writes the mask, replacing any older file.
void writeMask(const std::filesystem::path& path, const Mask& mask);
/// The same into a staged file. Gives false when cancelled.
bool stageMask(OutputFile& file, const Mask& mask, const std::stop_token& stop = {});

/// The edit with the pixels of every mask that is only named. A file that several layers name is read once,
/// and they share it. An error names the file, and the layer if there are several.
Edit withMasksRead(Edit edit);

/// Throws a Usage error that names the layer, the mask's file and both sizes, unless the mask of every
/// visible layer fits a picture of this size.
void checkMaskSizes(const Edit& edit, Size imageSize);

/// The same for hidden layers too, which a person can show at any time, and for flat areas.
void checkAllLayersFit(Edit edit, Size imageSize);

bool haveSamePixels(const Mask& first, const Mask& second);

/// Whether the mask's file is still there, and still holds the same pixels.
bool isHeldByItsFile(const Mask& mask);

} // namespace satin

#pragma once

// The files that go with a result: its mask and its detail layer. These block; any thread may call.

#include "io/writing.h"

namespace satin::io {

/// Reads any image as a mask: grey without alpha, at the file's depth. Colour counts by its Rec. 709
/// brightness and transparency as black. Throws a File error; `checkMask` compares the size.
Image readMask(const std::filesystem::path& path);

/// Writes a grey mask, replacing any older file. Throws a Usage error unless the format is lossless.
void writeMask(const std::filesystem::path& path, const View& mask);

/// Throws a Usage error unless the extension names a lossless format that holds 16 bits.
void checkDetailPath(const std::filesystem::path& path);

/// Writes the 16-bit layer that restores `source` when laid over `result` in Linear Light. Of `metadata`,
/// it takes the profile and the resolution. Gives false when cancelled.
bool writeDetail(const std::filesystem::path& path, const View& source, const View& result,
                 const Metadata& metadata, bool overwrite, const Control& control = {});

} // namespace satin::io

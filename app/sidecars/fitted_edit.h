#pragma once

// Reading a sidecar for the picture as it is now. These block; any thread may call.

#include "edit/edit.h"
#include "files/picture_file.h"

namespace satin {

/// The edit with all its masks. If the picture has been turned since, so are they. For a stack they fit one
/// of its pages. Throws a File error that names the sidecar if that is damaged, is from a newer release, or
/// was made for another size.
Edit readSidecarFor(const PictureFile& picture, const std::filesystem::path& sidecar);
/// Whether that would succeed.
bool isUsableFor(const PictureFile& picture, const std::filesystem::path& sidecar);

/// The picture's size, unless the edit fits only another page of its stack.
Size sizeThatFits(const Edit& edit, const PictureFile& picture);

/// Whether the picture or one of its pages has this size.
bool hasPageOfSize(const PictureFile& picture, Size size);

} // namespace satin

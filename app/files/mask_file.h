#pragma once

// Masks as image files. These block; any thread may call.

#include "edit/edit.h"
#include "files/reading.h"
#include "storage/output_file.h"

namespace satin {

/// What reports call a mask that no file of its own holds.
inline constexpr const char* embeddedMaskName = "(embedded)";

/// Any picture as a mask. Colour counts by its Rec. 709 brightness, and transparency as black. Its size is
/// known before its pixels are read, so one that does not fit is refused at no cost. It is for one thread at
/// a time, and throws File errors.
class MaskFile {
public:
    explicit MaskFile(const std::filesystem::path& path)
        : m_path(path), m_reader(std::in_place, path, Interpretation{.keepsTypeRange = true}),
          m_size(m_reader->info().size)
    {
    }

    Size size() const { return m_size; }
    /// The mask knows its file. Throws a Usage error unless it has the picture's size.
    const Mask& readFor(Size picture);

private:
    std::filesystem::path m_path;
    /// Until the mask has been read.
    std::optional<PictureReader> m_reader;
    Size m_size;
    Mask m_mask;
};

/// Throws a Usage error unless the extension names a format that holds 16-bit grey exactly.
void checkMaskPath(const std::filesystem::path& path);
/// Checks that, and writes the mask, replacing any older file.
void writeMask(const std::filesystem::path& path, const Mask& mask);
/// The same into a staged file. Gives false when cancelled.
bool stageMask(OutputFile& file, const Mask& mask, const std::stop_token& stop = {});

/// An edit whose masks may be only named. A file that several layers name is read once, and they share it. An
/// error names the file, and the layer if there are several.
class NamedMasks {
public:
    /// Reads only the files' headers.
    explicit NamedMasks(Edit edit);

    /// As `checkMaskSizes`. Any thread may call it, at any time.
    void checkFit(Size picture) const;
    /// Checks that, and gives the edit with the pixels of each mask that fits. For one thread at a time.
    Edit readFor(Size picture);

private:
    Edit m_edit;
    /// For each layer. Null unless its mask is only named.
    std::vector<std::shared_ptr<MaskFile>> m_files;
};

/// Throws a Usage error that names the layer, the mask's file and both sizes, unless the mask of every
/// visible layer fits a picture of this size.
void checkMaskSizes(const Edit& edit, Size imageSize);

/// The edit with the pixels of all its masks. It checks that they fit, in hidden layers too, which a person
/// can show at any time, and so must the flat areas.
Edit withAllMasksRead(Edit edit, Size picture);

bool haveSamePixels(const Mask& first, const Mask& second);
/// Unlike `==`, it takes masks for the same if their pixels are.
bool isSameEdit(Edit first, const Edit& second);

/// Whether the mask's file is still there, and still holds the same pixels.
bool isHeldByItsFile(const Mask& mask);

} // namespace satin

#pragma once

// What is different about exporting a raw file, and about a DNG result. Any thread may call.

#include "edit/edit.h"
#include "export/export_files.h"

namespace satin {

/// Whether a raw file's result is converted to sRGB unasked: wherever wide colours would lack 16 bits or
/// their profile.
bool narrowsColours(const Metadata& source, const ExportFiles& files);

/// Throws a Usage error for options that a DNG cannot follow.
void checkDngAllows(const ExportFiles& files);
/// Throws a File error unless the source is a raw file, and the DNG another file.
void checkDngOf(FileFormat source, const ExportFiles& files);

/// The edit with only the layer that a DNG holds. Adds a note if it had more. Throws a Usage error if it has
/// a range.
Edit editForDng(Edit edit, Notes& notes);

} // namespace satin

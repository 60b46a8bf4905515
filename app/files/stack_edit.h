#pragma once

// One edit for a stack whose pages differ in size. Any thread may call.

#include "edit/edit.h"
#include "files/reading.h"

namespace satin {

/// Whether its masks have this size, and its flat areas lie inside.
bool fitsSize(const Edit& edit, Size size);
/// The first page that it fits, if there is one. It blocks.
std::optional<int> pageThatFits(const Edit& edit, PictureReader& stack);

/// For another page: without the layers that were painted on a page of another size, and without the flat
/// areas that lie outside. It notes what it leaves out.
Edit fittedToPage(Edit edit, Size page, Notes& notes);

} // namespace satin

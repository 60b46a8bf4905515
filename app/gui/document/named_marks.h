#pragma once

// The named regions and points of a document. GUI thread only.

#include "gui/document/document.h"

namespace satin::gui {

/// Names the rectangle "Region 1" or, if it is one pixel, "Point 1", with the lowest number that is free. It
/// does nothing if the rectangle has a name. Gives false if there is no room for another mark.
bool addMark(Document& document, Rect rect);
/// An empty name changes nothing.
void renameMark(Document& document, std::size_t index, const QString& name);
void removeMark(Document& document, std::size_t index);

/// Whether it lies inside the open picture. Another page of a stack may be smaller.
bool fitsPhoto(const Mark& mark, const Document& document);

/// The mark whose figures are on show, which is the one at the document's rectangle. Null if there is none.
const Mark* measuredMark(const Document& document);

} // namespace satin::gui

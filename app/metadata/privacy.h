#pragma once

// Taking out of tidied metadata what is not to be published. Any thread may call.

#include "picture/picture_metadata.h"

namespace satin {

/// Takes out where the picture was taken: coordinates, the names of places, and whatever may repeat them
/// unseen, such as the camera maker's own notes. The photographer's own address stays, and so does a map's
/// georeferencing.
void dropLocation(Metadata& metadata);
void dropGeoreferencing(Metadata& metadata);
/// Serial numbers, and the name of the camera's owner.
void dropSerials(Metadata& metadata);

/// Only the pixels' colours, the rest of the data, and what is needed to read those.
Metadata stripped(const Metadata& metadata);

/// Whether a FITS header keeps this card, after those.
bool keepsCard(const FitsDetails& details, const std::string& card);

} // namespace satin

#include "output/web_options.h"

#include "codecs/vips.h"
#include "colour/colour_profile.h"
#include "metadata/metadata.h"

namespace satin {

Size WebOptions::sizeFor(Size picture) const
{
    return longerSide ? fittedSize(picture, *longerSide) : picture;
}

void prepareForWeb(Picture& result, const WebOptions& options)
{
    Image& image = result.image;
    Metadata& metadata = result.metadata;
    if (const Size size = options.sizeFor(image.size()); size != image.size()) {
        image = resized(image.view(), size);
        describeResize(metadata, size);
    }
    if (options.dropsLocation)
        dropLocation(metadata);
    if (options.convertsToSrgb && !isLikeSrgb(metadata.profile)) {
        if (!convertToSrgb(image.edit(), metadata.profile))
            return result.notes.push_back(
                Message("profile-not-applied",
                        "the colour profile could not be applied, so the colours were left as stored"));
        metadata.profile = srgbProfileFor(spaceOf(metadata.profile));
        describeSrgb(metadata);
    }
}

} // namespace satin

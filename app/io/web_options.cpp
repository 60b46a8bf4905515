#include "io/web_options.h"

#include "io/codecs/metadata.h"
#include "io/codecs/vips.h"
#include "io/common/colour_profile.h"

namespace satin::io {

Size WebOptions::sizeFor(Size picture) const
{
    return longerSide ? fittedSize(picture, *longerSide) : picture;
}

Notes prepareForWeb(Image& image, Metadata& metadata, const WebOptions& options)
{
    if (const Size size = options.sizeFor(image.size()); size != image.size()) {
        image = resized(image.view(), size);
        describeResize(metadata, size);
    }
    if (options.dropsLocation)
        dropLocation(metadata);
    if (options.convertsToSrgb && !isLikeSrgb(metadata.profile)) {
        if (!convertToSrgb(image.edit(), metadata.profile))
            return {Message("profile-not-applied",
                            "the colour profile could not be applied, so the colours were left as stored")};
        metadata.profile = srgbProfileFor(spaceOf(metadata.profile));
        describeSrgb(metadata);
    }
    return {};
}

} // namespace satin::io

#include "output/web_options.h"

#include "colour/colour_profile.h"
#include "develop/wide_space.h"
#include "metadata/metadata.h"
#include "metadata/privacy.h"
#include "picture/resize.h"

namespace satin {

Size WebOptions::sizeFor(Size picture) const
{
    return longerSide ? fittedSize(picture, *longerSide) : picture;
}

void describeForWeb(Metadata& metadata, Size picture, const WebOptions& options)
{
    const Size size = options.sizeFor(picture);
    if (size != picture)
        describeResize(metadata, size);
    if (options.location == Location::Kept ||
        (options.location == Location::KeptUnlessSmaller && size == picture))
        return;
    const Metadata whole = metadata;
    dropLocation(metadata);
    if (size != picture)
        dropSerials(metadata);
    if (options.location == Location::Dropped)
        dropGeoreferencing(metadata);
    else if (metadata != whole)
        metadata.losses.push_back(
            {Loss::Kind::Asked,
             Message("location-left-out", "a smaller copy is for sharing, so any place, serial numbers and "
                                          "maker's notes were left out; you can keep the location")});
    metadata.stored.saysTheSame = metadata.stored.saysTheSame && metadata == whole;
}

void prepareForWeb(Picture& result, const WebOptions& options)
{
    Image& image = result.image;
    Metadata& metadata = result.metadata;
    describeForWeb(metadata, image.size(), options);
    if (const Size size = options.sizeFor(image.size()); size != image.size())
        image = resized(image.view(), size);
    if (options.convertsToSrgb && !isLikeSrgb(metadata.profile)) {
        if (metadata.profile == wideProfile() && image.format() == PixelFormat{Channels::Rgb, Depth::Sixteen})
            narrowToSrgb(image.edit());
        else if (!convertToSrgb(image.edit(), metadata.profile))
            return metadata.losses.push_back(
                {Loss::Kind::Asked,
                 Message("profile-not-applied",
                         "the colour profile could not be applied, so the colours were left as stored")});
        metadata.profile = srgbProfileFor(spaceOf(metadata.profile));
        describeSrgb(metadata);
    }
}

} // namespace satin

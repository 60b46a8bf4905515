#include "backend/backend.h"

#include "base/error.h"
#include "base/text.h"

namespace satin {

void checkBlurArguments(const Image& source, Rect rect, BlurSettings settings, const Image& target)
{
    settings.validate();
    checkRegion(source, rect);
    if (target.size() != source.size() || target.format() != source.format())
        throw Error(Error::Kind::Usage, "the target must have the source's size and format");
    if (target.view().data == source.view().data)
        throw Error(Error::Kind::Usage, "an image cannot be blurred onto itself");
}

void checkRegion(const Image& image, Rect rect)
{
    if (!rect.empty() && image.bounds().contains(rect))
        return;
    using std::to_string;
    const std::string region =
        joined({to_string(rect.x), to_string(rect.y), to_string(rect.width), to_string(rect.height)}, ",");
    throw Error(Error::Kind::Usage, "the region " + region + " is not inside the image, which is " +
                                        to_string(image.width()) + " x " + to_string(image.height()));
}

} // namespace satin

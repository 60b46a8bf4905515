// XMP packets and the descriptions of stacks, and all that is done to them on the way to a result.

#include "metadata/xmp.h"
#include "fuzz/fuzz.h"
#include "metadata/metadata.h"
#include "metadata/privacy.h"
#include "metadata/tiff_description.h"
#include <algorithm>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace satin;
    const std::string text(test::textOf(data, size));
    withLayoutOnly(
        withFilesRenamed(text, [](const std::string& name) { return name.substr(name.size() / 2); }));

    Header header;
    header.metadata.xmp = text;
    tidyMetadata(header, {}, text);
    // A packet that has been tidied must not fail a later step.
    describeResize(header.metadata, {3, 2});
    dropLocation(header.metadata);
    test::require(
        std::ranges::count(Xmp(header.metadata.xmp).fields(), "exif:GPSLatitude", &Xmp::Field::key) == 0);
    return 0;
}

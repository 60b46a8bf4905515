#pragma once

#include "base/error.h"
#include "support/temporary_folder.h"
#include "support/test_images.h"

#include <gmock/gmock.h>

#include <set>

namespace satin::test {

/// No codec's blocks fit it.
inline constexpr Size oddSize{37, 29};

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// The message of the error that `work` has to throw.
inline std::string errorOf(Error::Kind kind, const std::function<void()>& work)
{
    try {
        work();
    } catch (const Error& error) {
        EXPECT_EQ(error.kind(), kind) << error.what();
        return error.what();
    }
    ADD_FAILURE() << "nothing was thrown";
    return {};
}

/// Every file below a folder, hidden ones too, by its path from there.
inline std::set<std::string> filesIn(const std::filesystem::path& folder)
{
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (!entry.is_directory())
            names.insert(entry.path().lexically_relative(folder));
    }
    return names;
}

/// Slopes without edges or grain, which lossy formats keep well. No two corners are alike.
inline Image slopeImage(Size size, PixelFormat format)
{
    return drawImage(size, format, [&](Point point, int channel) {
        const double across = (channel == 1 ? 0.1 : 0.5) * point.x / size.width;
        const double down = (channel == 2 ? 0.1 : 0.25) * point.y / size.height;
        return static_cast<int>((0.15 + across + down) * format.maximum());
    });
}

} // namespace satin::test

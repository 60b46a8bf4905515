// What people type, and the limits on an image's size.

#include "core/errors.h"
#include "edit/edit.h"
#include "measure/statistics.h"
#include "support/test_images.h"

namespace satin::test {
namespace {

Parameter::Value parseRadius(std::string_view text)
{
    return findParameter(SurfaceBlur{}, "radius")->parse(text);
}

Parameter::Value parseThreshold(std::string_view text)
{
    return findParameter(SurfaceBlur{}, "threshold")->parse(text);
}

TEST(Typing, AThresholdTakesAPointOrAComma)
{
    EXPECT_EQ(parseThreshold("7.5"), 75);
    EXPECT_EQ(parseThreshold(" 7,5 "), 75);
    EXPECT_EQ(parseThreshold("+.1"), 1);
    for (int tenths = 1; tenths <= 2550; ++tenths)
        ASSERT_EQ(parseThreshold(thresholdText(tenths)), tenths);
    for (const char* text :
         {"", "abc", "0", "0.04", "7.55", "255.1", "-3", "nan", "inf", "1e99", "1,2,3", "15 px"})
        EXPECT_ERROR(parseThreshold(text), "from 0.1 to 255");
}

TEST(Typing, WholeNumbersStayInTheirRanges)
{
    EXPECT_EQ(parseRadius("100"), 100);
    for (const char* text : {"0", "101", "2.5", "", "0x10", "99999999999"})
        EXPECT_ERROR(parseRadius(text), "from 1 to 100");
    EXPECT_EQ(Blend::amountParameter().parse("60%"), 60);
    EXPECT_ERROR(Blend::amountParameter().parse("101"), "from 0 to 100");
    EXPECT_EQ(findParameter(SurfaceBlur{}, "passes")->parse("5"), 5);
    EXPECT_ERROR(findParameter(SurfaceBlur{}, "passes")->parse("0"), "from 1 to 5");
}

TEST(Typing, ModesAndTonalRanges)
{
    EXPECT_EQ(findParameter(SurfaceBlur{}, "mode")->parse("Luma"), static_cast<int>(Mode::Luma));
    EXPECT_ERROR(findParameter(SurfaceBlur{}, "mode")->parse("lab"), "rgb, luma or chroma");
    EXPECT_EQ(parseTonalRange("10, 200,4"), (TonalRange{10, 200, 4}));
    EXPECT_EQ(parseTonalRange("0,80"), (TonalRange{.high = 80}));
    for (const char* text : {"200,10", "5", "0,256", "1,2,3,4", "a,b"})
        EXPECT_ERROR(parseTonalRange(text), "tonal range");
}

TEST(Typing, WeightsAreScaledToTenThousand)
{
    EXPECT_EQ(Weights::parse("REC601"), (Weights{2990, 5870, 1140}));
    EXPECT_EQ(Weights::parse("0.2126, 0.7152, 0.0722"), Weights::rec709());
    EXPECT_EQ(Weights::parse("1,1,1"), (Weights{3333, 3334, 3333}));
    EXPECT_EQ(Weights::parse("1,19996,3"), (Weights{0, 9998, 2})); // 0.5 and 1.5 go to even.
    EXPECT_EQ(Weights::parse("1e308,0,1e308"), (Weights{5000, 0, 5000}));
    EXPECT_EQ(Weights::parse(Weights{1, 2, 9997}.name()), (Weights{1, 2, 9997}));
    EXPECT_ERROR(Weights::parse("1,-1,1"), "negative");
    EXPECT_ERROR(Weights::parse("0,0,0"), "all be zero");
    for (const char* text : {"a,b,c", "1,2", "nan,1,1", "inf,1,1", "rec2020", ""})
        EXPECT_ERROR(Weights::parse(text), "three numbers");
}

TEST(Typing, ARegionIsFourWholeNumbers)
{
    EXPECT_EQ(parseRegion("1,2,30,40"), (Rect{1, 2, 30, 40}));
    for (const char* text : {"1,2,3", "-1,0,5,5", "0,0,0,5", "0,0,5,x"})
        EXPECT_ERROR(parseRegion(text), "X,Y,W,H");
}

TEST(Limits, AnImageOverEitherIsRefusedWithItsSize)
{
    EXPECT_NO_THROW(checkImageSize(100'000, 10'000));
    EXPECT_ERROR(checkImageSize(100'001, 1), "100001 x 1 pixels; the limit");
    EXPECT_ERROR(checkImageSize(40'000, 25'001), "1,000 megapixels");
    EXPECT_ERROR(Image({0, 5}, {}), "empty");
}

} // namespace
} // namespace satin::test

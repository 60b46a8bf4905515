// A program with two variants of one test, named as the kernel variants are, for filters_test.py to filter.

#include <gtest/gtest.h>

namespace {

class Variant : public testing::TestWithParam<std::string> {};

TEST_P(Variant, HasItsName)
{
    EXPECT_EQ(testing::UnitTest::GetInstance()->current_test_info()->name(), "HasItsName/" + GetParam());
}

INSTANTIATE_TEST_SUITE_P(Every, Variant, testing::Values("Cpu", "Gpu"),
                         [](const auto& variant) { return variant.param; });

} // namespace

#include "batch/memory_budget.h"

#include <gtest/gtest.h>

#include <future>

namespace satin::test {
namespace {

class Budget : public testing::Test {
protected:
    static constexpr std::uint64_t limit = 100;

    /// A cancelled caller gets what is free at once, and never waits.
    bool hasRoomFor(std::uint64_t bytes)
    {
        std::stop_source cancelled;
        cancelled.request_stop();
        return budget.take(bytes, limit, cancelled.get_token()).has_value();
    }

    MemoryBudget budget;
};

TEST_F(Budget, CountsAShareOnceWhereverItMoves)
{
    MemoryBudget::Share share = budget.take(80, limit, {}).value();
    EXPECT_TRUE(hasRoomFor(20));
    EXPECT_FALSE(hasRoomFor(21));
    share.halve();
    EXPECT_TRUE(hasRoomFor(60));
    EXPECT_FALSE(hasRoomFor(61));
    share = budget.take(10, limit, {}).value();
    EXPECT_TRUE(hasRoomFor(90));
    EXPECT_FALSE(hasRoomFor(91));
}

TEST_F(Budget, WhatIsOverTheLimitRunsAloneAndHoldsUpNothingThatIsFree)
{
    auto large = budget.take(500, limit, {});
    EXPECT_FALSE(hasRoomFor(1));
    EXPECT_TRUE(hasRoomFor(0));
    auto next = std::async(std::launch::async, [&] { return budget.take(500, limit, {}).has_value(); });
    large.reset();
    EXPECT_TRUE(next.get());
}

} // namespace
} // namespace satin::test

#include "devices/backend_pool.h"

#include <gtest/gtest.h>

namespace satin::test {
namespace {

constexpr std::int64_t largeJob = 1'000'000'000;

TEST(BackendPool, LendsEachThreadItsOwnAndUsesThemAgain)
{
    BackendPool pool;
    const Backend* first = nullptr;
    {
        BackendPool::Loan one = pool.borrow("builtin", largeJob);
        first = &one.backend();
    }
    BackendPool::Loan again = pool.borrow(" Builtin", largeJob);
    BackendPool::Loan meanwhile = pool.borrow("builtin", largeJob);
    // The new one is opened first, so it would take the address of a backend that had been freed.
    EXPECT_NE(&meanwhile.backend(), first);
    EXPECT_EQ(&again.backend(), first);
}

TEST(BackendPool, LeavesASmallAutomaticJobToTheBuiltInEngine)
{
    BackendPool pool;
    EXPECT_TRUE(pool.borrow("auto", 1000).isBuiltin());
    EXPECT_FALSE(pool.borrow("auto", largeJob).isBuiltin());
}

TEST(BackendPool, AnAbortedLoanIsNotLentAgain)
{
    BackendPool pool;
    pool.borrow("cpu", largeJob).abort();
    EXPECT_EQ(pool.borrow("cpu", largeJob).backend().device().type, DeviceType::Cpu);
}

} // namespace
} // namespace satin::test

#pragma once

#include "devices/devices.h"

#include <atomic>
#include <cstdint>

namespace satin {

/// Lends backends to the threads of a long-lived host, and keeps them open from one call to the next. Any
/// thread may call. A forked child starts with an empty pool, whatever its parent's threads were doing.
class BackendPool {
    struct Entry;
    struct Shelf;

public:
    /// A backend for one thread at a time. It goes back to the pool unless it was aborted or an exception is
    /// passing. It must not outlive the pool.
    class Loan {
    public:
        ~Loan();
        Loan(const Loan&) = delete;
        Loan& operator=(const Loan&) = delete;

        /// The first call may open the device, and throws as `Devices::open` does.
        Backend& backend();
        /// Whether it is the built-in engine, for which nothing waits on a driver.
        bool isBuiltin() const;
        /// What the backend has had to say since this was last asked.
        std::vector<Notice> takeNotices();
        /// From any thread: makes a call that waits for a driver throw at once.
        void abort();

    private:
        friend class BackendPool;
        Loan(Shelf& shelf, std::unique_ptr<Entry> entry);

        Shelf& m_shelf;
        std::unique_ptr<Entry> m_entry;
        std::atomic<bool> m_isAborted = false;
        int m_exceptionsBefore;
    };

    explicit BackendPool(OnFailure onFailure = OnFailure::Stop) : m_onFailure(onFailure) {}
    ~BackendPool();
    BackendPool(const BackendPool&) = delete;
    BackendPool& operator=(const BackendPool&) = delete;

    /// `choice` is as for `Devices::open`, except that `auto` leaves a small job to the built-in engine.
    /// `work` is pixels times their `Cost::typical`.
    Loan borrow(std::string_view choice, std::int64_t work);

private:
    Shelf& shelf();

    OnFailure m_onFailure;
    std::atomic<Shelf*> m_shelf = nullptr;
};

} // namespace satin

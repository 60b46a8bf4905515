#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <stop_token>

namespace satin {

/// Counts the bytes that threads have in use, and makes one wait that would take too many. Any thread may
/// call.
class MemoryBudget {
public:
    /// Bytes that count until this is destroyed. It must not outlive its budget.
    class Share {
    public:
        Share() = default;
        Share(Share&& other) noexcept;
        Share& operator=(Share&& other) noexcept;
        ~Share() { giveBack(m_bytes); }

        void halve() { giveBack(m_bytes / 2); }

    private:
        friend MemoryBudget;
        Share(MemoryBudget& budget, std::uint64_t bytes) : m_budget(&budget), m_bytes(bytes) {}
        void giveBack(std::uint64_t bytes);

        MemoryBudget* m_budget = nullptr;
        std::uint64_t m_bytes = 0;
    };

    /// Waits until `bytes` more keep the total within `limit`, or else until nothing else is in use. Gives
    /// nothing if `stop` ends the wait.
    std::optional<Share> take(std::uint64_t bytes, std::uint64_t limit, const std::stop_token& stop);

private:
    std::mutex m_mutex;
    std::condition_variable_any m_freed;
    std::uint64_t m_used = 0;
};

} // namespace satin

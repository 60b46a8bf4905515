#include "batch/memory_budget.h"

#include <utility>

namespace satin {

MemoryBudget::Share::Share(Share&& other) noexcept
    : m_budget(other.m_budget), m_bytes(std::exchange(other.m_bytes, 0))
{
}

MemoryBudget::Share& MemoryBudget::Share::operator=(Share&& other) noexcept
{
    giveBack(m_bytes);
    m_budget = other.m_budget;
    m_bytes = std::exchange(other.m_bytes, 0);
    return *this;
}

void MemoryBudget::Share::giveBack(std::uint64_t bytes)
{
    if (bytes == 0)
        return;
    m_bytes -= bytes;
    const std::scoped_lock lock(m_budget->m_mutex);
    m_budget->m_used -= bytes;
    m_budget->m_freed.notify_all();
}

std::optional<MemoryBudget::Share> MemoryBudget::take(std::uint64_t bytes, std::uint64_t limit,
                                                      const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    if (!m_freed.wait(lock, stop, [&] { return bytes == 0 || m_used == 0 || m_used + bytes <= limit; }))
        return std::nullopt;
    m_used += bytes;
    return Share(*this, bytes);
}

} // namespace satin

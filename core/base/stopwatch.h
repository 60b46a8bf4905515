#pragma once

#include <chrono>

namespace satin {

using Milliseconds = std::chrono::duration<double, std::milli>;

/// Wall time since construction.
class Stopwatch {
public:
    Milliseconds elapsed() const { return std::chrono::steady_clock::now() - m_start; }

private:
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

} // namespace satin

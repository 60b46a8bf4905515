#include "peak_memory.h"

#include <filesystem>
#include <fstream>
#include <thread>

namespace satin::test {
namespace {

long kilobytesOf(const std::string& process)
{
    long total = 0;
    std::ifstream rollup("/proc/" + process + "/smaps_rollup");
    for (std::string word; rollup >> word;) {
        if (word == "Pss:")
            rollup >> total;
    }
    // Threads and processes come and go meanwhile.
    std::error_code gone;
    for (std::filesystem::directory_iterator thread("/proc/" + process + "/task", gone), end;
         !gone && thread != end; thread.increment(gone)) {
        std::ifstream children(thread->path() / "children");
        for (std::string child; children >> child;)
            total += kilobytesOf(child);
    }
    return total;
}

} // namespace

double peakMemoryOf(const Words& command)
{
    if (!std::filesystem::exists("/proc/thread-self/children"))
        throw std::runtime_error(
            "this kernel does not list a process's children, so workers would go uncounted");
    Process process(command);
    long peak = 0;
    std::jthread sampler([&, id = std::to_string(process.id())](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(5)))
            peak = std::max(peak, kilobytesOf(id));
    });
    const Finished finished = process.wait();
    sampler.request_stop();
    sampler.join();
    if (finished.status != 0)
        throw std::runtime_error(command.front() + " failed: " + finished.errors);
    return static_cast<double>(peak) * 1024 / 1e6;
}

} // namespace satin::test

#include "devices/team_backend.h"

#include "base/error.h"
#include "base/parallel.h"

#include <numeric>

namespace satin {
namespace {

/// Below this, sharing costs more than it saves.
constexpr std::int64_t smallestSharedPixels = 1 << 18;
/// A member that has not been measured gets this share of the fastest one's rows.
constexpr double trialShare = 1.0 / 16;
/// A member that is slower than this share of the fastest gets no rows.
constexpr double leastUsefulShare = 1.0 / 5;

} // namespace

TeamBackend::TeamBackend(std::vector<std::unique_ptr<Backend>> backends, NoticeHandler notify)
    : m_notify(std::move(notify))
{
    for (auto& backend : backends)
        m_members.push_back({std::move(backend)});
}

DeviceInfo TeamBackend::device() const
{
    DeviceInfo team = m_members.front().backend->device();
    team.id = "all";
    for (std::size_t index = 1; index < m_members.size(); ++index)
        team.name += " + " + m_members[index].backend->device().name;
    return team;
}

bool TeamBackend::together(const std::function<void(int)>& task)
{
    const auto count = static_cast<int>(m_members.size());
    std::vector<std::optional<Error>> failures(count);
    parallelFor(
        count,
        [&](int member, int) {
            try {
                task(member);
            } catch (const Error& error) {
                if (error.kind() != Error::Kind::Device)
                    throw;
                failures[member] = error;
            }
        },
        count);

    for (int member = count - 1; member >= 0; --member) {
        if (!failures[member])
            continue;
        if (m_members.size() == 1)
            throw Error(*failures[member]);
        m_members.erase(m_members.begin() + member);
        m_notify(
            {std::string(failures[member]->what()) + "; continuing without it", failures[member]->details()});
    }
    return static_cast<int>(m_members.size()) == count;
}

std::vector<int> TeamBackend::rowsFor(Rect rect, int radius) const
{
    double fastest = 0;
    for (const Member& member : m_members)
        fastest = std::max(fastest, member.speed.value_or(0));
    std::vector<double> shares;
    for (const Member& member : m_members) {
        const double share = member.speed ? *member.speed / fastest : shares.empty() ? 1 : trialShare;
        shares.push_back(member.speed && share < leastUsefulShare ? 0 : share);
    }

    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    std::vector<int> rows(shares.size());
    for (std::size_t index = 0; index < rows.size() && rect.area() >= smallestSharedPixels; ++index) {
        // Fewer rows than the radius would be mostly margin.
        const auto wanted = static_cast<int>(rect.height * shares[index] / total);
        rows[index] = wanted >= radius ? wanted : 0;
    }
    rows[std::max_element(shares.begin(), shares.end()) - shares.begin()] +=
        rect.height - std::accumulate(rows.begin(), rows.end(), 0);
    return rows;
}

Timing TeamBackend::blur(const Image& source, Rect rect, BlurSettings settings, Image& target)
{
    checkBlurArguments(source, rect, settings, target);
    for (;;) {
        const std::vector<int> rows = rowsFor(rect, settings.radius);
        std::vector<Timing> timings(rows.size());
        std::vector<double> speeds(rows.size());
        const Stopwatch watch;
        const bool done = together([&](int member) {
            if (rows[member] == 0)
                return;
            const Rect band{rect.x, std::accumulate(rows.begin(), rows.begin() + member, rect.y), rect.width,
                            rows[member]};
            timings[member] = m_members[member].backend->blur(source, band, settings, target);
            speeds[member] = static_cast<double>(band.area()) /
                             std::max(0.01, (watch.elapsed() - timings[member].setup).count());
        });
        if (!done)
            continue;

        // Speeds compare only within one call: they vary with the settings and with the picture.
        const bool shared = std::count(rows.begin(), rows.end(), rect.height) == 0;
        Timing slowest;
        for (std::size_t member = 0; member < rows.size(); ++member) {
            slowest = {std::max(slowest.setup, timings[member].setup),
                       std::max(slowest.compute, timings[member].compute)};
            if (shared && rows[member] > 0)
                m_members[member].speed = speeds[member];
        }
        return slowest;
    }
}

void TeamBackend::prepare(PixelFormat format)
{
    together([&](int member) { m_members[member].backend->prepare(format); });
}

Tally TeamBackend::tally(const Image& source, Rect rect, const TallySettings& settings)
{
    Tally counts;
    while (!together([&](int member) {
        if (member == 0)
            counts = m_members.front().backend->tally(source, rect, settings);
    })) {
    }
    return counts;
}

} // namespace satin

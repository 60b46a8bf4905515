#include "devices/team_backend.h"

#include "base/parallel.h"
#include "operation/chain.h"

#include <numeric>
#include <utility>

namespace satin {
namespace {

/// Below this, sharing costs more than it saves.
constexpr std::int64_t smallestSharedPixels = 1 << 18;
/// The first call touches fresh memory, so it takes a second to time a device.
constexpr int callsAlone = 2;
/// A member that has not been measured gets this share of the fastest one's rows.
constexpr double trialShare = 1.0 / 16;
/// A member that is slower than this share of the fastest gets no rows.
constexpr double leastUsefulShare = 1.0 / 5;

} // namespace

Notice continuingWithout(const Error& failure)
{
    return {Message("continuing-without-device", "%1; continuing without it", failure.message()),
            failure.details()};
}

TeamBackend::TeamBackend(std::vector<std::unique_ptr<Backend>> backends, NoticeHandler notify,
                         Successor successor)
    : m_notify(std::move(notify)), m_successor(std::move(successor))
{
    for (auto& backend : backends)
        m_members.push_back({std::move(backend)});
}

DeviceInfo TeamBackend::device() const
{
    DeviceInfo team = m_members.front().backend->device();
    if (m_successor)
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
        if (!m_successor)
            throw Error(*failures[member]);
        if (m_members.size() == 1) {
            m_members.front() = {m_successor(*failures[member])};
            m_successor = nullptr;
            return false;
        }
        m_members.erase(m_members.begin() + member);
        m_notify(continuingWithout(*failures[member]));
    }
    return static_cast<int>(m_members.size()) == count;
}

std::vector<int> TeamBackend::rowsFor(Rect rect, int margin) const
{
    double fastest = 0;
    for (const Member& member : m_members)
        fastest = std::max(fastest, member.speed.value_or(0));
    std::vector<double> shares;
    for (const Member& member : m_members) {
        const double part = member.speed ? *member.speed / fastest : shares.empty() ? 1 : trialShare;
        shares.push_back(member.speed && part < leastUsefulShare ? 0 : part);
    }

    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    const bool share =
        rect.area() >= smallestSharedPixels && m_record.calls >= callsAlone && !m_record.sharingLost;
    std::vector<int> rows(shares.size());
    for (std::size_t index = 0; index < rows.size() && share; ++index) {
        // A band thinner than the margin would be mostly wasted work.
        const auto wanted = static_cast<int>(rect.height * shares[index] / total);
        rows[index] = wanted >= margin ? wanted : 0;
    }
    rows[std::max_element(shares.begin(), shares.end()) - shares.begin()] +=
        rect.height - std::accumulate(rows.begin(), rows.end(), 0);
    return rows;
}

void TeamBackend::learn(Rect rect, const std::vector<int>& rows, const std::vector<Milliseconds>& times)
{
    if (rect.area() < smallestSharedPixels)
        return;
    const auto speedOf = [&](int rowCount, Milliseconds time) {
        return 1.0 * rect.width * rowCount / std::max(0.01, time.count());
    };
    const double speed = speedOf(rect.height, *std::max_element(times.begin(), times.end()));
    if (++m_record.calls <= callsAlone) {
        m_record.speedAlone = std::max(m_record.speedAlone, speed);
        return;
    }
    // Members' speeds compare only within one call: they vary with the settings and with the picture.
    if (std::count(rows.begin(), rows.end(), rect.height) != 0)
        return;
    bool trial = false;
    for (std::size_t member = 0; member < rows.size(); ++member) {
        if (rows[member] > 0)
            trial = !std::exchange(m_members[member].speed, speedOf(rows[member], times[member])) || trial;
    }
    m_record.sharingLost = !trial && speed < m_record.speedAlone;
}

Timing TeamBackend::apply(const HostTask& task, const Chain& effects)
{
    checkChain(task, effects);
    const Rect rect = task.rect;
    const PixelFormat format = task.source.format();
    std::vector<Operation> operations(effects.size());
    std::ranges::transform(effects, operations.begin(), &Effect::operation);
    if (m_record.operations != operations || m_record.format != format)
        m_record = {operations, format};
    for (;; m_record = {operations, format}) {
        const std::vector<int> rows = rowsFor(rect, footprintOf(footprintsOf(effects)).widestMargin());
        std::vector<Timing> timings(rows.size());
        std::vector<Milliseconds> times(rows.size());
        const Stopwatch watch;
        const bool done = together([&](int member) {
            if (rows[member] == 0)
                return;
            const Rect band{rect.x, std::accumulate(rows.begin(), rows.begin() + member, rect.y), rect.width,
                            rows[member]};
            timings[member] = m_members[member].backend->apply(task.in(band), effects);
            times[member] = watch.elapsed() - timings[member].setup;
        });
        if (!done)
            continue;

        learn(rect, rows, times);
        Timing slowest;
        for (const Timing& timing : timings)
            slowest = {std::max(slowest.setup, timing.setup), std::max(slowest.compute, timing.compute)};
        return slowest;
    }
}

void TeamBackend::prepare(PixelFormat format)
{
    together([&](int member) { m_members[member].backend->prepare(format); });
}

void TeamBackend::onBest(const std::function<void(Backend&)>& call)
{
    while (!together([&](int member) {
        if (member == 0)
            call(*m_members.front().backend);
    })) {
    }
}

Tally TeamBackend::tally(const Image& source, Rect rect, const TallySettings& settings)
{
    Tally counts;
    onBest([&](Backend& backend) { counts = backend.tally(source, rect, settings); });
    return counts;
}

Waveform TeamBackend::waveform(const Image& source, Rect rect, const WaveformSettings& settings)
{
    Waveform counts;
    onBest([&](Backend& backend) { counts = backend.waveform(source, rect, settings); });
    return counts;
}

} // namespace satin

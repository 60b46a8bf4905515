#pragma once

#include "base/error.h"
#include "devices/devices.h"

#include <optional>

namespace satin {

/// For a device that has failed while others work beside it.
Notice continuingWithout(const Error& failure);

/// Shares each rectangle's rows among several backends, by how fast each has been. Devices can slow each
/// other down, so it first times the best one alone, and goes on sharing only while that is faster. A member
/// that fails is dropped, and the others do its rows.
class TeamBackend final : public Backend {
public:
    /// Gives the backend that goes on when the last member has failed, or throws.
    using Successor = std::function<std::unique_ptr<Backend>(const Error& failure)>;

    /// The best first. It alone does small rectangles and all counting.
    TeamBackend(std::vector<std::unique_ptr<Backend>> backends, NoticeHandler notify, Successor successor);

    DeviceInfo device() const override;
    void prepare(PixelFormat format) override;
    Timing apply(const HostTask& task, const Chain& effects) override;
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override;
    Waveform waveform(const Image& source, Rect rect, const WaveformSettings& settings) override;

private:
    struct Member {
        std::unique_ptr<Backend> backend;
        /// In pixels a millisecond, once measured.
        std::optional<double> speed;
    };

    /// How the calls with one chain of operations and one format have gone. Speeds are in pixels a
    /// millisecond.
    struct Record {
        std::vector<Operation> operations;
        PixelFormat format;
        int calls = 0;
        double speedAlone = 0;
        bool sharingLost = false;
    };

    /// The rows for each member, from the top down.
    std::vector<int> rowsFor(Rect rect, int margin) const;
    void learn(Rect rect, const std::vector<int>& rows, const std::vector<Milliseconds>& times);

    /// Runs `task` for each member side by side, and drops those that fail. Tells whether none did.
    bool together(const std::function<void(int member)>& task);
    /// Makes the call on the first member that does not fail.
    void onBest(const std::function<void(Backend&)>& call);

    std::vector<Member> m_members;
    NoticeHandler m_notify;
    /// Empty once it has taken over.
    Successor m_successor;
    Record m_record;
};

} // namespace satin

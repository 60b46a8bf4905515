#pragma once

#include "devices/devices.h"

#include <optional>

namespace satin {

/// Shares each rectangle's rows among several backends, by how fast each has been. Devices can slow each
/// other down, so it first times the best one alone, and goes on sharing only while that is faster. A member
/// that fails is dropped, and the others do its rows; only the last one's failure is thrown.
class TeamBackend final : public ChainBackend {
public:
    /// The best first. It alone does small rectangles and all counting.
    TeamBackend(std::vector<std::unique_ptr<Backend>> backends, NoticeHandler notify);

    DeviceInfo device() const override;
    void prepare(PixelFormat format) override;
    Timing applyChain(const Image& source, Rect rect, Chain effects, Image& target) override;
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
    Record m_record;
};

} // namespace satin

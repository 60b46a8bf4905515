#pragma once

#include "devices/devices.h"

#include <optional>

namespace satin {

/// Shares each rectangle's rows among several backends, by how fast each has been. One that would add little
/// stays idle, since waiting for it costs more than it gives. One that fails is dropped, and the others do
/// its rows; only the last one's failure is thrown.
class TeamBackend final : public Backend {
public:
    /// The best first. It alone does small rectangles and tallies.
    TeamBackend(std::vector<std::unique_ptr<Backend>> backends, NoticeHandler notify);

    DeviceInfo device() const override;
    void prepare(PixelFormat format) override;
    Timing blur(const Image& source, Rect rect, BlurSettings settings, Image& target) override;
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override;

private:
    struct Member {
        std::unique_ptr<Backend> backend;
        /// In pixels a millisecond, once measured.
        std::optional<double> speed;
    };

    /// The rows for each member, from the top down.
    std::vector<int> rowsFor(Rect rect, int radius) const;

    /// Runs `task` for each member side by side, and drops those that fail. Tells whether none did.
    bool together(const std::function<void(int member)>& task);

    std::vector<Member> m_members;
    NoticeHandler m_notify;
};

} // namespace satin

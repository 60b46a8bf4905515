#pragma once

#include "opencl/staging_slot.h"
#include "opencl/transfers.h"

#include <list>

namespace satin::opencl {

/// Transfers for a device with memory of its own. Pieces go through pinned slots on queues of their own, so
/// that one piece is packed and sent, and another fetched and unpacked, while the kernels work on a third.
///
/// The last few sources stay on the device if they fit, and only rows that are missing there are sent.
class StagedTransfers final : public Transfers {
public:
    StagedTransfers(Queue queue, std::size_t largestBufferBytes);

    std::optional<Size> pieceSize(const View& image, Rect rect, int margin) const override;
    DeviceImage provide(const Image& image, Rect rect) override;
    DeviceImage reserve(const MutableView& pixels) override;
    void collect(const cl::Event& written) override;
    void finish() override;

    /// Pins every slot at its full size now, which takes far longer than a photograph's transfer does.
    void pinSlots();

    /// The bytes of pixels sent so far.
    std::uint64_t bytesSent() const { return m_bytesSent; }

private:
    struct Resident {
        const std::byte* host;
        std::uint64_t revision;
        DeviceImage image;
        std::vector<bool> rowIsThere;
    };

    /// Slots that take turns, and the queue that copies for them.
    struct Lane {
        Queue queue;
        std::array<std::optional<StagingSlot>, 3> slots;
        /// For each slot, the last command of the kernels' queue that reads it.
        std::array<cl::Event, 3> lastReads;
        std::size_t turn = 0;
    };

    StagingSlot& nextSlot(Lane& lane, std::size_t bytes);
    Resident& residentFor(const Image& image);
    /// Sends `pixels` to consecutive bytes of `buffer`.
    void send(const View& pixels, const Buffer<cl_uchar>& buffer, std::size_t offset);

    Queue m_queue;
    std::size_t m_largestBufferBytes;
    std::size_t m_slotBytes;
    Lane m_uploads;
    Lane m_downloads;
    std::optional<MutableView> m_reserved;
    /// The most recently used first.
    std::list<Resident> m_residents;
    /// For pieces of images that are too large to stay. They take turns, since a source and its mask are
    /// needed at once.
    std::array<ScratchBuffer<cl_uchar>, 2> m_passing;
    std::size_t m_passingTurn = 0;
    std::uint64_t m_bytesSent = 0;
};

} // namespace satin::opencl

#include "opencl/staged_transfers.h"

#include <bit>
#include <cmath>

namespace satin::opencl {
namespace {

/// Large enough for a piece to fill a GPU, and small enough for a photograph to be several pieces.
constexpr std::size_t largestSlotBytes = std::size_t{24} << 20;
/// A source and the three masks that `render` may send with it; or a source, its draft and a result being
/// measured.
constexpr std::size_t mostResidents = 4;

std::size_t packedBytes(const View& pixels)
{
    return pixels.rowBytes() * pixels.size.height;
}

} // namespace

StagedTransfers::StagedTransfers(Queue queue, std::size_t largestBufferBytes)
    : m_queue(std::move(queue)), m_largestBufferBytes(largestBufferBytes),
      m_slotBytes(std::min(largestBufferBytes, largestSlotBytes)), m_uploads{m_queue.sibling()},
      m_downloads{m_queue.sibling()}
{
}

std::optional<Size> StagedTransfers::pieceSize(const View& image, Rect rect, int margin) const
{
    // A piece and its margin fit one slot: as whole rows if enough of them fit, else as a square.
    const auto pixels = static_cast<int>(m_slotBytes / image.format.bytesPerPixel());
    const int rows = pixels / (rect.width + 2 * margin) - 2 * margin;
    if (rows >= std::min(rect.height, 4 * margin + 1))
        return Size{rect.width, rows};
    const int side = static_cast<int>(std::sqrt(pixels)) - 2 * margin;
    return side > 0 ? std::optional(Size{side, side}) : std::nullopt;
}

StagingSlot& StagedTransfers::nextSlot(Lane& lane, std::size_t bytes)
{
    lane.turn = (lane.turn + 1) % lane.slots.size();
    std::optional<StagingSlot>& slot = lane.slots[lane.turn];
    if (slot)
        slot->settle();
    // Pinning is slow, so a slot starts no larger than it must, and grows in few steps.
    if (!slot || slot->buffer().bytes() < bytes)
        slot.emplace(m_queue, lane.queue, std::min(std::bit_ceil(bytes), m_slotBytes));
    return *slot;
}

void StagedTransfers::pinSlots()
{
    for (std::size_t slot = 0; slot < m_uploads.slots.size(); ++slot) {
        nextSlot(m_uploads, m_slotBytes);
        nextSlot(m_downloads, m_slotBytes);
    }
}

void StagedTransfers::send(const View& pixels, const Buffer<cl_uchar>& buffer, std::size_t offset)
{
    // Only the kernels' own queue ever touches the buffers that they read.
    const auto rowsAtOnce = static_cast<int>(m_slotBytes / pixels.rowBytes());
    for (int top = 0; top < pixels.size.height; top += rowsAtOnce) {
        const View part =
            pixels.cropped(pixels.bounds().intersected({0, top, pixels.size.width, rowsAtOnce}));
        StagingSlot& slot = nextSlot(m_uploads, packedBytes(part));
        cl::Event& lastRead = m_uploads.lastReads[m_uploads.turn];
        m_queue.waitFor(slot.send(part, lastRead));
        lastRead = m_queue.enqueue(Message("cannot-copy-on-device", "could not copy pixels on the device"),
                                   [&](const cl::CommandQueue& queue, cl::Event* event) {
                                       return queue.enqueueCopyBuffer(slot.buffer().handle(), buffer.handle(),
                                                                      0, offset + top * part.rowBytes(),
                                                                      packedBytes(part), nullptr, event);
                                   });
        m_queue.flush();
        m_bytesSent += packedBytes(part);
    }
}

StagedTransfers::Resident& StagedTransfers::residentFor(const Image& image)
{
    const View pixels = image.view();
    const auto known = std::find_if(m_residents.begin(), m_residents.end(), [&](const Resident& resident) {
        return resident.revision == image.revision();
    });
    if (known != m_residents.end()) {
        m_residents.splice(m_residents.begin(), m_residents, known);
        return m_residents.front();
    }

    // An earlier state of the same image goes, and so do the oldest while room is short. A buffer that goes
    // is used again if it can be.
    std::optional<Buffer<cl_uchar>> spare;
    const std::size_t bytes = packedBytes(pixels);
    std::size_t total = bytes;
    std::size_t count = 1;
    m_residents.remove_if([&](const Resident& resident) {
        const Buffer<cl_uchar>& buffer = resident.image.buffer;
        const bool stays = resident.host != pixels.data && count < mostResidents &&
                           total + buffer.bytes() <= 2 * m_largestBufferBytes;
        if (stays) {
            total += buffer.bytes();
            ++count;
        } else if (buffer.bytes() >= bytes && buffer.bytes() <= 2 * bytes) {
            spare = buffer;
        }
        return !stays;
    });
    const DeviceImage copy =
        DeviceImage::in(spare ? *spare : Buffer<cl_uchar>(m_queue, bytes), pixels.size, pixels.format);
    return m_residents.emplace_front(
        Resident{pixels.data, image.revision(), copy, std::vector<bool>(pixels.size.height)});
}

DeviceImage StagedTransfers::provide(const Image& image, Rect rect)
{
    if (packedBytes(image.view()) > m_largestBufferBytes) {
        const View pixels = image.view().cropped(rect);
        const Buffer<cl_uchar>& buffer =
            m_passing[m_passingTurn++ % m_passing.size()].reserve(m_queue, packedBytes(pixels));
        send(pixels, buffer, 0);
        return DeviceImage::in(buffer, pixels.size, pixels.format);
    }

    Resident& resident = residentFor(image);
    const auto rows = resident.rowIsThere.begin();
    const auto end = rows + rect.bottom();
    for (auto first = std::find(rows + rect.y, end, false); first != end;
         first = std::find(first, end, false)) {
        const auto last = std::find(first, end, true);
        const Rect missing{0, static_cast<int>(first - rows), image.width(), static_cast<int>(last - first)};
        send(image.view().cropped(missing), resident.image.buffer, resident.image.cropped(missing).offset);
        std::fill(first, last, true);
    }
    return resident.image.cropped(rect);
}

DeviceImage StagedTransfers::reserve(const MutableView& pixels)
{
    m_reserved = pixels;
    return DeviceImage::in(nextSlot(m_downloads, packedBytes(pixels.readOnly())).buffer(), pixels.size,
                           pixels.format);
}

void StagedTransfers::collect(const cl::Event& written)
{
    m_queue.flush();
    m_downloads.slots[m_downloads.turn]->fetch(m_reserved.value(), written);
}

void StagedTransfers::finish()
{
    for (std::size_t step = 1; step <= m_downloads.slots.size(); ++step) {
        if (auto& slot = m_downloads.slots[(m_downloads.turn + step) % m_downloads.slots.size()])
            slot->settle();
    }
    m_queue.finish();
}

} // namespace satin::opencl

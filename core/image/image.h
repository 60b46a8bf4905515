#pragma once

#include "image/shared_memory.h"
#include "image/view.h"

#include <atomic>
#include <memory>

namespace satin {

inline constexpr int maximumSide = 100'000;
inline constexpr std::int64_t maximumPixels = 1'000'000'000;

/// Throws a File error that gives the size and the limit, unless an image of this size is allowed.
void checkImageSize(std::int64_t width, std::int64_t height);

/// A picture that backends can work on. It moves but is never copied by accident; share one through
/// `std::shared_ptr<const Image>`. Each holds a file descriptor, so keep dozens, not thousands.
///
/// Any number of threads may read, and threads may write to rectangles that no other is using.
class Image {
public:
    /// Black and transparent, with rows packed tightly.
    Image(Size size, PixelFormat format);
    /// Tightly packed pixels in `memory`.
    Image(Size size, PixelFormat format, std::shared_ptr<SharedMemory> memory);

    static Image copyOf(const View& pixels);
    /// Works in place on the caller's pixels, which must outlive the image.
    static Image borrow(const MutableView& pixels);

    /// Another handle on the same pixels, for a reader that has to own one. Edit neither while both are in
    /// use.
    Image alias() const;

    Image(Image&& other) noexcept;
    Image& operator=(Image&& other) noexcept;
    ~Image() = default;

    Size size() const { return m_pixels.size; }
    int width() const { return size().width; }
    int height() const { return size().height; }
    Rect bounds() const { return m_pixels.bounds(); }
    PixelFormat format() const { return m_pixels.format; }

    View view() const { return m_pixels.readOnly(); }

    /// Access for writing. Ask again after a backend has read the image: this call is what tells
    /// backends that their copies are stale.
    MutableView edit();

    /// Says that `rect` is about to be written. If that is most of the image, its memory is taken in one go.
    void expectWriting(Rect rect) const;

    /// Names the present contents. No other image, and no earlier state of this one, has the same.
    std::uint64_t revision() const { return m_revision; }

    /// Null for a borrowed image.
    const std::shared_ptr<SharedMemory>& memory() const { return m_memory; }

private:
    explicit Image(const MutableView& pixels);

    std::shared_ptr<SharedMemory> m_memory;
    MutableView m_pixels;
    std::atomic<std::uint64_t> m_revision;
};

} // namespace satin

#include "codecs/tiff/tiff_handle.h"

#include <array>

namespace satin {

TiffHandle::TiffHandle(std::string_view bytes, std::uint64_t directory) : m_bytes(bytes)
{
    open(directory == 0 ? "rm" : "rmh");
    if (directory != 0 && TIFFSetSubDirectory(m_tiff, directory) == 0) {
        TIFFClose(m_tiff);
        check(false);
    }
}

TiffHandle::TiffHandle(OutputFile& file, const char* mode) : m_file(&file)
{
    open(mode);
}

TiffHandle::~TiffHandle()
{
    TIFFClose(m_tiff);
}

void TiffHandle::open(const char* mode)
{
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    const auto ignore = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    const auto keep = [](TIFF*, void* message, const char*, const char* format, va_list arguments) {
        std::array<char, 200> text{};
        std::vsnprintf(text.data(), text.size(), format, arguments);
        *static_cast<std::string*>(message) = text.data();
        return 1;
    };
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), ignore, nullptr);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep, &m_message);

    static constexpr auto self = [](thandle_t handle) { return static_cast<TiffHandle*>(handle); };
    m_tiff = TIFFClientOpenExt(
        "TIFF", mode, this,
        [](thandle_t handle, void* data, tmsize_t count) { return self(handle)->read(data, count); },
        [](thandle_t handle, void* data, tmsize_t count) { return self(handle)->write(data, count); },
        [](thandle_t handle, toff_t offset, int from) {
            TiffHandle& tiff = *self(handle);
            return tiff.m_position = offset + (from == SEEK_CUR   ? tiff.m_position
                                               : from == SEEK_END ? tiff.size()
                                                                  : 0);
        },
        [](thandle_t) { return 0; }, [](thandle_t handle) { return self(handle)->size(); }, nullptr, nullptr,
        options.get());
    check(m_tiff != nullptr);
}

/// While writing, libtiff reads a page's directory back to link it to the next.
tmsize_t TiffHandle::read(void* data, tmsize_t count)
try {
    const std::size_t length = std::min<std::uint64_t>(count, size() - std::min(m_position, size()));
    if (length > 0 && m_file != nullptr)
        m_file->readAt(m_position, length).copy(static_cast<char*>(data), length);
    else if (length > 0)
        m_bytes.copy(static_cast<char*>(data), length, m_position);
    m_position += length;
    return static_cast<tmsize_t>(length);
} catch (...) {
    m_failure = std::current_exception();
    return -1;
}

tmsize_t TiffHandle::write(const void* data, tmsize_t count)
{
    try {
        m_file->writeAt(m_position, asChars(data, count));
        m_position += count;
        return count;
    } catch (...) {
        m_failure = std::current_exception();
        return -1;
    }
}

std::string TiffHandle::block(ttag_t tag) const
{
    std::uint32_t size = 0;
    const void* data = nullptr;
    return TIFFGetField(m_tiff, tag, &size, &data) != 0 ? std::string(asChars(data, size)) : "";
}

std::string TiffHandle::text(ttag_t tag) const
{
    const char* letters = nullptr;
    return TIFFGetField(m_tiff, tag, &letters) != 0 ? letters : "";
}

std::vector<int> TiffHandle::extraSamples() const
{
    std::uint16_t count = 0;
    const std::uint16_t* stated = nullptr;
    if (TIFFGetField(m_tiff, TIFFTAG_EXTRASAMPLES, &count, &stated) == 0)
        return {};
    return {stated, stated + count};
}

void TiffHandle::check(bool succeeded) const
{
    if (m_failure)
        std::rethrow_exception(m_failure);
    if (!succeeded && m_file != nullptr)
        refuseToEncode(*m_file, Message::verbatim(m_message));
    if (!succeeded)
        refuseDamaged(Message::verbatim(m_message));
}

} // namespace satin

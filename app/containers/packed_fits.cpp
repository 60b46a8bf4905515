#include "containers/packed_fits.h"

#include "containers/fits_units.h"
#include "image/image.h"
#include "image/memory_check.h"
#include "platform/available_memory.h"
#include "platform/paths.h"
#include "platform/system.h"
#include "storage/bytes.h"
#include "worker/worker.h"

#include <gio/gio.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>

namespace satin {
namespace {

/// Appends at most `limit` bytes, and gives whether those were all.
bool gunzip(std::string_view packed, std::size_t limit, std::string& plain)
{
    constexpr int gzipOnly = 16;
    constexpr std::size_t piece = 1 << 20;
    z_stream stream{};
    if (inflateInit2(&stream, gzipOnly + MAX_WBITS) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
    int status = Z_OK;
    while (status == Z_OK && plain.size() < limit) {
        const std::size_t given = std::min(piece, packed.size());
        const std::size_t room = std::min(piece, limit - plain.size());
        plain.resize(plain.size() + room);
        stream.next_in = const_cast<Bytef*>(asBytes(packed));
        stream.avail_in = static_cast<uInt>(given);
        stream.next_out = reinterpret_cast<Bytef*>(&plain[plain.size() - room]);
        stream.avail_out = static_cast<uInt>(room);
        status = inflate(&stream, Z_NO_FLUSH);
        packed.remove_prefix(given - stream.avail_in);
        plain.resize(plain.size() - stream.avail_out);
        // Parallel compressors write one stream after another.
        if (status == Z_STREAM_END && packed.starts_with("\x1f\x8b"))
            status = inflateReset(&stream);
    }
    return status == Z_STREAM_END;
}

/// Throws unless the unpacked images would fit in memory, in both processes.
bool hasCompressedImages(std::string_view file)
{
    Size size;
    double bytes = 0;
    for (const FitsUnit& unit : fits::unitsOf(file)) {
        const fits::Cards cards(file, unit);
        const std::vector<std::int64_t> axes =
            cards.isCompressedImage() ? cards.axes("Z") : std::vector<std::int64_t>();
        if (axes.size() < 2)
            continue;
        checkImageSize(axes[0], axes[1]);
        size = {static_cast<int>(axes[0]), static_cast<int>(axes[1])};
        double unitBytes = std::abs(cards.number("ZBITPIX").value_or(0)) / 8;
        for (const std::int64_t length : axes)
            unitBytes *= static_cast<double>(length);
        bytes += unitBytes;
    }
    if (size.area() > 0)
        checkMemory(size, static_cast<std::uint64_t>(std::fmin(3 * bytes, 1e18)));
    return size.area() > 0;
}

std::string throughUnpacker(std::string_view file)
{
    const std::filesystem::path program =
        platform::resolvedPath(worker::WorkerSetup::findProgram()).replace_filename("satin-unpack") +=
        platform::programSuffix;
    const auto flags = static_cast<GSubprocessFlags>(
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    const std::unique_ptr<GSubprocess, decltype(&g_object_unref)> child(
        g_subprocess_new(flags, nullptr, program.string().c_str(), nullptr), g_object_unref);
    if (!child)
        throw Error(Error::Kind::File,
                    Message("unpacker-missing", "it is compressed, and %1 could not be started", program));
    using OwnedBytes = std::unique_ptr<GBytes, decltype(&g_bytes_unref)>;
    const OwnedBytes input(g_bytes_new_static(file.data(), file.size()), g_bytes_unref);
    GBytes* written = nullptr;
    const bool hasEnded =
        g_subprocess_communicate(child.get(), input.get(), nullptr, &written, nullptr, nullptr) != 0;
    const OwnedBytes output(written, g_bytes_unref);
    if (!hasEnded || g_subprocess_get_successful(child.get()) == 0)
        refuseDamaged(Message("damage-fits-tiles", "its compressed tiles cannot be unpacked"));
    return std::string(asChars(g_bytes_get_data(written, nullptr), g_bytes_get_size(written)));
}

} // namespace

bool isGzippedFits(std::string_view start)
{
    constexpr std::string_view signature = "SIMPLE  =";
    std::string plain;
    if (start.starts_with("\x1f\x8b"))
        gunzip(start, signature.size(), plain);
    return plain == signature;
}

std::optional<std::string> unpackedFits(std::string_view file)
{
    std::optional<std::string> plain;
    if (isGzippedFits(file)) {
        const std::size_t limit = platform::availableMemoryBytes() / 3;
        if (!gunzip(file, limit, plain.emplace()))
            plain->size() == limit ? throw std::bad_alloc() : refuseDamaged({});
        file = *plain;
    }
    if (hasCompressedImages(file))
        plain = throughUnpacker(file);
    return plain;
}

} // namespace satin

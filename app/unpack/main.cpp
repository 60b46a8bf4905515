// satin-unpack: copies a FITS file from standard input to standard output, with its tile-compressed images
// unpacked. It is a process of its own because a damaged file can crash CFITSIO, or corrupt its memory.

#include "platform/console.h"

#include <fitsio.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>

namespace {

/// CFITSIO translates the cards in their order. So it fails on astropy's files, where `BZERO` comes before
/// `ZBITPIX`.
void moveEarlyCardsToEnd(fitsfile* file, int* status)
{
    std::array<char, FLEN_CARD> card{};
    int count = 0;
    fits_get_hdrspace(file, &count, nullptr, status);
    for (int place = 1; count-- > 0 && fits_read_record(file, place, card.data(), status) == 0 &&
                        !std::string_view(card.data()).starts_with("ZBITPIX");) {
        if (card.front() == 'T' || fits_get_keyclass(card.data()) <= TYP_CMPRS_KEY) {
            ++place;
        } else {
            fits_delete_record(file, place, status);
            fits_write_record(file, card.data(), status);
        }
    }
}

} // namespace

int main()
{
    satin::platform::prepareProgram();
    constexpr std::size_t blockBytes = 2880;
    std::ostringstream input;
    std::ios::sync_with_stdio(false);
    input << std::cin.rdbuf();
    std::string packed = std::move(input).str();
    packed.resize((packed.size() + blockBytes - 1) / blockBytes * blockBytes);

    // Each of these calls does nothing once one has failed.
    int status = 0;
    void* source = packed.data();
    std::size_t sourceSize = packed.size();
    fitsfile* from = nullptr;
    fits_open_memfile(&from, "packed", READWRITE, &source, &sourceSize, 0, nullptr, &status);
    std::size_t targetSize = blockBytes;
    void* target = std::calloc(targetSize, 1);
    fitsfile* to = nullptr;
    fits_create_memfile(&to, &target, &targetSize, packed.size(), std::realloc, &status);

    int count = 0;
    fits_get_num_hdus(from, &count, &status);
    for (int unit = 1; unit <= count && fits_movabs_hdu(from, unit, nullptr, &status) == 0; ++unit) {
        if (fits_is_compressed_image(from, &status) != 0) {
            moveEarlyCardsToEnd(from, &status);
            fits_img_decompress(from, to, &status);
        } else {
            fits_copy_hdu(from, to, 0, &status);
        }
    }
    LONGLONG end = 0;
    fits_flush_file(to, &status);
    fits_get_hduaddrll(to, nullptr, nullptr, &end, &status);
    fits_close_file(to, &status);
    const bool isWritten =
        status == 0 && std::fwrite(target, end, 1, stdout) == 1 && std::fflush(stdout) == 0;
    std::_Exit(isWritten ? EXIT_SUCCESS : EXIT_FAILURE);
}

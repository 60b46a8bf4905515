#pragma once

// What every format's encoder is given. An encoding belongs to one thread.

#include "base/control.h"
#include "io/common/output_file.h"
#include "io/common/picture.h"

namespace satin::io {

/// Throws the File error for a file that its encoder could not write.
[[noreturn]] void refuseToEncode(const OutputFile& file, const Message& cause);

/// The pixels and the metadata are already such as the format's traits allow.
struct Encoding {
    View pixels;
    const Metadata& metadata;
    int quality;
    OutputFile& file;
    const Control& control;
    Notes& notes;

    /// Reports that `rows` rows are written. Gives false once cancelled.
    bool reached(int rows) const;
    /// Appends one piece of `length` bytes for each row. `fill` gets them zeroed, or as it left them before.
    void appendRows(std::size_t length, const std::function<void(int y, char* row)>& fill) const;
    [[noreturn]] void fail(const Message& cause) const { refuseToEncode(file, cause); }
};

/// Copies a row with 16-bit samples most significant byte first, as PNG and PNM store them.
void copyRowBigEndian(const View& pixels, int y, void* target);

} // namespace satin::io

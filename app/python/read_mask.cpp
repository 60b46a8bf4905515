// satin-read-mask FILE WIDTH HEIGHT: prints the 16-bit samples of a mask of that size, in the machine's byte
// order. The Python module runs it, so that no image codec enters Python's process: libvips changes the
// environment, and its threads do not survive a fork. The exit status is 2 for another size.

#include "files/mask_file.h"

#include <iostream>

int main(int count, char** words)
try {
    if (count != 4) {
        std::cerr << "satin-read-mask is started by the Python module. It is of no use alone.\n";
        return 2;
    }
    const satin::Image mask =
        satin::MaskFile(words[1]).readFor({std::stoi(words[2]), std::stoi(words[3])}).toImage();
    std::cout.write(mask.view().row<char>(0), static_cast<std::streamsize>(mask.view().spanBytes()));
    return std::cout.flush() ? 0 : 1;
} catch (const satin::Error& error) {
    std::cerr << error.what() << '\n';
    return error.kind() == satin::Error::Kind::Usage ? 2 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

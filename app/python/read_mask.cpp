// satin-read-mask FILE: prints a mask's width and height on a line, and then its 16-bit samples in the
// machine's byte order. The Python module runs it, so that no image codec enters Python's process: libvips
// changes the environment, and its threads do not survive a fork.

#include "files/mask_file.h"

#include <iostream>

int main(int count, char** words)
try {
    if (count != 2) {
        std::cerr << "satin-read-mask is started by the Python module. It is of no use alone.\n";
        return 2;
    }
    const satin::Image mask = satin::readMask(words[1]).toImage();
    std::cout << mask.width() << ' ' << mask.height() << '\n';
    std::cout.write(mask.view().row<char>(0), static_cast<std::streamsize>(mask.view().spanBytes()));
    return std::cout.flush() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

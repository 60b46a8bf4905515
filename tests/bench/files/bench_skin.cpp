// Times Select Skin, from decoded pixels to the finished mask.
//
//     bench_skin PHOTO...

#include "base/stopwatch.h"
#include "files/reading.h"
#include "skin/skin_selection.h"

#include <iostream>

int main(int count, char** words)
try {
    using namespace satin;
    for (const char* file : std::span(words + 1, count - 1)) {
        const Picture picture = readPicture(file).value();
        std::array<double, 7> times{};
        std::size_t faces = 0;
        for (double& time : times) {
            const Stopwatch watch;
            faces = findSkin(picture.image.view(), picture.metadata.profile).value().faces.size();
            time = watch.elapsed().count();
        }
        const double first = times.front();
        std::ranges::sort(times);
        std::cout << file << ": " << faces << " faces; first " << first << " ms, median "
                  << times[times.size() / 2] << " ms\n";
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

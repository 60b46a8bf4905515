#include "base/spelling.h"

#include "base/text.h"

#include <array>

namespace satin {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 3> americanAndBritish{
    {{"color", "colour"}, {"gray", "grey"}, {"artifact", "artefact"}}};

std::string standardSpelling(std::string_view name)
{
    std::string spelling = lowered(trimmed(name));
    std::erase_if(spelling,
                  [](char letter) { return std::string_view(" -_.").find(letter) != std::string::npos; });
    for (const auto& [american, british] : americanAndBritish) {
        for (auto at = spelling.find(american); at != std::string::npos; at = spelling.find(american, at))
            spelling.replace(at, american.size(), british);
    }
    return spelling;
}

} // namespace

bool isSameName(std::string_view first, std::string_view second)
{
    return standardSpelling(first) == standardSpelling(second);
}

} // namespace satin

#include "batch/name_pattern.h"

#include "base/spelling.h"
#include "base/text.h"

#include <algorithm>
#include <set>

namespace satin {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t fewestDigits = 3;

std::string expanded(std::string_view pattern, const std::string& name, const std::string& number)
{
    std::string result;
    for (std::string_view rest = pattern; !rest.empty();) {
        const std::size_t close = rest.front() == '{' ? rest.find('}') : std::string_view::npos;
        const std::string_view field = close == std::string_view::npos ? "" : rest.substr(1, close - 1);
        if (isSameName(field, "name") || isSameName(field, "number")) {
            result += isSameName(field, "name") ? name : number;
            rest.remove_prefix(close + 1);
        } else if (std::string_view("{}/").find(rest.front()) == std::string_view::npos) {
            result += rest.front();
            rest.remove_prefix(1);
        } else {
            throw Error(Error::Kind::Usage, Message("plan-name-pattern",
                                                    "a name may hold {name} and {number}, but no other "
                                                    "braces and no /, so \"%1\" will not do",
                                                    pattern));
        }
    }
    return result;
}

void checkPattern(std::string_view pattern, const std::vector<BatchItem>& items)
{
    const std::string typedExtension = fs::path(pattern).extension().string();
    if (formatOfExtension(typedExtension))
        throw Error(Error::Kind::Usage,
                    Message("plan-name-extension", "leave %1 off the name: the format decides the extension",
                            typedExtension));
    const auto folderOf = [](const BatchItem& item) { return item.output.parent_path(); };
    if (pattern.find('{') == std::string_view::npos &&
        std::ranges::adjacent_find(items, {}, folderOf) != items.end())
        throw Error(Error::Kind::Usage,
                    Message("plan-name-fixed", "every result would be named \"%1\"; add {name} or {number}",
                            pattern));
}

/// Those that get no result come last, so that they leave no gaps and clash with nothing.
std::vector<std::size_t> numbersOf(const std::vector<BatchItem>& items, const BatchRequest& request)
{
    std::vector<std::size_t> numbers(items.size());
    std::set<std::size_t> used;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (const auto given = request.numbers.find(items[index].input);
            given != request.numbers.end() && used.insert(given->second).second)
            numbers[index] = given->second;
    }
    std::size_t next = 1;
    for (const bool isLast : {false, true}) {
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (numbers[index] != 0 ||
                (!isLast && request.getsResult && !request.getsResult(items[index].input)))
                continue;
            while (used.contains(next))
                ++next;
            numbers[index] = next++;
        }
    }
    return numbers;
}

} // namespace

void applyNamePattern(std::vector<BatchItem>& items, const BatchRequest& request)
{
    const std::string& pattern = request.namePattern;
    checkPattern(pattern, items);
    const std::size_t digits = std::max(fewestDigits, std::to_string(items.size()).size());
    const std::vector<std::size_t> numbers =
        usesNumber(pattern) ? numbersOf(items, request) : std::vector<std::size_t>(items.size());
    for (std::size_t index = 0; index < items.size(); ++index) {
        fs::path& output = items[index].output;
        std::string number = std::to_string(numbers[index]);
        number.insert(0, digits - std::min(digits, number.size()), '0');
        const std::string name = bareNameOf(output);
        output.replace_filename(expanded(pattern, name, number) +
                                output.filename().string().substr(name.size()));
    }
}

bool usesNumber(std::string_view pattern)
{
    return expanded(pattern, {}, "1") != expanded(pattern, {}, "2");
}

std::optional<std::size_t> numberInName(const fs::path& result, std::string_view pattern,
                                        const fs::path& input)
{
    const std::string wanted = bareNameOf(result);
    const std::string name = bareNameOf(input);
    const std::size_t start = std::min(expanded(pattern, name, "/").find('/'), wanted.size());
    for (std::size_t count = fewestDigits; start + count <= wanted.size(); ++count) {
        const std::string digits = wanted.substr(start, count);
        if (const int number = parseInteger(digits).value_or(0);
            number > 0 && expanded(pattern, name, digits) == wanted)
            return number;
    }
    return std::nullopt;
}

} // namespace satin

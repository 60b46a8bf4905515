#include "storage/unicode.h"

#include "base/error.h"

#include <glib.h>

#include <memory>

namespace satin {
namespace {

using GlibText = std::unique_ptr<char, decltype(&g_free)>;

} // namespace

std::string validUtf8(std::string_view text)
{
    return text.empty()
               ? ""
               : GlibText(g_utf8_make_valid(text.data(), static_cast<gssize>(text.size())), g_free).get();
}

std::string textAsUtf8(std::string_view bytes)
{
    if (bytes.starts_with("\xef\xbb\xbf"))
        return std::string(bytes.substr(3));
    if (!bytes.starts_with("\xff\xfe") && !bytes.starts_with("\xfe\xff"))
        return std::string(bytes);
    gsize size = 0;
    const GlibText text(g_convert(bytes.data(), static_cast<gssize>(bytes.size()), "UTF-8", "UTF-16", nullptr,
                                  &size, nullptr),
                        g_free);
    if (!text)
        throw Error(Error::Kind::Usage,
                    Message("text-bad-utf16", "it starts as UTF-16 text but is not; save it as UTF-8"));
    return {text.get(), size};
}

std::string utf8OrLatin1(std::string_view text)
{
    if (validUtf8(text) == text)
        return std::string(text);
    return GlibText(g_convert(text.data(), static_cast<gssize>(text.size()), "UTF-8", "ISO-8859-1", nullptr,
                              nullptr, nullptr),
                    g_free)
        .get();
}

std::string latin1(std::string_view utf8)
{
    return GlibText(g_convert_with_fallback(validUtf8(utf8).c_str(), -1, "ISO-8859-1", "UTF-8", "?", nullptr,
                                            nullptr, nullptr),
                    g_free)
        .get();
}

bool isAscii(std::string_view text)
{
    return g_str_is_ascii(std::string(text).c_str()) != 0;
}

std::string toUtf8(std::wstring_view text)
{
    std::string result;
    for (const wchar_t letter : text) {
        std::string bytes(6, '\0');
        result.append(bytes, 0, g_unichar_to_utf8(static_cast<gunichar>(letter), bytes.data()));
    }
    return validUtf8(result);
}

} // namespace satin

// A driver may scribble on a worker's memory. Whatever decodes must survive another trip unchanged.

#include "fuzz/fuzz.h"
#include "worker/messages.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace satin;
    const auto check = [&](auto decode) {
        if (const auto message = test::unlessRefused([&] { return decode(test::textOf(data, size)); })) {
            const std::string bytes = worker::encode(*message);
            test::require(worker::encode(decode(bytes)) == bytes);
        }
    };
    check(worker::decodeRequest);
    check(worker::decodeReply);
    return 0;
}

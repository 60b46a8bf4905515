// Coded messages: their text, and their way through the worker's socket and the disk cache.

#include "base/message_bytes.h"
#include "base/system_message.h"
#include "base/text.h"
#include "core/errors.h"
#include "core/machine.h"
#include "devices/doctor.h"

namespace satin::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

/// A language in which each message is its code, with its arguments in brackets.
std::string codeAsWording(const Message& message)
{
    std::string wording = message.code + "[";
    for (std::size_t number = 1; number <= message.arguments.size(); ++number)
        wording += (number > 1 ? "|%" : "%") + std::to_string(number);
    return wording + "]";
}

Message nested(int depth, const Message& shell)
{
    Message message = Message::verbatim("core");
    for (int level = 0; level < depth; ++level) {
        Message outer = shell;
        outer.arguments = {message};
        message = outer;
    }
    return message;
}

TEST(CodedMessage, LeavesPlaceholdersInsideNamesAlone)
{
    const Message message = about("100%2.png", Message("size", "%2% of %1", 7, 50));
    EXPECT_EQ(message.text(), "100%2.png: 50% of 7");
    EXPECT_EQ(message.text(codeAsWording), "about[100%2.png|size[7|50]]");
}

TEST(CodedMessage, SaysASystemErrorInTheSystemsOwnWords)
{
    for (int number = 1; number <= EDQUOT; ++number) {
        const std::error_code error(number, std::system_category());
        EXPECT_EQ(lowered(systemMessage(error).text()), lowered(error.message()));
    }
    for (const int common : {ENOENT, EACCES, ENOSPC, EROFS, EDQUOT, EIO, EFBIG})
        EXPECT_NE(systemMessage({common, std::generic_category()}).code, "") << common;
}

TEST(CodedMessage, SurvivesAsBytesButNotWhenTheyAreCutOrPadded)
{
    const Message message = about("3:a\n", Message("size", "%1 x %2", 7, Message()));
    const std::string bytes = bytesOf(message);
    EXPECT_EQ(parseMessageBytes(bytes), message);
    for (std::size_t size = 0; size < bytes.size(); ++size)
        EXPECT_EQ(parseMessageBytes(bytes.substr(0, size)), std::nullopt) << size;
    EXPECT_EQ(parseMessageBytes(bytes + "0:"), std::nullopt);
    EXPECT_EQ(parseMessageBytes("99999999999999999999999:"), std::nullopt);
}

TEST(CodedMessage, FromADamagedWorkerIsRefusedIfTooDeepOrTooLong)
{
    const auto sendAndReceive = [](const Message& message) {
        const worker::Reply reply = worker::Failure{.message = message};
        return std::get<worker::Failure>(worker::decodeReply(worker::encode(reply))).message;
    };
    const Message once("once", "(%1)", 0);
    EXPECT_EQ(sendAndReceive(nested(20, once)), nested(20, once));
    EXPECT_ERROR(sendAndReceive(nested(100, once)), "damaged");
    EXPECT_ERROR(sendAndReceive(nested(20, Message("often", "%1%1%1%1", 0))), "damaged");
}

class CodedNotices : public Machine {
protected:
    /// What opening `auto` and using it gives, in codes.
    std::vector<std::string> noticesOfAStart() const
    {
        std::vector<std::string> notices;
        const auto listen = [&](const Notice& notice) {
            notices.push_back(notice.message.text(codeAsWording));
        };
        expectExact(*Devices(setup).open("auto", listen));
        return notices;
    }
};

TEST_F(CodedNotices, KeepTheirCodesThroughTheWorkerAndTheCache)
{
    installFake("FailsToCompile");
    const std::string cause =
        "cannot-build-kernel[cl-status[CL_BUILD_PROGRAM_FAILURE|cl-build-program-failure[]]]";
    EXPECT_THAT(noticesOfAStart(), Contains(HasSubstr("device-failed[Fake GPU FailsToCompile|" + cause)));
    EXPECT_THAT(noticesOfAStart(), Contains(HasSubstr("failed-earlier[" + cause)));
}

TEST_F(CodedNotices, ComeFromAFreshTryIfTheCacheHoldsPlainEnglish)
{
    installFake("Aborts");
    const auto today = std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now());
    const std::string entry = std::to_string(today.time_since_epoch().count()) + " the driver hung";
    const DiskCache failures(setup.cacheFolder / "failures");
    for (const char* prefix : {"", "coded\n"})
        failures.store(prefix + setup.drivers[0].fingerprint(), entry);
    const std::vector<std::string> notices = noticesOfAStart();
    EXPECT_THAT(notices, Contains(HasSubstr("driver-crashed[signal-abort[]|stage-list[]]")));
    EXPECT_THAT(notices, Not(Contains(HasSubstr("failed-earlier"))));
}

TEST(CodedAdvice, IsNotChosenByTheWordsOfAProblem)
{
    const Message problem("worker-did-not-start", "%1 did not start", "/opt/libOpenCL/satin-worker");
    const Findings findings{.loaderProblem = problem};
    EXPECT_EQ(adviceFor(findings).at(0).code, "advice-worker");
}

} // namespace
} // namespace satin::test

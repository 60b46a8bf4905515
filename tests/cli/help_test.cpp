#include "base/text.h"
#include "cli/program.h"

namespace satin::test {
namespace {

class Help : public Program {
protected:
    /// What Bash offers for the last of these words.
    std::string completions(const Words& words) const
    {
        const std::string script = R"(source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                                      _satin "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}")";
        return outputOf(
            command(words, {"bash", "-c", script, SATIN_SOURCE "/resources/packaging/completion.bash"}));
    }
};

TEST_F(Help, EveryOptionIsInTheManualAndTheManualPage)
{
    const std::string manual = folder.read(SATIN_SOURCE "/docs/command-line.md");
    std::string page = folder.read(SATIN_SOURCE "/resources/packaging/satin-cli.1.in");
    std::erase(page, '\\');
    int count = 0;
    for (const std::string name : {"blur", "stats", "devices", "doctor", "presets"}) {
        const std::string help = succeed(name + " --help").output;
        for (const std::string_view line : split(help, '\n')) {
            if (!line.starts_with('-'))
                continue;
            const std::string option(split(line.substr(line.find("--")), ' ').front());
            EXPECT_TRUE(manual.find(option) != std::string::npos && page.find(option) != std::string::npos)
                << option;
            ++count;
        }
    }
    EXPECT_GT(count, 30);
    EXPECT_THAT(succeed("--version").output, testing::MatchesRegex("satin-cli [0-9.]+\n"));
}

TEST_F(Help, TheWordHelpWorksLikeTheOption)
{
    EXPECT_THAT(succeed("help").output, HasSubstr("Usage: satin-cli COMMAND"));
    EXPECT_EQ(succeed("help stats").output, succeed("stats --help").output);
}

TEST_F(Help, BashCompletesCommandsOptionsAndValues)
{
    EXPECT_EQ(completions({"d"}), "devices doctor\n");
    EXPECT_EQ(completions({"stats", "--re"}), "--region --recursive\n");
    EXPECT_EQ(completions({"blur", "--preset", "s"}), "skin scan\n");
    EXPECT_EQ(completions({"blur", "--device", "bu"}), "builtin\n");
    EXPECT_EQ(completions({"blur", "pho"}), "\n") << "files are left to Bash";
}

} // namespace
} // namespace satin::test

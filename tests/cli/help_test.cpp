#include "base/text.h"
#include "cli/program.h"
#include "recipes/layer_settings.h"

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
            command(words, {"bash", "-c", script, SATIN_SOURCES "/resources/packaging/completion.bash"}));
    }

    /// The first word of each line below "Subcommands:".
    Words subcommands() const
    {
        const std::string help = succeed("--help").output;
        Words names;
        for (const std::string_view line :
             split(std::string_view(help).substr(help.find("Subcommands:\n") + 13), '\n')) {
            if (line.empty())
                break;
            names.emplace_back(split(line, ' ').front());
        }
        return names;
    }

    /// The long options that the subcommand's help lists.
    Words optionsOf(const std::string& subcommand) const
    {
        const std::string help = succeed(subcommand + " --help").output;
        Words options;
        for (const std::string_view line : split(help, '\n')) {
            if (line.starts_with('-'))
                options.emplace_back(split(line.substr(line.find("--")), ' ').front());
        }
        return options;
    }
};

/// Matches a text that holds the word, and not just a longer one that starts with it.
auto names(const std::string& word)
{
    return testing::ContainsRegex(word + "[^a-z-]");
}

TEST_F(Help, EveryCommandAndOptionIsInTheManualTheManualPageAndTheCompletions)
{
    const std::string manual = folder.read(SATIN_SOURCES "/docs/command-line.md");
    std::string page = folder.read(SATIN_SOURCES "/resources/packaging/satin-cli.1.in");
    std::erase(page, '\\');
    const std::string offeredCommands = completions({""});
    int count = 0;
    for (const std::string& name : subcommands()) {
        EXPECT_TRUE(testing::Value(manual, names("`" + name)) &&
                    testing::Value(page, names("satin-cli " + name)))
            << name;
        EXPECT_THAT(offeredCommands, names(name));
        const std::string offered = completions({name, "--"});
        for (const std::string& option : optionsOf(name)) {
            EXPECT_TRUE(testing::Value(manual, names(option)) && testing::Value(page, names(option)))
                << option;
            EXPECT_THAT(offered, names(option));
            ++count;
        }
    }
    EXPECT_GT(count, 55);
    EXPECT_THAT(succeed("--version").output, testing::MatchesRegex("satin-cli [0-9.]+\n"));
}

TEST_F(Help, GivesEveryParameterItsRangeAndDefault)
{
    for (const OperationCommand& subcommand : operationCommands()) {
        const std::string help = succeed(std::string(subcommand.name) + " --help").output;
        for (const auto& [parameter, value] : settingsOf(Layer{subcommand.operation})) {
            const std::string range =
                parameter.choices.empty()
                    ? parameter.format(parameter.minimum) + " to " + parameter.format(parameter.maximum)
                    : std::string(parameter.choices.back().name);
            EXPECT_THAT(help,
                        testing::ContainsRegex(joined(
                            {flagOf(parameter), range, "default " + parameter.format(value)}, "[^\n]*")));
        }
    }
}

TEST_F(Help, TheWordHelpWorksLikeTheOption)
{
    EXPECT_THAT(succeed("help").output, HasSubstr("Usage: satin-cli COMMAND"));
    EXPECT_EQ(succeed("help stats").output, succeed("stats --help").output);
}

TEST_F(Help, BashCompletesCommandsOptionsAndValues)
{
    EXPECT_EQ(completions({"d"}), "denoise devices doctor\n");
    EXPECT_EQ(completions({"stats", "--re"}), "--region --recursive\n");
    EXPECT_EQ(completions({"blur", "--preset", "s"}), "skin scan\n");
    EXPECT_EQ(completions({"blur", "--device", "bu"}), "builtin\n");
    EXPECT_EQ(completions({"blur", "--mode", ""}), "rgb luma chroma\n");
    EXPECT_EQ(completions({"blur", "-t", ""}), "auto\n");
    EXPECT_EQ(completions({"apply", "--depth", ""}), "8 16\n");
    EXPECT_EQ(completions({"apply", "--recipe", ""}), "\n");
    EXPECT_EQ(completions({"blur", "pho"}), "\n") << "files are left to Bash";
}

} // namespace
} // namespace satin::test

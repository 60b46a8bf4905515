// The only user of CLI11.

#include "cli/options.h"

#include "base/error.h"
#include "base/spelling.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace satin::cli {
namespace {

/// Inputs are not declared to CLI11, which would split a name in square brackets into a list.
class UsageFormatter final : public CLI::Formatter {
public:
    explicit UsageFormatter(std::string usage) : m_usage(std::move(usage)) { column_width(32); }

    std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override
    {
        return "\nUsage: satin-cli " + m_usage + "\n";
    }
    std::string make_option_opts(const CLI::Option* option) const override
    {
        return option->get_type_size() == 0 ? "" : " " + option->get_type_name();
    }

private:
    std::string m_usage;
};

/// CLI11's two complaints that a slip can cause are "--radius: 1 required R missing" and "json was given a
/// disallowed flag override".
std::string plainWords(const std::string& complaint)
{
    if (complaint.ends_with(" missing"))
        return complaint.substr(0, complaint.find(':')) + " needs a value";
    if (complaint.ends_with(" flag override"))
        return "--" + complaint.substr(0, complaint.find(' ')) + " takes no value";
    return complaint;
}

/// Gives each long option the spelling that it was declared with, and leaves the options' values alone.
void respellOptions(const CLI::App& command, std::vector<std::string>& words)
{
    for (auto word = words.begin(); word != words.end(); ++word) {
        const std::size_t nameEnd = std::min(word->find('='), word->size());
        for (const CLI::Option* option : command.get_options()) {
            if (word->starts_with("--") && isSameName(word->substr(0, nameEnd), option->get_name())) {
                word->replace(0, nameEnd, option->get_name());
                break;
            }
        }
        const CLI::Option* option = word->starts_with('-') ? command.get_option_no_throw(*word) : nullptr;
        if (option != nullptr && option->get_type_size() > 0 && word + 1 != words.end())
            ++word;
    }
}

} // namespace

void refuse(const std::string& message)
{
    throw Error(Error::Kind::Usage, Message::verbatim(message));
}

void Options::value(const std::string& names, const std::string& placeholder, const std::string& description)
{
    m_app->add_option(names)->description(description)->type_name(placeholder)->group(m_heading)->take_last();
}

void Options::flag(const std::string& names, const std::string& description)
{
    m_app->add_flag(names, description)->disable_flag_override()->group(m_heading);
}

bool Options::chosen() const
{
    return m_app->parsed();
}

bool Options::has(const std::string& name) const
{
    const CLI::Option* option = m_app->get_option_no_throw(name);
    return option != nullptr && option->count() > 0;
}

std::optional<std::string> Options::text(const std::string& name) const
{
    if (!has(name))
        return std::nullopt;
    // An unset shell variable must not pass for a default, nor make the next option into a file's name.
    const std::string& given = m_app->get_option(name)->results().back();
    if (given.empty())
        refuse(name + " needs a value, and got an empty one");
    if (given.starts_with("--") && m_app->get_option_no_throw(given) != nullptr)
        refuse(name + " needs a value, and got the option " + given);
    return given;
}

void Options::exclusive(const std::string& first, const std::string& second) const
{
    if (has(first) && has(second))
        refuse(first + " and " + second + " cannot be used together");
}

std::string Options::helpAdvice() const
{
    return "see `satin-cli " + m_app->get_name() + " --help`";
}

std::vector<std::filesystem::path> Options::argumentsWithAdvice(bool mayBeNames) const
{
    std::vector<std::filesystem::path> paths;
    const std::string dashAdvice =
        helpAdvice() + (mayBeNames ? ", and write ./ before a name that starts with a dash" : "");
    for (const std::string& word : m_app->remaining()) {
        if (word.starts_with('-') && word != "-")
            refuse(("there is no option " + word + "; ").append(dashAdvice));
        paths.emplace_back(word);
    }
    paths.insert(paths.end(), m_literal->begin(), m_literal->end());
    return paths;
}

std::vector<std::filesystem::path> Options::inputs(bool wanted) const
{
    std::vector<std::filesystem::path> paths = argumentsWithAdvice(wanted);
    if (wanted && paths.empty())
        refuse("name at least one picture or folder; " + helpAdvice());
    if (!wanted && !paths.empty())
        refuse("\"" + paths.front().string() + "\" was not expected; " + helpAdvice());
    return paths;
}

Parser::Parser(const std::string& description, const std::string& footer)
    : m_program(std::make_unique<CLI::App>(description, "satin-cli"))
{
    m_program->formatter(std::make_shared<UsageFormatter>("COMMAND [OPTIONS]"))
        ->require_subcommand(0, 1)
        ->allow_extras()
        ->footer(footer);
    m_program->set_help_flag("-h,--help", "Print this help");
    m_program->set_version_flag("-V,--version", "satin-cli " SATIN_VERSION)->description("Print the version");
}

Parser::~Parser() = default;

Options Parser::subcommand(const std::string& name, const std::string& usage, const std::string& description)
{
    CLI::App& command = *m_program->add_subcommand(name, description);
    command.formatter(std::make_shared<UsageFormatter>(name + usage))->allow_extras()->footer(std::string());
    return {command, m_literal};
}

std::optional<std::string> Parser::parse(std::vector<std::string> arguments)
{
    if (!arguments.empty() && arguments.front() == "help") {
        arguments.erase(arguments.begin());
        arguments.emplace_back("--help");
    }
    const auto mark = std::ranges::find(arguments, "--");
    m_literal.assign(mark == arguments.end() ? mark : mark + 1, arguments.end());
    arguments.erase(mark, arguments.end());

    std::vector<Message> names;
    for (const CLI::App* command : m_program->get_subcommands({})) {
        names.push_back(Message::verbatim(command->get_name()));
        if (!arguments.empty() && arguments.front() == command->get_name())
            respellOptions(*command, arguments);
    }
    try {
        m_program->parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForVersion& version) {
        return version.what() + std::string("\n");
    } catch (const CLI::CallForHelp&) {
        return m_program->help();
    } catch (const CLI::Error& error) {
        const auto chosen = m_program->get_subcommands();
        refuse(plainWords(error.what()) + "; see `satin-cli " +
               (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help`");
    }

    const std::string choices = oneOf(names).text() + "; see `satin-cli --help`";
    if (const auto stray = m_program->remaining(); !stray.empty())
        refuse("\"" + stray.front() + "\" is not a command; start with " + choices);
    if (m_program->get_subcommands().empty())
        refuse("name a command: " + choices);
    return std::nullopt;
}

} // namespace satin::cli

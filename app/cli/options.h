#pragma once

// Sorting arguments into options and inputs. Values stay texts here: the engine's own parsers check each, so
// that a flag, a recipe and the window give the same message. For the main thread.

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
} // namespace CLI

namespace satin::cli {

/// Throws a Usage error. The command line speaks English only, so its own messages have no codes.
[[noreturn]] void refuse(const std::string& message);

/// One subcommand's options: declared, and after parsing looked up by name. It must not outlive its `Parser`.
class Options {
public:
    /// Starts a section of the help.
    void heading(std::string text) { m_heading = std::move(text); }
    /// `names` is like `-o,--output`.
    void value(const std::string& names, const std::string& placeholder, const std::string& description);
    void flag(const std::string& names, const std::string& description);

    bool chosen() const;
    /// False too for an option that this subcommand lacks.
    bool has(const std::string& name) const;
    std::optional<std::string> text(const std::string& name) const;

    /// Sets `target` to what `parse` makes of the option, if it was given.
    template <typename Target, typename Parse>
    void read(const std::string& name, Target& target, const Parse& parse) const
    {
        if (const auto given = text(name))
            target = parse(*given);
    }

    /// Refuses the two together.
    void exclusive(const std::string& first, const std::string& second) const;

    /// The arguments that belong to no option.
    std::vector<std::filesystem::path> arguments() const { return argumentsWithAdvice(true); }
    /// The same, where there must be some if they are `wanted`, and otherwise none.
    std::vector<std::filesystem::path> inputs(bool wanted) const;

private:
    friend class Parser;
    Options(CLI::App& app, const std::vector<std::string>& literal) : m_app(&app), m_literal(&literal) {}

    std::string helpAdvice() const;
    std::vector<std::filesystem::path> argumentsWithAdvice(bool mayBeNames) const;

    CLI::App* m_app;
    const std::vector<std::string>* m_literal;
    std::string m_heading = "Options";
};

/// The program's subcommands.
class Parser {
public:
    Parser(const std::string& description, const std::string& footer);
    ~Parser();

    Parser(const Parser&) = delete;
    Parser& operator=(const Parser&) = delete;

    /// `usage` follows the name in the help.
    Options subcommand(const std::string& name, const std::string& usage, const std::string& description);

    /// Takes the arguments after the program's name. Gives the help or the version, if that is what they ask
    /// for; otherwise one subcommand is now `chosen`. Throws a Usage error.
    std::optional<std::string> parse(std::vector<std::string> arguments);

private:
    std::unique_ptr<CLI::App> m_program;
    /// The arguments after `--`.
    std::vector<std::string> m_literal;
};

} // namespace satin::cli

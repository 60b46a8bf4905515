#pragma once

// What the user asked for, checked and in the program's own terms. Each `run` gives the exit status.

#include "batch/batch.h"
#include "cli/device_opening.h"
#include "measure/statistics.h"

#include <variant>

namespace satin::cli {

enum ExitStatus { Done = 0, Failed = 1, WrongUsage = 2 };

/// `apply`, or the subcommand of one operation, such as `blur`.
struct ExportCommand {
    BatchRequest files;
    BatchOptions options;
    std::string device = "auto";
    bool json = false;
};

struct StatsCommand {
    enum class Style { Table, Json, Csv };

    std::vector<std::filesystem::path> inputs;
    ListingOptions listing;
    bool measuresEveryPage = false;
    Development development;
    Interpretation interpretation;
    StatisticsSettings settings;
    std::string device = "auto";
    Style style = Style::Table;
    bool usesSliderScale = false;
    /// Both are empty for none.
    std::filesystem::path mask;
    std::filesystem::path plot;
    bool overwritesPlot = false;
};

struct CompareCommand {
    std::filesystem::path first;
    std::filesystem::path second;
    Interpretation interpretation;
    bool json = false;
};

struct DevicesCommand {
    bool json = false;
};

struct DoctorCommand {};

struct BenchmarkCommand {
    std::string choice = "all";
    bool json = false;
};

struct PresetsCommand {
    enum class Action { List, Show, Save, Remove };

    Action action = Action::List;
    std::string name;
    Edit edit;
};

/// Help or the version.
struct PrintCommand {
    std::string text;
};

using Command = std::variant<ExportCommand, StatsCommand, CompareCommand, DevicesCommand, DoctorCommand,
                             BenchmarkCommand, PresetsCommand, PrintCommand>;

/// Takes the arguments after the program's name, and reads the recipe or preset that they name.
/// Throws a Usage error for anything that is wrong with them.
Command parseArguments(std::vector<std::string> arguments);

ExitStatus run(const ExportCommand& command, DeviceOpening& device);
ExitStatus run(const StatsCommand& command, DeviceOpening& device);
ExitStatus run(const CompareCommand& command);
ExitStatus run(const DevicesCommand& command);
ExitStatus run(const DoctorCommand& command);
ExitStatus run(const BenchmarkCommand& command);
ExitStatus run(const PresetsCommand& command);

/// An error about a file that exists says what this program offers, and ends in `more`.
inline Error withOverwriteAdvice(const Error& error, const std::string& more = {})
{
    if (!isAboutTakenName(error))
        return error;
    return {error.kind(), Message::verbatim(error.what() + ("; add --overwrite to replace it" + more))};
}

/// A note that offers a choice names the option for it.
inline std::string withOptionAdvice(const Message& note)
{
    if (note.code == "data-dark" || note.code == "range-measured")
        return note.text() + " with --range";
    if (note.code == "location-left-out")
        return note.text() + " with --keep-location";
    return note.text() + (note.code.starts_with("planes-taken") ? " with --planes" : "");
}

inline ExitStatus statusOf(const Error& error)
{
    return error.kind() == Error::Kind::Usage ? WrongUsage : Failed;
}

} // namespace satin::cli

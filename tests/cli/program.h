#pragma once

#include "app/support/expectations.h"
#include "app/support/process.h"

#include <nlohmann/json_fwd.hpp>

namespace satin::test {

/// This build's satin-cli, or the one that the environment's `SATIN_CLI` names.
std::string programFile();

/// Runs the real satin-cli in a folder of its own, with presets of its own.
class Program : public testing::Test {
protected:
    /// The whole command. `wrapper` comes before the program: `NAME=value` for the environment, then perhaps
    /// `prlimit`.
    Words command(const Words& arguments, const Words& wrapper = {}) const;

    Finished run(const Words& arguments, const Words& wrapper = {}) const;

    /// Expects success. `line` has single spaces between the arguments.
    Finished succeed(std::string_view line) const;

    /// Expects this status, one message of at most two lines that holds `words`, and no new file.
    void expectRefusal(const Words& arguments, int status, const std::string& words,
                       const Words& wrapper = {}) const;

    void save(const std::string& name, const Image& image) const;
    Image load(const std::string& name) const;

    TemporaryFolder folder;
    TemporaryFolder dataHome;
};

std::vector<nlohmann::json> jsonLines(const std::string& output);

} // namespace satin::test

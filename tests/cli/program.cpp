#include "cli/program.h"

#include "base/text.h"
#include "files/reading.h"
#include "files/writing.h"
#include "storage/output_file.h"

#include <nlohmann/json.hpp>

#include <regex>

namespace satin::test {

std::string programFile()
{
    const std::string named = environmentText("SATIN_CLI");
    return named.empty() ? SATIN_CLI : named;
}

Words Program::command(const Words& arguments, const Words& wrapper) const
{
    return Words{"env", "-C", folder.path(), "XDG_CONFIG_HOME=" + (folder / "config").string(),
                 "XDG_DATA_HOME=" + dataHome.path().string()} +
           wrapper + Words{programFile()} + arguments;
}

Finished Program::run(const Words& arguments, const Words& wrapper) const
{
    Finished finished = Process(command(arguments, wrapper)).wait();
    // Windows's program joins paths with backslashes, which JSON doubles. In a message, `\x` escapes a byte.
    if (programFile().ends_with(".exe")) {
        finished.errors = std::regex_replace(finished.errors, std::regex(R"(\\(?!x[0-9a-f]{2}))"), "/");
        // Wine may complain of a thread that is ended with its process.
        const std::regex complaint("wine client error:[0-9a-f]+: ((?!satin-cli).*\n)?");
        finished.errors = std::regex_replace(finished.errors, complaint, "");
        if (std::ranges::count(arguments, "--json") > 0)
            finished.output = std::regex_replace(finished.output, std::regex(R"(\\\\)"), "/");
        if (std::ranges::count(arguments, "--csv") > 0)
            std::ranges::replace(finished.output, '\\', '/');
    }
    return finished;
}

Finished Program::succeed(std::string_view line) const
{
    Finished finished = run(wordsOf(line));
    EXPECT_EQ(finished.status, 0) << line << "\n" << finished.errors;
    return finished;
}

void Program::expectRefusal(const Words& arguments, int status, const std::string& words,
                            const Words& wrapper) const
{
    SCOPED_TRACE(joined(arguments, " "));
    const auto before = filesIn(folder.path());
    const Finished finished = run(arguments, wrapper);
    EXPECT_EQ(finished.status, status);
    EXPECT_THAT(finished.errors,
                AllOf(testing::MatchesRegex("satin-cli: [^\n]*\n([^\n]*\n)?"), HasSubstr(words)));
    EXPECT_EQ(finished.output, "");
    EXPECT_EQ(filesIn(folder.path()), before);
}

void Program::save(const std::string& name, const Image& image) const
{
    makeFolders((folder / name).parent_path());
    writePicture(folder / name, image.view(), {}, {});
}

Image Program::load(const std::string& name) const
{
    return std::move(readPicture(folder / name)->image);
}

std::vector<nlohmann::json> jsonLines(const std::string& output)
{
    std::vector<nlohmann::json> objects;
    for (const std::string_view line : split(trimmed(output), '\n'))
        objects.push_back(nlohmann::json::parse(line));
    return objects;
}

} // namespace satin::test

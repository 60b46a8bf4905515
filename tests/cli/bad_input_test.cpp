#include "app/support/bad_files.h"
#include "cli/program.h"

namespace satin::test {
namespace {

class BadInput : public Program {
protected:
    BadInput() { save("in.png", sceneImage({32, 24}, rgb8, 1)); }

    /// Far less than an oversized header asks for. Sanitizers reserve terabytes, so they go without.
    static Words memoryCap()
    {
#ifdef SATIN_SANITIZED
        return {};
#else
        return {"prlimit", "--data=1000000000", "--as=3000000000"};
#endif
    }
};

TEST_F(BadInput, AWrongValueIsStatusTwo)
{
    folder.write("newer.json", R"({"version": 4})");
    save("small.png", Image({8, 6}, grey8));
    const std::vector<std::pair<std::string, std::string>> cases{
        {"-r 0", "from 1 to 100, not \"0\""},
        {"-r -5", "not \"-5\""},
        {"-r 2.5", "whole number"},
        {"-t abc", "threshold must be a number"},
        {"-t nan", "not \"nan\""},
        {"--amount 101", "amount"},
        {"--mode hue", "rgb, luma or chroma"},
        {"--passes 6", "1 to 5"},
        {"--tones 200,100", "tonal range"},
        {"--quality 0", "quality"},
        {"--quality 90.5%", "quality"},
        {"--quality 90px", "quality"},
        {"--depth 12", "8 or 16"},
        {"--format gif", "\"gif\" is not a format that Satin writes"},
        {"--detail detail.jpg", "16 exact bits"},
        {"--save-recipe out.png", "not a picture"},
        {"--recipe newer.json", "newer.json: it is a version 4 recipe"},
        {"--mask small.png", "8 x 6"},
        {"--overwrite --skip-existing", "cannot be used together"},
        {"--raduis 3", "no option --raduis"},
        {"-r", "--radius"},
        {"--mask", "--mask needs a value; see `satin-cli blur --help`"},
        {"--save-recipe --overwrite", "--save-recipe needs a value, and got the option --overwrite"},
        {"--strip=no", "--strip takes no value"},
        {"--recipe -", "standard input: it is not valid JSON"},
        {"small.png", "need a folder"},
    };
    for (const auto& [options, words] : cases)
        expectRefusal(wordsOf("blur in.png -o out.png " + options), 2, words);
    expectRefusal({"blur", "in.png", "-o", "out.png", "--mask", ""}, 2, "--mask needs a value");
}

TEST_F(BadInput, AWrongCommandIsStatusTwo)
{
    expectRefusal({}, 2, "name a command");
    expectRefusal({"blurr"}, 2, "\"blurr\" is not a command");
    expectRefusal(wordsOf("blur in.png"), 2, "-o");
    expectRefusal(wordsOf("blur -o out.png"), 2, "at least one picture");
    expectRefusal(wordsOf("blur in.png -o out --format png --save-recipe ./out --device builtin"), 2,
                  "two files");
    expectRefusal(wordsOf("blur in.png -o out.xyz"), 2, "xyz");
    expectRefusal(wordsOf("blur in.png -o - --json"), 2, "standard output");
    expectRefusal(wordsOf("doctor now"), 2, "\"now\" was not expected");
    for (const std::string weights : {"-1,2,3", "0,0,0", "a,b,c", "1,2"})
        expectRefusal({"stats", "in.png", "--weights", weights}, 2, "weights");
    expectRefusal(wordsOf("stats in.png --region 30,0,5,5"), 2, "32 x 24");
    expectRefusal(wordsOf("stats in.png --region 1,2,3"), 2, "X,Y,W,H");
    expectRefusal(wordsOf("stats in.png --json --csv"), 2, "cannot be used together");
}

TEST_F(BadInput, AFileOrDeviceThatFailsIsStatusOne)
{
    expectRefusal(wordsOf("blur none.png -o out.png"), 1, "none.png: cannot be read: no such file");
    expectRefusal(wordsOf("stats none.png --csv"), 1, "none.png");
    expectRefusal(wordsOf("blur in.png -o out.png --mask none.png"), 1, "none.png");
    expectRefusal(wordsOf("blur in.png -o out.png --recipe none.json"), 1, "none.json");
    expectRefusal(wordsOf("blur in.png -o none/out.png"), 1, "its folder does not exist");
    expectRefusal(wordsOf("blur in.png -o out.png --detail none/detail.png --device builtin"), 1,
                  "its folder does not exist");
    expectRefusal(wordsOf("blur in.png -o out.png --save-recipe none/a.json"), 1,
                  "its folder does not exist");
    expectRefusal(wordsOf("blur in.png -o out.png --save-recipe . --overwrite"), 1, "is a directory");
    expectRefusal(wordsOf("blur in.png -o in.png"), 1, "--overwrite");
    expectRefusal(wordsOf("blur - -o out.png"), 1, "standard input: the file is empty");
    expectRefusal(wordsOf("blur in.png -o out/ --device abacus"), 1, "abacus");
    expectRefusal(wordsOf("stats in.png in.png --device abacus"), 1, "abacus");
    expectRefusal({"stats", "\x1b[2J\xff.png"}, 1, "\\x1b[2J\xef\xbf\xbd.png");
}

TEST_F(BadInput, BrokenFilesOfEveryFormatAreRefusedByNameUnderAMemoryCap)
{
    const auto refuse = [&](const std::string& name, const std::string& cause) {
        expectRefusal({"blur", name, "-o", "out.png", "--device", "builtin"}, 1, name + ": " + cause,
                      memoryCap());
    };
    for (const std::string& name : writeGoodFiles(folder)) {
        const std::string bytes = folder.read(name);
        folder.write(name, bytes.substr(0, bytes.size() / 2));
        refuse(name, "the file is damaged or cut short");
        if (name.starts_with("good")) {
            folder.write(name, "");
            refuse(name, "the file is empty");
            folder.write(name, "<html>404</html>");
            refuse(name, "it is not a picture");
        }
    }
    for (const OversizedFile& file : writeOversizedFiles(folder))
        refuse(file.name, "the picture is " + file.size);
}

} // namespace
} // namespace satin::test

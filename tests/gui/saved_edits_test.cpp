// After any sequence of edits, renames, outside changes, kills and restarts, each picture has the last edit
// that was saved for it.

#include "base/folder_entries.h"
#include "base/text.h"
#include "files/mask_file.h"
#include "files/writing.h"
#include "roll.h"

#include <QProcess>
#include <QTest>

#include <csignal>
#include <fstream>
#include <random>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

constexpr Size shotSize{48, 32};

/// Each edit is known by a number, which is its mask's value. 0 is no edit.
int numberOf(const OwnEdit& edit)
{
    return edit ? edit->layers.at(0).mask.at({0, 0}) : 0;
}

/// The edits that each picture may have, by its content. There are two while a change may or may not have
/// been saved. It is written down before each change, so that it outlasts a kill.
class Expectations {
public:
    explicit Expectations(Path file) : m_file(std::move(file))
    {
        std::ifstream lines(m_file);
        for (std::string content; lines >> content;)
            lines >> m_numbers[content].first >> m_numbers[content].second;
    }

    void allow(const Path& picture, int number)
    {
        m_numbers[identifyPicture(picture).identity.content].second = number;
        std::string text;
        for (const auto& [content, numbers] : m_numbers)
            text +=
                content + ' ' + std::to_string(numbers.first) + ' ' + std::to_string(numbers.second) + '\n';
        writeFile(m_file, text);
    }

    /// Throws unless each picture's saved edit is expected, and then expects only that.
    void check(const std::vector<Path>& pictures, bool isAllSaved)
    {
        for (const Path& picture : pictures) {
            auto& [saved, changed] = m_numbers[identifyPicture(picture).identity.content];
            const int found = numberOf(savedEditOf(picture));
            if (found != changed && (isAllSaved || found != saved))
                throw std::runtime_error(picture.string() + " has edit " + std::to_string(found) + ", not " +
                                         std::to_string(changed));
            saved = changed = found;
        }
        allow(pictures.front(), numberOf(savedEditOf(pictures.front())));
    }

private:
    Path m_file;
    std::map<std::string, std::pair<int, int>> m_numbers;
};

/// One run of the window, which ends with a kill.
class Run {
public:
    Run(const Path& root, unsigned seed)
        : m_shoot(root / "shoot"), m_random(seed), m_driver(Driver::plain(root / "window.conf")),
          m_expected(root / "expected")
    {
        m_expected.check(pictures(), false);
        m_driver.dropFiles({m_shoot});
    }

    void untilKilled()
    {
        for (int round = 0; round < 12; ++round) {
            // These meet the window before it has saved, or has heard of the last.
            edit();
            disturb();
            if (below(6) == 0) {
                m_driver.restart("builtin");
                m_driver.dropFiles({m_shoot});
            }
            awaitSaving(m_driver);
            awaitWatcher(m_driver);
            m_expected.check(pictures(), true);
            if (const Document& document = m_driver.document();
                numberOf(document.ownEdit()) != numberOf(savedEditOf(document.file().path)))
                throw std::runtime_error("the window does not show the saved edit");
            m_driver.work().opener.show(below(std::ssize(m_driver.work().opener.files())));
            m_driver.settle();
        }
        edit();
        std::jthread saver([this] { m_driver.work().keeper.save(); });
        std::this_thread::yield();
        raise(SIGKILL);
    }

private:
    int below(std::ptrdiff_t limit) { return static_cast<int>(m_random() % limit); }

    std::vector<Path> pictures() const
    {
        std::vector<Path> files = entriesOf(m_shoot);
        std::erase_if(files, [](const Path& file) { return file.extension() != ".png"; });
        return files;
    }

    void edit()
    {
        Document& document = m_driver.document();
        const int kind = below(6);
        const int number = kind == 0 ? 0 : 1 + below(Mask::white);
        m_expected.allow(document.file().path, number);
        if (kind == 0)
            return m_driver.actions().resetEdit->trigger();
        if (kind == 1)
            m_driver.actions().editsInDataFolder->trigger();
        document.setMask(Mask(shotSize, number), {});
    }

    void disturb()
    {
        const std::vector<Path> files = pictures();
        const Path& file = below(2) == 0 ? m_driver.document().file().path : files[below(std::ssize(files))];
        const Path& other = files[below(std::ssize(files))];
        const Path fresh = m_shoot / (std::to_string(m_random()) + ".png");
        std::error_code ignored;
        switch (below(7)) {
        case 0:
            return rename(file, fresh);
        case 1:
            rename(sidecarOf(file), sidecarOf(fresh), ignored);
            return rename(file, fresh);
        case 2:
            rename(file, fresh);
            rename(other, file, ignored);
            return rename(fresh, other);
        case 3:
            writePicture(file, noiseImage(shotSize, rgb8, m_random()).view(), {}, {.overwrite = true});
            return;
        case 4:
            writePicture(file, readPixels(file).view(), {.texts = {{"Title", fresh}}}, {.overwrite = true});
            return;
        case 5:
            return editElsewhere(other);
        default:
            return;
        }
    }

    void editElsewhere(const Path& file)
    {
        m_driver.work().keeper.save();
        m_expected.check(pictures(), true);
        const int number = 1 + below(Mask::white);
        m_expected.allow(file, number);
        EditStore().write(identifyPicture(file), editOf({}, {}, Mask(shotSize, number)),
                          below(2) == 0 ? EditStore::Place::BesidePicture : EditStore::Place::DataFolder);
    }

    Path m_shoot;
    std::mt19937 m_random;
    Driver m_driver;
    Expectations m_expected;
};

class SavedEditsTest : public QObject {
    Q_OBJECT

private slots:
    /// `SATIN_TEST_RUNS` asks for a longer life.
    void eachPictureHasTheLastEditThatWasSavedForIt()
    {
        const TemporaryFolder root;
        create_directory(root / "shoot");
        for (unsigned seed = 1; seed <= 4; ++seed)
            writePicture(root / "shoot" / (std::to_string(seed) + ".png"),
                         noiseImage(shotSize, rgb8, seed).view(), {}, {});
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(QStringLiteral("TMPDIR"), shownPath(root.path()));
        for (int seed = 0; seed < std::max(3, qEnvironmentVariableIntValue("SATIN_TEST_RUNS")); ++seed) {
            QProcess run;
            run.setProcessEnvironment(environment);
            run.setProcessChannelMode(QProcess::ForwardedChannels);
            run.start(QCoreApplication::applicationFilePath(),
                      {QStringLiteral("run-until-killed"), shownPath(root.path()), QString::number(seed)});
            QVERIFY2(run.waitForFinished(-1) && run.exitCode() == SIGKILL,
                     qPrintable(QStringLiteral("seed %1").arg(seed)));
        }
    }
};

const Suite<SavedEditsTest> savedEditsSuite("saved_edits");
const Command runUntilKilled("run-until-killed", [](const QStringList& arguments) {
    Run(toPath(arguments.at(1)), arguments.at(2).toUInt()).untilKilled();
    return 1;
});

} // namespace

#include "saved_edits_test.moc"

// Finding and writing sidecars, whatever becomes of their pictures' names.

#include "app/support/expectations.h"
#include "app/support/peers.h"
#include "base/text.h"
#include "files/mask_file.h"
#include "files/writing.h"
#include "sidecars/edit_store.h"

#include <sys/fsuid.h>
#include <unistd.h>

namespace satin::test {
namespace {

namespace fs = std::filesystem;
using Place = EditStore::Place;

constexpr Size storedSize{150, 140};

Edit plainEdit(int radius)
{
    return {{{SurfaceBlur{radius}}}};
}

/// While it lives, this thread may not write in the folder, even if it is root's.
class ReadOnly {
public:
    ReadOnly(const TemporaryFolder& root, fs::path folder) : m_folder(std::move(folder))
    {
        constexpr uid_t nobody = 65'534;
        fs::permissions(root.path(), fs::perms::all);
        fs::permissions(m_folder, fs::perms(0555));
        setfsuid(nobody);
    }
    ~ReadOnly()
    {
        setfsuid(geteuid());
        std::error_code ignored;
        fs::permissions(m_folder, fs::perms::owner_all, ignored);
    }

    ReadOnly(const ReadOnly&) = delete;
    ReadOnly& operator=(const ReadOnly&) = delete;

private:
    fs::path m_folder;
};

class Store : public testing::Test {
protected:
    Store() { draw("a.jpg", 1); }

    fs::path at(const fs::path& name) const { return folder / "shoot" / name; }
    void draw(const fs::path& name, unsigned seed, Size size = storedSize) const
    {
        create_directories(at(name).parent_path());
        writePicture(at(name), sceneImage(size, rgb8, seed).view(), {}, {.overwrite = true});
    }
    void move(const fs::path& from, const fs::path& to) const
    {
        create_directories(at(to).parent_path());
        fs::rename(at(from), at(to));
    }

    /// Gives whether it went into the data folder.
    bool write(const Edit& edit, const fs::path& name = "a.jpg", Place wanted = Place::BesidePicture)
    {
        store.refresh();
        return data.holds(store.write(identifyPicture(at(name)), edit, wanted));
    }
    void remove(const fs::path& name = "a.jpg")
    {
        store.refresh();
        store.remove(identifyPicture(at(name)));
    }
    /// As another run would.
    std::optional<Edit> read(const fs::path& name = "a.jpg") const
    {
        EXPECT_EQ(EditStore(data).find(at(name)), EditStore(data).find(identifyPicture(at(name))));
        return EditStore(data).read(identifyPicture(at(name)));
    }
    /// A copy of every file is what another machine would have, without this one's cache.
    void copyShoot() const
    {
        fs::copy(folder / "shoot", folder / "copy", fs::copy_options::recursive);
        fs::remove_all(folder / "shoot");
        fs::rename(folder / "copy", folder / "shoot");
    }

    TemporaryFolder folder;
    DataFolder data{folder / "data/edits"};
    EditStore store{data};
};

TEST_F(Store, AnEditIsOneFileBesideItsPictureUntilItIsRemoved)
{
    const std::string pixels = fileText(at("a.jpg"));
    const Edit edit{{{.mask = Mask(noiseImage(storedSize, grey16, 1).view())}}};
    EXPECT_EQ(read(), std::nullopt);
    EXPECT_FALSE(write(edit));
    EXPECT_THAT(filesIn(folder.path()), ElementsAre("shoot/a.jpg", "shoot/a.jpg.satin"));
    EXPECT_TRUE(isSameEdit(read().value(), edit));
    remove();
    EXPECT_THAT(filesIn(folder.path()), ElementsAre("shoot/a.jpg"));
    EXPECT_EQ(fileText(at("a.jpg")), pixels);
}

TEST_F(Store, TheLastEditCountsWhereverItWent)
{
    write(plainEdit(1));
    EXPECT_TRUE(write(plainEdit(2), "a.jpg", Place::DataFolder));
    EXPECT_EQ(read(), plainEdit(2));
    write(plainEdit(3));
    EXPECT_EQ(read(), plainEdit(3));
    EXPECT_THAT(filesIn(folder / "data"), IsEmpty());
}

TEST_F(Store, AReadOnlyFolderCanBeEditedAndReset)
{
    write(plainEdit(1));
    const ReadOnly readOnly(folder, folder / "shoot");
    EXPECT_TRUE(write(plainEdit(2)));
    EXPECT_EQ(read(), plainEdit(2));
    remove();
    EXPECT_EQ(read(), std::nullopt);
    write(plainEdit(3));
    EXPECT_EQ(read(), plainEdit(3));
}

TEST_F(Store, ANameWithNoRoomForTheExtensionGoesToTheDataFolder)
{
    const std::string name = std::string(250, 'a') + ".jpg";
    draw(name, 2);
    EXPECT_TRUE(write(plainEdit(2), name));
    EXPECT_EQ(read(name), plainEdit(2));
}

TEST_F(Store, ASidecarThatCannotBeUsedIsNamedAndNeverReplaced)
{
    write(plainEdit(1));
    const std::string whole = folder.read("shoot/a.jpg.satin");
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {whole.substr(0, whole.size() / 2), "not valid JSON"},
             {"", "not valid JSON"},
             {R"({"version": 4, "layers": []})", "update Satin"},
             {R"({"version": 2, "layers": [{"operation": "sharpen"}]})", "sharpen"},
             {R"({"version": 2, "picture": {"width": 140, "height": 150}, "layers": []})",
              "made for 140 x 150 pixels, and the picture now has 150 x 140"}}) {
        // The sidecar that this store wrote last is no safer than any other.
        fs::remove(at("a.jpg.satin"));
        write(plainEdit(1));
        folder.write("shoot/a.jpg.satin", text);
        EXPECT_THAT(errorOf(Error::Kind::File, [&] { read(); }),
                    AllOf(HasSubstr("a.jpg.satin"), HasSubstr(cause)));
        EXPECT_TRUE(write(plainEdit(2)));
        EXPECT_EQ(read(), plainEdit(2));
        remove();
        EXPECT_TRUE(exists(at("a.jpg.satin")) && folder.read("shoot/a.jpg.satin") == text);
    }
}

TEST_F(Store, ADamagedSidecarInTheDataFolderIsSetAside)
{
    write(plainEdit(1), "a.jpg", Place::DataFolder);
    const fs::path kept = store.find(at("a.jpg"));
    writeFile(kept, "{ damaged");
    write(plainEdit(2), "a.jpg", Place::DataFolder);
    EXPECT_EQ(read(), plainEdit(2));
    EXPECT_EQ(fileText(kept.parent_path() / "a.jpg-2.satin"), "{ damaged");
}

TEST_F(Store, ASidecarRestoredFromABackupCountsAndTheHiddenEditCanBeHadBack)
{
    write(plainEdit(1));
    const std::string backup = folder.read("shoot/a.jpg.satin");
    folder.write("shoot/a.jpg.satin", "{ damaged");
    EXPECT_TRUE(write(plainEdit(2)));
    folder.write("shoot/a.jpg.satin", backup);
    EXPECT_EQ(read(), plainEdit(1));
    write(plainEdit(3));
    EXPECT_EQ(store.readReplaced(identifyPicture(at("a.jpg"))), plainEdit(2));
}

TEST_F(Store, ASidecarThatFitsAgainCountsAgain)
{
    folder.write("shoot/a.jpg.satin",
                 R"({"version": 2, "picture": {"width": 150, "height": 140}, "layers": [{"radius": 1}]})");
    draw("a.jpg", 1, {75, 70});
    EXPECT_TRUE(write(plainEdit(2)));
    draw("a.jpg", 1);
    EXPECT_EQ(read(), plainEdit(1));
    writeFile(data.sidecarOf(at("a.jpg")),
              R"({"version": 2, "picture": {"width": 75, "height": 70}, "layers": []})");
    EXPECT_EQ(read(), plainEdit(1));
}

TEST_F(Store, WhatVersionTwoKeptInTheDataFolderStillHidesAnOlderSidecar)
{
    folder.write("shoot/a.jpg.satin", R"({"version": 1, "radius": 1})");
    last_write_time(at("a.jpg.satin"), last_write_time(at("a.jpg.satin")) - std::chrono::hours(1));
    makeFolders(data.mirrorOf(at("")));
    writeFile(data.sidecarOf(at("a.jpg")),
              R"({"version": 2, "picture": {"width": 150, "height": 140}, "layers": [{"radius": 2}]})");
    EXPECT_EQ(read(), plainEdit(2));
    writeFile(data.sidecarOf(at("a.jpg")), "");
    EXPECT_EQ(read(), std::nullopt);
}

TEST_F(Store, AnEditFollowsARenameOrAMoveInEitherPlace)
{
    for (const Place place : {Place::BesidePicture, Place::DataFolder}) {
        write(plainEdit(7), "a.jpg", place);
        fs::path name = "a.jpg";
        for (const char* next : {"b.jpg", "picks/b.jpg", "rejects/far/c.jpeg", "a.jpg"}) {
            move(std::exchange(name, next), next);
            EXPECT_EQ(read(name), plainEdit(7)) << name;
        }
        move("a.jpg", "picks/b.jpg");
        copyShoot();
        EXPECT_EQ(read("picks/b.jpg"), plainEdit(7));
        write(plainEdit(8), "picks/b.jpg", place);
        remove("picks/b.jpg");
        EXPECT_THAT(filesIn(folder.path()), ElementsAre("shoot/picks/b.jpg"));
        move("picks/b.jpg", "a.jpg");
    }
}

TEST_F(Store, RenumberingGivesEachPictureItsOwnEditAndNoOther)
{
    draw("b.jpg", 2);
    draw("c.jpg", 3);
    write(plainEdit(1), "a.jpg");
    write(plainEdit(2), "b.jpg");
    for (const auto& [from, to] :
         {std::pair{"c.jpg", "x"}, {"b.jpg", "c.jpg"}, {"a.jpg", "b.jpg"}, {"x", "a.jpg"}})
        move(from, to);
    copyShoot();
    EXPECT_EQ(read("a.jpg"), std::nullopt);
    EXPECT_THAT(store.noteOnNamesake(at("a.jpg")).text(), HasSubstr("made for other pixels"));
    // Each takes a name that another's sidecar still has.
    write(plainEdit(3), "a.jpg");
    write(read("b.jpg").value(), "b.jpg");
    write(read("c.jpg").value(), "c.jpg");
    EXPECT_THAT((std::array{read("a.jpg"), read("b.jpg"), read("c.jpg")}),
                ElementsAre(plainEdit(3), plainEdit(1), plainEdit(2)));
    EXPECT_THAT(filesIn(folder / "shoot"),
                ElementsAre("a.jpg", "a.jpg.satin", "b.jpg", "b.jpg.satin", "c.jpg", "c.jpg.satin"));
}

TEST_F(Store, ASupersededSidecarDoesNotCountAgainByItsName)
{
    write(plainEdit(1));
    move("a.jpg", "b.jpg");
    write(plainEdit(2), "b.jpg", Place::DataFolder);
    fs::last_write_time(at("a.jpg.satin"), fs::file_time_type::clock::now() - std::chrono::hours(1));
    fs::copy(at("b.jpg"), at("a.jpg"));
    fs::remove(at("b.jpg"));
    EXPECT_EQ(read(), plainEdit(2));
}

TEST_F(Store, ACopyOfAPictureDoesNotTakeItsEdit)
{
    write(plainEdit(1));
    fs::copy(at("a.jpg"), at("copy.jpg"));
    EXPECT_EQ(read("copy.jpg"), std::nullopt);
    move("a.jpg", "b.jpg");
    EXPECT_EQ(read("copy.jpg"), std::nullopt);
    EXPECT_EQ(read("b.jpg"), plainEdit(1));
}

TEST_F(Store, AnEditOfAPictureThatHasGoneWaitsForIt)
{
    const PictureFile picture = identifyPicture(at("a.jpg"));
    move("a.jpg", "far/away/a.jpg");
    draw("a.jpg", 2);
    write(plainEdit(2));
    store.write(picture, plainEdit(1), Place::BesidePicture);
    EXPECT_EQ(read(), plainEdit(2));
    EXPECT_EQ(read("far/away/a.jpg"), plainEdit(1));
}

TEST_F(Store, MasksAndRectanglesTurnWithThePicture)
{
    draw("a.png", 1);
    const auto upright = [&] { return Mask(readPicture(at("a.png"))->image.view()); };
    writePicture(at("a.png"), noiseImage(storedSize, grey16, 1).view(), {}, {.overwrite = true});
    exiftoolWrite(at("a.png"), {"-Orientation#=6"});
    write({.layers = {{.mask = upright()}}, .marks = {{"", {3, 5, 1, 1}}}}, "a.png");
    const std::uint16_t marked = upright().at({3, 5});
    for (int orientation = 1; orientation <= 8; ++orientation) {
        exiftoolWrite(at("a.png"), {"-Orientation#=" + std::to_string(orientation)});
        const Edit edit = read("a.png").value();
        EXPECT_TRUE(haveSamePixels(edit.layers.at(0).mask, upright())) << orientation;
        EXPECT_EQ(upright().at({edit.marks.at(0).rect.x, edit.marks.at(0).rect.y}), marked) << orientation;
    }
}

TEST_F(Store, AReplacedEditFollowsItsPictureAndIsNotSharedWithACopy)
{
    fs::copy(at("a.jpg"), at("copy.jpg"));
    store.keepReplaced(identifyPicture(at("a.jpg")), plainEdit(1));
    store.keepReplaced(identifyPicture(at("copy.jpg")), plainEdit(2));
    EXPECT_EQ(store.readReplaced(identifyPicture(at("a.jpg"))), plainEdit(1));
    draw("b.jpg", 2);
    EXPECT_FALSE(store.hasReplaced(identifyPicture(at("b.jpg"))));
    store.keepReplaced(identifyPicture(at("b.jpg")), plainEdit(3));
    move("b.jpg", "c.jpg");
    EXPECT_EQ(store.readReplaced(identifyPicture(at("c.jpg"))), plainEdit(3));
}

} // namespace
} // namespace satin::test

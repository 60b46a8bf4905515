#include "builtin/builtin_backend.h"
#include "core/errors.h"
#include "devices/team_backend.h"
#include "support/reference.h"
#include "support/test_images.h"

namespace satin::test {
namespace {

/// The built-in engine, counting its rows. It can make itself look fast or slow without taking longer: the
/// team subtracts the set-up time that a member reports from the time that it measures.
class Member final : public Backend {
public:
    explicit Member(double millisecondsPerRow) : m_millisecondsPerRow(millisecondsPerRow) {}

    DeviceInfo device() const override { return m_engine.device(); }
    void prepare(PixelFormat /*format*/) override {}
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override
    {
        return m_engine.tally(source, rect, settings);
    }

    Timing apply(const HostTask& task, const Chain& effects) override
    {
        if (broken)
            throw Error(Error::Kind::Device, Message::verbatim("it broke"));
        m_engine.apply(task, effects);
        rows += task.rect.height;
        return {.setup = Milliseconds(-m_millisecondsPerRow * hindrance * task.rect.height)};
    }

    int rows = 0;
    bool broken = false;
    double hindrance = 1;

private:
    BuiltinBackend m_engine;
    double m_millisecondsPerRow;
};

class Team : public testing::Test {
protected:
    /// The second member takes `slowness` times as long as the first. Both seem so slow that real time is
    /// nothing beside it.
    void form(double slowness)
    {
        std::vector<std::unique_ptr<Backend>> members;
        first = static_cast<Member*>(members.emplace_back(std::make_unique<Member>(1e9)).get());
        second = static_cast<Member*>(members.emplace_back(std::make_unique<Member>(1e9 * slowness)).get());
        m_team = std::make_unique<TeamBackend>(
            std::move(members), [this](const Notice& notice) { heard += notice.message.text(); },
            [this](const Error& failure) {
                heard = failure.what();
                return std::make_unique<BuiltinBackend>();
            });
    }

    void blurExactly()
    {
        Image result(m_source.size(), grey8);
        m_team->apply({m_source, m_source.bounds(), result}, {{SurfaceBlur{1, 150}}});
        EXPECT_EQ(differences(result.view(), referenceBlur(m_source.view(), {1, 150}).view()), "");
    }

    /// The second member's rows, of 600, once its speed is known.
    int settledShare(double slowness)
    {
        form(slowness);
        blurExactly();
        blurExactly();
        EXPECT_EQ(second->rows, 0);
        blurExactly();
        EXPECT_GT(std::exchange(second->rows, 0), 0);
        blurExactly();
        return second->rows;
    }

    std::string deviceId() const { return m_team->device().id; }

    Member* first = nullptr;
    Member* second = nullptr;
    std::string heard;

private:
    Image m_source = sceneImage({500, 600}, grey8, 1);
    std::unique_ptr<TeamBackend> m_team;
};

TEST_F(Team, SharesRowsByMeasuredSpeed)
{
    EXPECT_NEAR(settledShare(1), 300, 1);
    EXPECT_NEAR(settledShare(3), 150, 1);
    EXPECT_NEAR(settledShare(0.5), 400, 1);
}

TEST_F(Team, LeavesAFarSlowerMemberIdle)
{
    EXPECT_EQ(settledShare(20), 0);
    EXPECT_EQ(settledShare(0.05), 600);
}

TEST_F(Team, StopsSharingWhenItsMembersSlowEachOtherDown)
{
    settledShare(1);
    first->hindrance = second->hindrance = 3;
    blurExactly();
    first->rows = second->rows = 0;
    blurExactly();
    EXPECT_EQ(std::max(first->rows, second->rows), 600);
}

TEST_F(Team, DoesAFailedMembersRowsAndHandsOverAfterTheLast)
{
    settledShare(20);
    first->broken = true;
    blurExactly();
    EXPECT_EQ(heard, "it broke; continuing without it");
    EXPECT_EQ(deviceId(), "all");
    second->broken = true;
    blurExactly();
    EXPECT_EQ(heard, "it broke");
    EXPECT_EQ(deviceId(), "builtin");
}

} // namespace
} // namespace satin::test

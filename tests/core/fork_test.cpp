// A program that forks, as Python's multiprocessing does, while it holds images and workers.

#include "core/machine.h"
#include "platform/socket.h"
#include "support/reference.h"
#include "support/test_images.h"

#include <sys/inotify.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <set>

namespace satin::test {
namespace {

/// A forked child that waits, and does its work only when the parent calls `finish`.
class ForkedChild {
public:
    explicit ForkedChild(const std::function<bool()>& work)
    {
        auto [parentsEnd, childsEnd] = platform::createSocketPair();
        m_id = fork();
        if (m_id == 0) {
            parentsEnd = {};
            platform::waitUntilReadable(childsEnd, std::nullopt);
            _exit(work() ? 0 : 1);
        }
        m_gate = std::move(parentsEnd);
    }

    /// Whether the work gave true, without a crash.
    bool finish()
    {
        m_gate = {};
        int status = -1;
        return waitpid(m_id, &status, 0) == m_id && status == 0;
    }

private:
    FileDescriptor m_gate;
    pid_t m_id = 0;
};

/// Keeps an eye on the pages behind an image, also once the image is gone.
class Pages {
public:
    explicit Pages(const Image& image) : m_file(dup(image.memory()->descriptor().get()))
    {
        const std::string path = "/proc/self/fd/" + std::to_string(m_file.get());
        EXPECT_GE(inotify_add_watch(m_changes.get(), path.c_str(), IN_MODIFY), 0);
    }

    bool areHeld() const
    {
        struct stat status {};
        return fstat(m_file.get(), &status) == 0 && status.st_blocks > 0;
    }

    bool waitUntilFreed() const
    {
        return platform::waitUntilReadable(m_changes, std::chrono::minutes(1)) && !areHeld();
    }

private:
    FileDescriptor m_file;
    FileDescriptor m_changes{inotify_init1(IN_CLOEXEC)};
};

Image scene()
{
    return sceneImage({300, 200}, rgb8, 1);
}

class Forking : public Machine {
protected:
    Forking()
    {
        installPocl();
        setup.worker.onStage = [this](DriverStage, pid_t worker) { workers.insert(worker); };
    }

    static bool blursExactly(Backend& backend, const Image& source)
    {
        Image result(source.size(), source.format());
        backend.apply({source, source.bounds(), result}, {{SurfaceBlur{2, 150}}});
        return samePixels(result.view(), referenceBlur(source.view(), {2, 150}).view());
    }

    std::set<pid_t> workers;
};

TEST_F(Forking, AChildThatFreesAnImageLeavesTheParentsPixels)
{
    std::optional image = scene();
    EXPECT_TRUE(ForkedChild([&] {
                    image.reset();
                    return true;
                }).finish());
    EXPECT_EQ(differences(image.value().view(), scene().view()), "");
}

TEST_F(Forking, AParentThatFreesAnImageLeavesTheChildsPixels)
{
    std::optional image = scene();
    ForkedChild child([&] { return samePixels(image.value().view(), scene().view()); });
    image.reset();
    EXPECT_TRUE(child.finish());
}

TEST_F(Forking, PagesThatTheWorkerMapsAreFreedWithTheirImageAlsoAfterAFork)
{
    const auto backend = Devices(setup).open("cpu");
    std::optional image = scene();
    EXPECT_TRUE(blursExactly(*backend, image.value()));
    EXPECT_TRUE(ForkedChild([] { return true; }).finish());

    const Pages pages(image.value());
    EXPECT_TRUE(pages.areHeld());
    image.reset();
    EXPECT_FALSE(pages.areHeld());
}

TEST_F(Forking, PagesThatOnlyAChildStillNeedsAreFreedWhenItEnds)
{
    const auto backend = Devices(setup).open("cpu");
    std::optional image = scene();
    EXPECT_TRUE(blursExactly(*backend, image.value()));
    const Pages pages(image.value());

    ForkedChild child([] { return true; });
    image.reset();
    EXPECT_TRUE(pages.areHeld());
    EXPECT_TRUE(child.finish());
    EXPECT_TRUE(pages.waitUntilFreed());
}

TEST_F(Forking, AChildThatDestroysABackendLeavesTheParentsWorker)
{
    auto backend = Devices(setup).open("cpu");
    EXPECT_TRUE(ForkedChild([&] {
                    backend.reset();
                    return true;
                }).finish());
    EXPECT_TRUE(blursExactly(*backend, scene()));
    EXPECT_EQ(workers.size(), 1U);
}

TEST_F(Forking, AChildThatUsesAnInheritedBackendOrListingGetsWorkersOfItsOwn)
{
    auto backend = Devices(setup).open("cpu");
    Devices listed(setup);
    listed.list();
    ASSERT_EQ(workers.size(), 2U);

    EXPECT_TRUE(ForkedChild([&] {
                    const bool exact =
                        blursExactly(*backend, scene()) && blursExactly(*listed.open("cpu"), scene());
                    backend.reset();
                    return exact && workers.size() == 4;
                }).finish());
    EXPECT_TRUE(blursExactly(*backend, scene()));
    EXPECT_TRUE(blursExactly(*listed.open("cpu"), scene()));
    EXPECT_EQ(workers.size(), 2U);
}

TEST_F(Forking, AWorkerEndsWithItsParentThoughAChildStillHoldsTheSocket)
{
    // The orphans become this process's children, so it can wait for them.
    ASSERT_EQ(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    auto [ours, theirs] = platform::createSocketPair();
    const int lifeline = theirs.get();
    const pid_t parent = fork();
    if (parent == 0) {
        ours = {};
        const auto backend = Devices(setup).open("cpu");
        if (fork() == 0)
            platform::waitUntilReadable(FileDescriptor(lifeline), std::chrono::minutes(1));
        _exit(0);
    }
    int status = 0;
    ASSERT_EQ(waitpid(parent, &status, 0), parent);
    ASSERT_GT(wait(&status), 0);
    EXPECT_TRUE(WIFSIGNALED(status)) << "the child ended before the worker did";
    ours = {};
    EXPECT_GT(wait(&status), 0);
    prctl(PR_SET_CHILD_SUBREAPER, 0);
}

} // namespace
} // namespace satin::test

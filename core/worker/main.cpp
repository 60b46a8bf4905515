// satin-worker: the process in which Satin's programs load an OpenCL driver.

#include "worker/messages.h"
#include "worker/service.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <cstdio>
#include <thread>

namespace {

using satin::worker::socketDescriptor;

/// The parent's end of the socket closes however the parent ends. A thread of its own sees that even while
/// the driver hangs.
void endWithParent()
{
    pollfd socket{socketDescriptor, POLLRDHUP, 0};
    while (poll(&socket, 1, -1) <= 0) {
    }
    kill(getpgrp() == getpid() ? 0 : getpid(), SIGKILL);
}

} // namespace

int main()
{
    struct stat status {};
    if (fstat(socketDescriptor, &status) != 0 || !S_ISSOCK(status.st_mode)) {
        std::fputs("satin-worker is started by satin and satin-cli. It is of no use alone.\n", stderr);
        return 2;
    }
    // Neither the driver nor its compiler should hold the parent's files open, or leave a core dump of each
    // crash.
    close_range(socketDescriptor + 1, ~0U, 0);
    fcntl(socketDescriptor, F_SETFD, FD_CLOEXEC);
    const rlimit none{0, 0};
    setrlimit(RLIMIT_CORE, &none);

    std::thread(endWithParent).detach();
    satin::worker::serve(
        satin::worker::Channel(satin::FileDescriptor(fcntl(socketDescriptor, F_DUPFD_CLOEXEC, 0))));
    _exit(0); // Drivers are known to hang in their own clean-up.
}

// satin-worker: the process in which Satin's programs load an OpenCL driver.

#include "platform/socket.h"
#include "platform/this_process.h"
#include "worker/messages.h"
#include "worker/service.h"

#include <cstdio>
#include <cstdlib>
#include <thread>

int main()
{
    using namespace satin;
    FileDescriptor socket = platform::inheritedSocket(worker::socketDescriptor);
    if (!socket) {
        std::fputs("satin-worker is started by Satin's programs and library. It is of no use alone.\n",
                   stderr);
        return 2;
    }
    // Neither the driver nor its compiler should hold the parent's files open, or leave a core dump of each
    // crash.
    platform::closeDescriptorsAbove(worker::socketDescriptor);
    platform::disableCoreDumps();

    // A thread of its own sees the parent end even while the driver hangs.
    std::thread([] {
        platform::waitUntilAbandoned(worker::socketDescriptor);
        platform::killWithOwnGroup();
    }).detach();

    const worker::Channel channel(std::move(socket));
    worker::serve(channel);
    std::_Exit(0); // Drivers are known to hang in their own clean-up.
}

// satin-worker: the process in which Satin's programs load an OpenCL driver.

#include "platform/child_process.h"
#include "worker/service.h"

#include <cstdio>
#include <cstdlib>

int main()
{
    using namespace satin;
    FileDescriptor socket = platform::joinParent();
    if (!socket) {
        std::fputs("satin-worker is started by Satin's programs and library. It is of no use alone.\n",
                   stderr);
        return 2;
    }
    const worker::Channel channel(std::move(socket));
    worker::serve(channel);
    std::_Exit(0); // Drivers are known to hang in their own clean-up.
}

#include "platform/file_descriptor.h"

#include <unistd.h>

namespace satin {

FileDescriptor::~FileDescriptor()
{
    if (m_descriptor >= 0)
        close(m_descriptor);
}

} // namespace satin

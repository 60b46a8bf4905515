#pragma once

#include <utility>

namespace satin {

/// Owns a file descriptor of the operating system, or none. On Windows it is a handle, all of which fit 32
/// bits.
class FileDescriptor {
public:
    FileDescriptor() = default;
    explicit FileDescriptor(int descriptor) : m_descriptor(descriptor) {}
    FileDescriptor(FileDescriptor&& other) noexcept : m_descriptor(std::exchange(other.m_descriptor, -1)) {}

    FileDescriptor& operator=(FileDescriptor&& other) noexcept
    {
        const FileDescriptor old(std::exchange(m_descriptor, std::exchange(other.m_descriptor, -1)));
        return *this;
    }

    ~FileDescriptor();

    int get() const { return m_descriptor; }
    explicit operator bool() const { return m_descriptor >= 0; }

private:
    int m_descriptor = -1;
};

} // namespace satin

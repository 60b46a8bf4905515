#include "batch/shared_edit.h"

namespace satin {

void SharedEdit::requestFor(Size picture)
{
    m_masks.checkFit(picture);
    const std::scoped_lock lock(m_mutex);
    m_firstRequest = m_firstRequest.value_or(picture);
    m_changed.notify_all();
}

void SharedEdit::close()
{
    const std::scoped_lock lock(m_mutex);
    m_isClosed = true;
    m_changed.notify_all();
}

void SharedEdit::readMasks(const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, stop, [this] { return m_firstRequest || m_isClosed; });
    if (!m_firstRequest)
        return;
    const Size size = *m_firstRequest;
    lock.unlock();
    Edit edit = m_masks.readFor(size);
    lock.lock();
    m_edit = std::move(edit);
    m_changed.notify_all();
}

std::optional<Edit> SharedEdit::await(const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, stop, [this] { return m_edit.has_value(); });
    return m_edit;
}

} // namespace satin

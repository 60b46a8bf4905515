#pragma once

#include "files/mask_file.h"

#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace satin {

/// The edit for every picture of a batch that has none of its own. One thread reads its masks, once, while
/// others decode the first pictures that they fit.
class SharedEdit {
public:
    /// Reads only the headers of the masks' files.
    explicit SharedEdit(Edit edit) : m_masks(std::move(edit)) {}

    /// Call it before decoding a picture that needs the edit. Throws unless the masks fit.
    void requestFor(Size picture);
    /// Says that no more requests will come.
    void close();
    /// Waits for the first request, and then reads the masks. Without one, it reads nothing.
    void readMasks(const std::stop_token& stop);
    /// Waits until the masks have been read. Gives nothing if `stop` ends the wait.
    std::optional<Edit> await(const std::stop_token& stop);

private:
    NamedMasks m_masks;

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::optional<Size> m_firstRequest;
    bool m_isClosed = false;
    std::optional<Edit> m_edit;
};

} // namespace satin

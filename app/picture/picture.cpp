#include "picture/picture.h"

#include <algorithm>

namespace satin {

void addNewKinds(Notes& notes, const Notes& more)
{
    const Notes known = notes;
    std::ranges::copy_if(more, std::back_inserter(notes), [&](const Message& note) {
        return std::ranges::count(known, note.code, &Message::code) == 0;
    });
}

} // namespace satin

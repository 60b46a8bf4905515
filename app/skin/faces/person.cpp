#include "skin/faces/person.h"

#include "skin/network/models.h"
#include "skin/network/network.h"

#include <utility>

namespace satin::skin {

Plane personIn(const Source& source, Frame frame)
{
    static const Network network(personModel());
    const int side = std::exchange(frame.side, network.inputSide());
    Plane person(frame.side);
    person.values = network.run(Patch(source, frame).colours).front().values;
    return drawn(side, [&](Position at) { return person.sample(at * (double(frame.side) / side)); });
}

} // namespace satin::skin

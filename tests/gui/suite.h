#pragma once

// The window's tests are one program: `window_tests SUITE [QTest's options]`.

#include <QTest>

#include <functional>

namespace satin::test {

/// What the program does for a name. It gets the program's arguments without that name, and gives the exit
/// status.
struct Command {
    Command(const char* name, const std::function<int(const QStringList& arguments)>& run);
};

template <typename Tests>
struct Suite : Command {
    explicit Suite(const char* name)
        : Command(name, [](const QStringList& arguments) {
              Tests tests;
              return QTest::qExec(&tests, arguments);
          })
    {
    }
};

} // namespace satin::test

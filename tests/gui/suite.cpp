#include "suite.h"

#include <QApplication>

namespace satin::test {
namespace {

QMap<QString, std::function<int(const QStringList&)>>& commands()
{
    static QMap<QString, std::function<int(const QStringList&)>> all;
    return all;
}

} // namespace

Command::Command(const char* name, const std::function<int(const QStringList&)>& run)
{
    commands().insert(QString::fromLatin1(name), run);
}

} // namespace satin::test

int main(int argc, char** argv)
try {
    const QApplication application(argc, argv);
    QApplication::setAttribute(Qt::AA_Use96Dpi);
    QStringList arguments = QApplication::arguments();
    const auto& commands = satin::test::commands();
    if (!commands.contains(arguments.value(1)))
        qFatal("name one of: %s", qPrintable(commands.keys().join(u' ')));
    const auto run = commands[arguments.takeAt(1)];
    return run(arguments);
} catch (const std::exception& error) {
    qFatal("%s", error.what());
}

#include "roll.h"

#include "gui/panels/filmstrip.h"

#include <QTest>

namespace satin::test {

using namespace gui;

Path openRoll(Driver& driver)
{
    for (unsigned number = 1; number <= 4; ++number)
        driver.save("roll/" + std::to_string(number) + ".png",
                    sceneImage({number < 4 ? 300 : 200, 200}, rgb8, number));
    driver.dropFiles({driver.folder() / "roll"});
    return driver.folder() / "roll";
}

void step(Driver& driver, Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    driver.press(key, modifiers);
    driver.settle();
}

void awaitSaving(Driver& driver)
{
    if (!waitUntil([&] { return !driver.work().keeper.hasUnsavedEdits(); }))
        throw std::runtime_error("an edit is never saved");
}

void clickCell(Driver& driver, int index, Qt::KeyboardModifiers modifiers)
{
    auto& strip = driver.find<Filmstrip>();
    QTest::mouseClick(strip.viewport(), Qt::LeftButton, modifiers,
                      strip.visualItemRect(strip.item(index)).center());
    driver.settle();
}

void paint(Driver& driver)
{
    if (!driver.actions().brush->isChecked())
        driver.actions().brush->trigger();
    driver.dragOnPicture({20, 20}, {150, 150});
}

void awaitWatcher(Driver& driver)
{
    driver.work().watcher.lookSoon();
    if (!waitUntil([&] { return !driver.work().watcher.isLooking() && !driver.work().opener.isBusy(); }))
        throw std::runtime_error("the window never stops looking at its files");
    driver.settle();
}

OwnEdit savedEditOf(const Path& picture)
{
    return EditStore().read(identifyPicture(picture));
}

} // namespace satin::test

#include "gui/flows/skin_finder.h"

#include "skin/skin_selection.h"

namespace satin::gui {

SkinFinder::SkinFinder(const FlowContext& context) : Flow(context)
{
    connect(&document(), &Document::sourceChanged, this, [this] {
        cancel();
        giveUp();
        m_skin.reset();
        m_background.reset();
    });
    // Queued, so that everything else has heard of one change before the next is made.
    connect(&document(), &Document::editChanged, this, &SkinFinder::fillInAwaitingLayers,
            Qt::QueuedConnection);
}

void SkinFinder::find(const Then& then)
{
    search([this, then](const skin::Skin& skin) {
        if (!skin.faces.empty())
            return then(skin);
        emit clickWanted();
        m_awaitingClick = then;
        emit reported(clickRequest());
    });
}

void SkinFinder::findBackground(const std::function<void(const Mask&)>& then)
{
    const auto finish = [this, then] {
        attempt([&] { then(m_background.value()); });
        fillInAwaitingLayers();
    };
    if (m_background)
        return finish();
    run(tr("Finding the background…"),
        [this, finish, photo = document().photo()](const Control& control) -> Ending {
            return [this, finish,
                    found =
                        satin::findBackground(photo->image().view(), photo->metadata.profile, control.stop)] {
                m_background = found;
                finish();
            };
        });
}

void SkinFinder::useInstead(const Mask& mask)
{
    // With nothing to measure, these are a usual portrait's: eyes a sixth of the shorter side apart.
    const Size size = document().photo()->image().size();
    const FaceScale guess{.size = std::ceil(std::min(size.width, size.height) / 6.0), .contrast = 1.5};
    const Then then = m_awaitingClick;
    giveUp();
    attempt([&] { then({.mask = mask, .scale = guess}); });
}

void SkinFinder::giveUp()
{
    if (std::exchange(m_awaitingClick, {}))
        emit withdrawn(clickRequest());
}

void SkinFinder::search(const Then& then)
{
    const auto finish = [this, then] {
        attempt([&] { then(m_skin.value()); });
        fillInAwaitingLayers();
    };
    if (m_skin)
        return finish();
    run(tr("Finding skin…"), [this, finish, photo = document().photo()](const Control& control) -> Ending {
        return [this, finish, skin = findSkin(photo->image().view(), photo->metadata.profile, control.stop)] {
            m_skin = skin;
            finish();
        };
    });
}

void SkinFinder::fillInAwaitingLayers()
{
    if (isBusy() || !document().photo())
        return;
    if (awaitsBackground(document().edit()))
        return findBackground(
            [this](const Mask& mask) { document().fillIn(withBackground(document().edit(), mask)); });
    if (!awaitsSkin(document().edit()))
        return;
    if (!m_skin)
        return search([](const skin::Skin&) {});
    document().fillIn(withSkin(document().edit(), *m_skin));
    if (m_skin->faces.empty())
        emit reported({Report::Kind::Note, tr("No face was found, so the skin layers change nothing here.")});
}

Report SkinFinder::clickRequest()
{
    return {Report::Kind::Note, tr("No face was found. Click on the skin to select it by its colour.")};
}

} // namespace satin::gui

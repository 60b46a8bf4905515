#include "gui/settings/monitor_profile.h"

#include <QGuiApplication>

#ifdef Q_OS_WIN
#include "base/text.h"
#include "platform/windows/monitor.h"

#include <QScreen>
#else
#include <xcb/xcb.h>
#endif

namespace satin::gui {

#ifdef Q_OS_WIN

std::string systemProfileOf(QScreen* screen)
{
    const auto* native = screen->nativeInterface<QNativeInterface::QWindowsScreen>();
    return native == nullptr ? "" : fileText(platform::profileOfMonitor(native->handle()));
}

#else

namespace {

template <typename Reply>
using Owned = std::unique_ptr<Reply, decltype(&std::free)>;

} // namespace

/// By the "ICC Profiles in X" specification, as colord and DisplayCAL follow it.
std::string systemProfileOf(QScreen* screen)
{
    const auto* x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>();
    xcb_connection_t* server = x11 != nullptr ? x11->connection() : nullptr;
    if (server == nullptr)
        return {};
    const qsizetype index = QGuiApplication::screens().indexOf(screen);
    const std::string name = "_ICC_PROFILE" + (index > 0 ? "_" + std::to_string(index) : "");
    const Owned<xcb_intern_atom_reply_t> atom(
        xcb_intern_atom_reply(server, xcb_intern_atom(server, 1, name.size(), name.data()), nullptr),
        std::free);
    if (!atom || atom->atom == XCB_ATOM_NONE)
        return {};

    constexpr std::uint32_t mostWords = 4 << 20;
    const xcb_window_t root = xcb_setup_roots_iterator(xcb_get_setup(server)).data->root;
    const Owned<xcb_get_property_reply_t> property(
        xcb_get_property_reply(
            server, xcb_get_property(server, 0, root, atom->atom, XCB_ATOM_ANY, 0, mostWords), nullptr),
        std::free);
    if (!property)
        return {};
    return {static_cast<const char*>(xcb_get_property_value(property.get())),
            static_cast<std::size_t>(xcb_get_property_value_length(property.get()))};
}

#endif

} // namespace satin::gui

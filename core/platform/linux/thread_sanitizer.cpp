// Linked into every program that reads images, under the thread sanitizer only. The system's GLib and Qt lock
// with futexes of their own, which the sanitizer cannot see, so all that passes through their threads would
// look like a race.

#include <dlfcn.h>

#include <cstdint>

extern "C" {

void __tsan_acquire(void* address);
void __tsan_release(void* address);

/// Only what those libraries do inside themselves is left out, such as freeing a string whose count they
/// lowered unseen. Every access by Satin's own code is checked, on whichever thread. Add no `race:` line:
/// it would also hide what Satin does in a library's callbacks.
const char* __tsan_default_suppressions()
{
    return "called_from_lib:libQt6Core.so\n"
           "called_from_lib:libQt6Gui.so\n"
           "called_from_lib:libQt6Test.so\n"
           "called_from_lib:libQt6Widgets.so\n"
           "called_from_lib:libgio-2.0.so\n"
           "called_from_lib:libglib-2.0.so\n"
           "called_from_lib:libgobject-2.0.so\n"
           "called_from_lib:libjxl.so\n" // Its tasks swap their borders under atomics of its own.
           "called_from_lib:liborc-0.4.so\n"
           "called_from_lib:libvips.so\n";
}

// libvips hands pixels between its threads and ours under GLib's mutexes. These make that order visible.

void g_mutex_lock(void* mutex)
{
    static const auto real = reinterpret_cast<void (*)(void*)>(dlsym(RTLD_NEXT, __func__));
    real(mutex);
    __tsan_acquire(mutex);
}

void g_mutex_unlock(void* mutex)
{
    static const auto real = reinterpret_cast<void (*)(void*)>(dlsym(RTLD_NEXT, __func__));
    __tsan_release(mutex);
    real(mutex);
}

void g_cond_wait(void* condition, void* mutex)
{
    static const auto real = reinterpret_cast<void (*)(void*, void*)>(dlsym(RTLD_NEXT, __func__));
    __tsan_release(mutex);
    real(condition, mutex);
    __tsan_acquire(mutex);
}

int g_cond_wait_until(void* condition, void* mutex, std::int64_t deadline)
{
    static const auto real =
        reinterpret_cast<int (*)(void*, void*, std::int64_t)>(dlsym(RTLD_NEXT, __func__));
    __tsan_release(mutex);
    const int signalled = real(condition, mutex, deadline);
    __tsan_acquire(mutex);
    return signalled;
}

// gui::Job hands its results to the GUI thread as queued calls, under Qt's mutexes. These make that order
// visible. They stand in for QMetaObject::invokeMethodImpl and QObject::event, under their mangled names.

bool _ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv(
    void* receiver, void* call, int connectionType, void* result)
{
    static const auto real = reinterpret_cast<bool (*)(void*, void*, int, void*)>(dlsym(RTLD_NEXT, __func__));
    __tsan_release(receiver);
    return real(receiver, call, connectionType, result);
}

bool _ZN7QObject5eventEP6QEvent(void* receiver, void* event)
{
    static const auto real = reinterpret_cast<bool (*)(void*, void*)>(dlsym(RTLD_NEXT, __func__));
    __tsan_acquire(receiver);
    return real(receiver, event);
}
}

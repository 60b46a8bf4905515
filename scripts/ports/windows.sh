# Sets up the environment that compiles for Windows. Sourced after scripts/ports/common.sh.
# shellcheck shell=bash disable=SC2154

use_environment mingw
export SATIN_WINDOWS_PREFIX=$ports/windows
export PKG_CONFIG_LIBDIR=$SATIN_WINDOWS_PREFIX/lib/pkgconfig:$SATIN_WINDOWS_PREFIX/share/pkgconfig
export CMAKE_TOOLCHAIN_FILE=$PWD/cmake/toolchains/windows.cmake
# On Windows GCC aligns the stack to 16 bytes only, yet spills wider vectors with aligned moves (GCC bug 54412).
export CFLAGS="-D_WIN32_WINNT=0x0A00 -Wa,-muse-unaligned-vector-move"
export CXXFLAGS=$CFLAGS

# Readies a Wine of Satin's own, which finds the libraries and ends with the script.
start_wine() {
    export WINEPREFIX=$ports/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=d;opencl=n,b' LC_ALL=C.UTF-8
    export WINEPATH="$SATIN_WINDOWS_PREFIX/bin;$ports/mingw/x86_64-w64-mingw32/lib"
    export POCL_CACHE_DIR=$PWD/build/tests/home/cache/pocl/kcache
    trap 'wineserver --kill || true' EXIT
    mkdir -p "$WINEPREFIX"
    wineserver --persistent
    wine winecfg -v win10 >/dev/null 2>&1
}

# Sets up the environment that compiles for any x86-64 Linux. Sourced after scripts/ports/common.sh.
# shellcheck shell=bash disable=SC2154

use_environment linux
export CC=x86_64-conda-linux-gnu-gcc CXX=x86_64-conda-linux-gnu-g++
export CMAKE_PREFIX_PATH=$ports/linux
export CFLAGS="-isystem $ports/linux/include" CXXFLAGS="-isystem $ports/linux/include"
export LDFLAGS="-L$ports/linux/lib -Wl,-rpath,$ports/linux/lib,--disable-new-dtags,--as-needed,--allow-shlib-undefined"
export PKG_CONFIG_LIBDIR=$ports/linux/lib/pkgconfig:$ports/linux/share/pkgconfig
use_qcustomplot

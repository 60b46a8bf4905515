# Sets up the environment that compiles for ARM64 Linux. Sourced after scripts/ports/common.sh.
# shellcheck shell=bash disable=SC2154

export SATIN_ARM64_PREFIX=$ports/arm64/usr
export CMAKE_TOOLCHAIN_FILE=$PWD/cmake/toolchains/arm64.cmake
export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu

# Debian's packages are only unpacked, so the system gets no second architecture.
if [[ ! -d $SATIN_ARM64_PREFIX ]]; then
    (
        mkdir -p "$ports/work/arm64/partial"
        cd "$ports/work/arm64" || exit
        apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::Lists="$PWD" -o Dir::Cache=/dev/null)
        "${apt[@]}" update
        "${apt[@]}" download ocl-icd-libopencl1 ocl-icd-opencl-dev libgtest-dev libgmock-dev
        for package in *.deb; do dpkg-deb --extract "$package" unpacked; done
        mv unpacked "$ports/arm64"
    )
fi

# Sourced by the scripts beside it, from the project's root.
# shellcheck shell=bash

# Prints the packages of the named lists in scripts/packages/. One that ends in ? is not in every release of Debian.
listed_packages() {
    local list
    for list in "$@"; do
        grep -v '^#\|^$' "scripts/packages/$list.txt"
    done
}

# Installs whichever packages of those lists are missing.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian. Install your system's counterparts of these, where it has them:" >&2
        listed_packages "$@" | tr -d '?' | xargs | fold --spaces >&2
        return
    fi
    local package missing=() optional=()
    while read -r package; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "${package%\?}" 2>/dev/null) == installed* ]] && continue
        if [[ $package == *\? ]]; then optional+=("${package%\?}"); else missing+=("$package"); fi
    done < <(listed_packages "$@")
    ((${#missing[@]})) || [[ $(offered_packages "${optional[@]}") ]] || return 0

    local as_root=()
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing, and there is no sudo. As root, run:" \
                "apt-get install ${missing[*]} $(offered_packages "${optional[@]}" | xargs)" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    mapfile -t -O "${#missing[@]}" missing < <(offered_packages "${optional[@]}")
    echo "Installing: ${missing[*]}" >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Prints those of the named packages that this release has.
offered_packages() {
    (($# == 0)) || apt-cache --no-all-versions show "$@" 2>/dev/null | sed -n 's/^Package: //p' || true
}

# prepare_build run|test installs what that needs: Debian's packages, or conda-forge's on another Linux or with SATIN_CONDA=1.
prepare_build() {
    build_options=()
    if [[ -z ${SATIN_CONDA:-} ]] && grep -qsx ID=debian /etc/os-release; then
        install_packages run
        [[ $1 == run ]] || install_packages plugins test
        return
    fi
    # shellcheck source=scripts/ports/common.sh
    source scripts/ports/common.sh
    if [[ $1 == test ]]; then
        use_environment test
        export OCL_ICD_VENDORS=$ports/test/etc/OpenCL/vendors
        build_options=(-DSATIN_GEGL=OFF -DPython_EXECUTABLE="$ports/test/bin/python3" -Dpybind11_ROOT="$ports/test")
    fi
    # shellcheck source=scripts/ports/linux.sh
    source scripts/ports/linux.sh
}

# Configures build/ with the given CMake options, which hold from then on. None that the scripts give changes how a file of
# the product is compiled, except CI's, so one script never compiles again what another has.
configure() {
    command -v npm >/dev/null || install_packages npm
    cmake -S . -B build -G Ninja --log-level=WARNING "${build_options[@]}" "$@"
}

# Sourced by the scripts beside it, from the project's root.
# shellcheck shell=bash

# Installs whichever packages of the named lists in scripts/packages/ are missing.
install_packages() {
    local list package missing=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian: install your system's counterparts of scripts/packages/*.txt yourself." >&2
        return
    fi
    for list in "$@"; do
        while read -r package; do
            [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
                missing+=("$package")
        done < <(grep -v '^#\|^$' "scripts/packages/$list.txt")
    done
    ((${#missing[@]})) || return 0

    echo "Installing: ${missing[*]}" >&2
    local as_root=()
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Configures build/ with the given CMake options and builds everything in it.
build() {
    command -v npm >/dev/null || install_packages npm
    cmake -S . -B build -G Ninja --log-level=WARNING "$@"
    cmake --build build --parallel "$(nproc)"
}

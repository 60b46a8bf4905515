# Sourced by the scripts that build for other systems, from the project's root, after scripts/common.sh.
# shellcheck shell=bash

# Tools, sources and libraries are kept here, so that every checkout shares them.
ports=${SATIN_PORTS:-${XDG_CACHE_HOME:-$HOME/.cache}/satin-ports}

# use_environment NAME [PACKAGE...] puts the conda-forge environment $ports/NAME first on the PATH. It is made anew unless it has
# just those packages and the ones in scripts/packages/conda-NAME.txt.
use_environment() {
    local folder=$ports/$1 listed
    mapfile -t listed < <(listed_packages "conda-$1")
    set -- "${listed[@]}" "${@:2}"
    if [[ $(cat "$folder/packages.txt" 2>/dev/null) != "$*" ]]; then
        command -v micromamba >/dev/null || { echo "This needs micromamba, which installs conda-forge's packages." >&2 && return 1; }
        echo "Installing into $folder: $*" >&2
        rm -rf "$folder"
        # As for the oldest system that the portable archive runs on.
        CONDA_OVERRIDE_GLIBC=2.28 micromamba create --yes --quiet --root-prefix "$ports/conda" --prefix "$folder" \
            --override-channels --channel conda-forge "$@"
        echo "$*" >"$folder/packages.txt"
    fi
    PATH=$folder/bin:$PATH
}

# Unpacks a source of scripts/ports/sources.txt into a folder. It comes from $SATIN_DEBIAN_MIRROR, or from apt's mirror.
unpack_source() {
    local name=$1 folder=$2 file checksum
    read -r _ file checksum < <(grep "^$name " scripts/ports/sources.txt)
    local archive=$ports/sources/${file##*/}
    if [[ ! -f $archive ]]; then
        # shellcheck disable=SC2016 # apt expands this.
        local mirror=${SATIN_DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)}
        : "${mirror:?Set SATIN_DEBIAN_MIRROR to a mirror of Debian}"
        curl --fail --silent --show-error --location --create-dirs --output "$archive.part" \
            "${mirror%/}/pool/main/$file"
        sha256sum --check --quiet <<<"$checksum  $archive.part"
        mv "$archive.part" "$archive"
    fi
    mkdir -p "$folder"
    tar --extract --file "$archive" --directory "$folder" --strip-components 1
}

# conda-forge has no QCustomPlot, so the build compiles it.
use_qcustomplot() {
    export SATIN_QCUSTOMPLOT=$ports/qcustomplot
    [[ ! -f $SATIN_QCUSTOMPLOT/qcustomplot.h ]] || return 0
    unpack_source qcustomplot "$SATIN_QCUSTOMPLOT"
    # It shows moc a namespace as a class, which moc has not accepted since Qt 6.8.
    sed -i '/^#ifndef Q_MOC_RUN/,/^#endif/c namespace QCP {' "$SATIN_QCUSTOMPLOT/qcustomplot.h"
}

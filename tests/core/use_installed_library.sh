#!/usr/bin/env bash
# Installs the library of the build in $1, then builds and runs the examples in $2 as another project would.
# With a third argument, they link the shared library.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for component in Development ${3:+SharedDevelopment library}; do
    cmake --install "$1" --component "$component" --prefix "$work/prefix"
done
if [[ -z ${3:-} ]]; then
    # Each public header compiles alone, with just one folder on the path.
    c++ -std=c++20 -fsyntax-only -I "$work/prefix/include" -x c++ "$work"/prefix/include/satin/*.h -w
fi
cmake -S "$2" -B "$work/build" -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build "$work/build"
for example in own_pixels own_queue; do
    "$work/build/$example" cpu | grep '^101 101 200 200 on .*, mean 150.5$' | grep -v Built-in
    [[ -z ${3:-} ]] || ldd "$work/build/$example" | grep -F "$work/prefix"
done

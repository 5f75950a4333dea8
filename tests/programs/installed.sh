#!/usr/bin/env bash
# Installs a build, moves the installation, and uses it through find_package, pkg-config and, if given, nvcc.
# usage: installed.sh BUILD COMPILER [NVCC]
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset LAZULI_DEVICE

cmake --install "$1" --prefix "$work/first" >/dev/null
mv "$work/first" "$work/moved"

cmake -S "$here/consumer" -B "$work/build" -G Ninja -DCMAKE_PREFIX_PATH="$work/moved" -DCMAKE_CXX_COMPILER="$2" >/dev/null
cmake --build "$work/build"
"$work/build/consumer"

PKG_CONFIG_PATH=$(dirname "$(find "$work/moved" -name lazuli.pc)"):${PKG_CONFIG_PATH:-}
export PKG_CONFIG_PATH
read -ra flags <<<"$(pkg-config --cflags --libs lazuli)"
"$2" -std=c++20 "$here/small_program.cpp" "${flags[@]}" -o "$work/plain"
"$work/plain"

if (($# > 2)); then
  read -ra flags <<<"$(pkg-config --cflags lazuli)"
  "$3" -std=c++20 -x cu -w -c "$here/small_program.cpp" "${flags[@]}" -o "$work/from_cuda.o"
fi

#!/bin/sh
# Builds the engine for another platform, and tests it or makes its bundles. Run by ./dev.
# Usage: cross.sh test|dist PLATFORM [ARGS for ctest]
set -eu
cd "$(dirname "$0")/.."
. tools/packages.sh

cache=${NATINY_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/natiny}
command=$1
case $2 in
windows) platform=windows-amd64 ;;
arm64 | i386) platform=linux-$2 ;;
android | ios | macos) platform=$2-arm64 ;;
*) platform=$2 ;;
esac
shift 2
build=build/$platform

if [ ! -f "cmake/toolchains/$platform.cmake" ] || [ "${platform%-*}" = "$platform" ]; then
    echo "There is no platform $platform; see docs/platforms.md." >&2
    exit 2
fi

# Unpacks Debian's packages for another architecture into a folder, without installing them.
# fill_sysroot ARCHITECTURE FOLDER
fill_sysroot() {
    echo "Unpacking Debian's $1 libraries into $2"
    work=$2-work
    rm -rf "$work"
    mkdir -p "$work/lists/partial" "$work/archives/partial" "$work/root"
    : >"$work/status"
    set -- "$2" -qq -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o Acquire::Retries=3 \
        -o "Dir::State::lists=$work/lists" -o "Dir::State::status=$work/status" \
        -o "Dir::Cache=$work" -o Debug::NoLocking=1 -o APT::Sandbox::User="$(id -un)"
    folder=$1
    shift
    apt-get "$@" update || true # As in need_packages.
    # shellcheck disable=SC2086 # A list of names.
    apt-get "$@" install -y --download-only --no-install-recommends libc6-dev $packages_desktop
    for package in "$work"/archives/*.deb; do
        case ${package##*/} in lib* | linux-* | *-dev_*) dpkg-deb -x "$package" "$work/root" ;; esac
    done
    find "$work/root" -lname '/*' -exec sh -c \
        'for link; do ln -sfn "$0$(readlink "$link")" "$link"; done' "$folder" {} +
    mv "$work/root" "$folder"
    rm -rf "$work"
}

prepare_compiler() {
    case $platform in
    windows-amd64) need_packages tools windows ;;
    linux-*)
        need_packages tools "${platform#linux-}"
        export NATINY_SYSROOT="${NATINY_SYSROOT:-$cache/sysroots/$platform}"
        [ -d "$NATINY_SYSROOT" ] || fill_sysroot "${platform#linux-}" "$NATINY_SYSROOT"
        ;;
    esac
}

run_tests() {
    emulator=
    case $platform in
    windows-amd64) need_packages run wine && emulator=wine ;;
    linux-arm64) need_packages qemu && emulator=qemu-aarch64 ;;
    linux-i386) need_packages qemu && emulator=qemu-i386 ;;
    macos-*) ;;
    *)
        echo "Nothing here can run programs for $platform; try ./dev dist $platform." >&2
        exit 2
        ;;
    esac
    prepare_compiler
    export QEMU_LD_PREFIX="${NATINY_SYSROOT:-}"
    cmake --preset "$platform" -DNATINY_TESTS=ON -DCMAKE_CROSSCOMPILING_EMULATOR="$emulator"
    cmake --build "$build" --target portable_tests
    set -- ctest --test-dir "$build" --output-on-failure --no-tests=error --timeout 300 \
        --label-regex portable --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
    case $platform in
    windows-*) WINEPREFIX=$cache/wine tests/support/with-x11 tests/support/with-wine "$@" ;;
    *) "$@" ;;
    esac
}

make_bundles() {
    prepare_compiler
    cmake --preset "$platform" -DNATINY_TESTS=OFF
    cmake --build "$build" --target products
    cmake -DBUILD="$build" -DOUTPUT=dist -P cmake/dist.cmake
}

case $command in
test) run_tests "$@" ;;
dist) make_bundles ;;
esac

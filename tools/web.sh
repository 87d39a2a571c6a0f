#!/bin/sh
# Builds, tests and serves the browser's engine. Run by ./dev dist web, test web and run web.
set -eu
cd "$(dirname "$0")/.."
. tools/packages.sh

cache=${NATINY_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/natiny}

# cmake/toolchains/web.cmake looks in the same places.
need_emscripten() {
    if [ -x "${EMSDK:-}/upstream/emscripten/emcc" ] || command -v emcc >/dev/null ||
        [ -f "$cache/emscripten/finished" ]; then
        return
    fi
    if ! command -v micromamba >/dev/null; then
        echo "The browser's build needs Emscripten 4.0.9 or later. Either activate an emsdk, or" >&2
        echo "install micromamba, with which this command installs Emscripten by itself." >&2
        exit 1
    fi
    echo "Installing Emscripten from conda-forge into $cache/emscripten"
    rm -rf "$cache/emscripten" "$cache/binaryen"
    micromamba create --yes --quiet --prefix "$cache/emscripten" --channel conda-forge emscripten=4.0.9
    # The Binaryen that this package asks for is too old for it.
    micromamba create --yes --quiet --prefix "$cache/binaryen" --channel conda-forge binaryen=121
    for settings in "$cache"/emscripten/lib/emscripten-*/.emscripten; do
        printf '\nBINARYEN_ROOT = r"%s"\n' "$cache/binaryen" >>"$settings"
    done
    touch "$cache/emscripten/finished"
}

# build TARGET...
build() {
    need_emscripten
    cmake --preset web
    cmake --build --preset web --target "$@"
}

# make_sandbox FOLDER
make_sandbox() {
    rm -rf "$1"
    mkdir -p "$1"
    cp packaging/web/sandbox/* build/web/natiny.html build/web/natiny.js build/web/natiny.wasm \
        build/web/NOTICES.txt "$1"
    cp -R examples "$1"
    (cd "$1" && find examples -type f ! -name '.*' | LC_ALL=C sort >examples.txt)
}

# Two browsers share the work. The picture tests report last.
run_tests() {
    node --test-reporter=spec "$@" tests/web/api_test.mjs >build/web/api.log 2>&1 &
    status=0
    node --test-reporter=spec "$@" tests/web/rest.mjs || status=1
    wait $! || status=1
    cat build/web/api.log
    return $status
}

command=$1
shift
case $command in
dist)
    need_packages tools web
    build products
    cmake -DBUILD=build/web -DOUTPUT=dist -P cmake/dist.cmake
    make_sandbox dist/natiny-sandbox
    echo "-- Made $PWD/dist/natiny-sandbox"
    ;;
run)
    need_packages tools web
    build natiny
    make_sandbox build/web/sandbox
    echo "The sandbox is at http://localhost:${1:-8000}/ until you press Ctrl-C."
    exec python3 -m http.server --bind 127.0.0.1 --directory build/web/sandbox "${1:-8000}"
    ;;
test)
    need_packages build run web browser
    # The native player ships games, and draws the pictures that the browser's are compared with.
    cmake --preset release
    cmake --build --preset release --target natiny
    build products web_tests
    cmake -DBUILD=build/web -DOUTPUT=build/web/dist -P cmake/dist.cmake
    make_sandbox build/web/sandbox
    run_tests "$@"
    ;;
esac

#!/bin/sh
# Checks the format, lints all code, and checks the types of the source. Run by ./dev lint.
set -eu
cd "$(dirname "$0")/.."

cores=$(getconf _NPROCESSORS_ONLN)
cache=${NATINY_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/natiny}

# files PATTERN...: those that git tracks or would track, each ended by a zero byte.
files() {
    git ls-files -z --cached --others --exclude-standard "$@"
}

# have_tool NAME [=VERSION]: puts a program on the PATH, from conda-forge if need be.
have_tool() {
    prefix=$cache/$1
    PATH=$prefix/bin:$PATH
    command -v "$1" >/dev/null && return
    if ! command -v micromamba >/dev/null; then
        echo "Skipped: neither $1 nor micromamba is installed."
        return 1
    fi
    echo "Installing $1 from conda-forge into $prefix"
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$1${2:-}" || exit
}

echo "clang-format"
files '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror

echo "shellcheck"
files dev .ci/run '*.sh' 'tests/support/with-*' | xargs -0 shellcheck --external-sources

echo "luacheck"
files '*.lua' | xargs -0 luacheck --quiet

# tidy OPTION...: runs clang-tidy on the files that it reads, with options after each. One file to a
# process: given several, the analyser takes every va_list for uninitialised.
tidy() {
    xargs -0 -P "$cores" -I FILE clang-tidy --quiet FILE "$@" >build/clang-tidy.log 2>&1 && return
    grep -v ' generated\.$' build/clang-tidy.log
    return 1
}

# tidy_for TARGET OPTION...: the same for another system, with options for the compiler.
tidy_for() {
    tidy -- -std=gnu11 -Wall -Wextra -Wno-missing-field-initializers -Iinclude -Isrc \
        -Ibuild/generated -target "$@"
}

# The files in cmake/libraries compile only inside their libraries' source trees, and those
# for another system only with its headers.
echo "clang-tidy, and the compiler's warnings"
files '*.c' ':!cmake/libraries' ':!*/windows/*' ':!*/ios/*' ':!*/web/*' ':!*/webgpu/*' | tidy -p build

echo "clang-tidy for Windows"
if command -v x86_64-w64-mingw32-gcc >/dev/null; then
    sdl=$(sed -n 's|.*-isystem \([^ ]*/sdl-[^ ]*\) .*|\1|p' build/compile_commands.json | head -n 1)
    files 'src/*/windows/*.c' | tidy_for x86_64-w64-mingw32 -isystem "$sdl"
else
    echo "Skipped: ./dev dist windows installs its headers."
fi

echo "clang-tidy for the web"
set -- "$cache"/emscripten/lib/emscripten-*/cache/sysroot
if [ -d "$1/include" ]; then
    # Before version 19 it does not know #embed, so it gets copies without the scripts.
    rm -rf build/lint
    for file in $(files 'src/*/web/*.c' 'src/*/webgpu/*.c' | tr '\0' '\n'); do
        mkdir -p "build/lint/${file%/*}"
        sed 's/^#embed.*/0/' "$file" >"build/lint/$file"
    done
    find build/lint -name '*.c' -print0 | tidy_for wasm32-unknown-emscripten --sysroot="$1"
else
    echo "Skipped: ./dev dist web installs its headers."
fi

echo "lua-language-server"
if have_tool lua-language-server; then
    lua-language-server --check="$PWD" --checklevel=Warning --logpath="$PWD/build/lua-language-server"
fi

echo "biome"
if have_tool biome =2.4.10; then
    files '*/web/*js' '*/webgpu/*.js' | xargs -0 biome ci --error-on-warnings
fi

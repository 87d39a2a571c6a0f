#!/bin/sh
# Checks the format, lints all code, and checks the types of the source. Run by ./dev lint.
set -eu
cd "$(dirname "$0")/.."

cores=$(getconf _NPROCESSORS_ONLN)

# files PATTERN...: those that git tracks or would track, each ended by a zero byte.
files() {
    git ls-files -z --cached --others --exclude-standard "$@"
}

# have_tool NAME [=VERSION]: puts a program on the PATH, from conda-forge if need be.
have_tool() {
    prefix=${NATINY_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/natiny}/$1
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

# One file to a process: given several, the analyser takes every va_list for uninitialised.
# The files in cmake/libraries compile only inside their libraries' source trees, and those
# for another system only with its headers.
echo "clang-tidy, and the compiler's warnings"
if ! files '*.c' ':!cmake/libraries' ':!*/windows/*' ':!*/ios/*' ':!*/web/*' ':!*/webgpu/*' | xargs -0 -P "$cores" -n 1 clang-tidy -p build --quiet >build/clang-tidy.log 2>&1; then
    grep -v ' generated\.$' build/clang-tidy.log
    exit 1
fi

echo "lua-language-server"
if have_tool lua-language-server; then
    lua-language-server --check="$PWD" --checklevel=Warning --logpath="$PWD/build/lua-language-server"
fi

echo "biome"
if have_tool biome =2.4.10; then
    files '*/web/*js' '*/webgpu/*.js' | xargs -0 biome ci --error-on-warnings
fi

#!/bin/sh
# Checks the format, lints all code, and checks the types of the source. Run by ./dev lint.
set -eu
cd "$(dirname "$0")/.."

cores=$(getconf _NPROCESSORS_ONLN)

# files PATTERN...: those that git tracks or would track, each ended by a zero byte.
files() {
    git ls-files -z --cached --others --exclude-standard "$@"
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
if ! files '*.c' ':!cmake/libraries' ':!*/windows/*' ':!*/ios/*' | xargs -0 -P "$cores" -n 1 clang-tidy -p build --quiet >build/clang-tidy.log 2>&1; then
    grep -v ' generated\.$' build/clang-tidy.log
    exit 1
fi

echo "lua-language-server"
tools=${NATINY_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/natiny}/lua-language-server
PATH=$PATH:$tools/bin
if ! command -v lua-language-server >/dev/null && command -v micromamba >/dev/null; then
    echo "Installing lua-language-server from conda-forge into $tools"
    micromamba create --yes --quiet --prefix "$tools" --channel conda-forge lua-language-server
fi
if command -v lua-language-server >/dev/null; then
    lua-language-server --check="$PWD" --checklevel=Warning --logpath="$PWD/build/lua-language-server"
else
    echo "Skipped: neither lua-language-server nor micromamba is installed."
fi

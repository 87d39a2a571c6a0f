#!/bin/sh
# Runs the fuzzers of tests/fuzz under libFuzzer, one after another. Run by ./dev fuzz.
set -eu
cd "$(dirname "$0")/.."

all="aseprite bindings gltf image nsl obj pack replay save text tiled zip"
folder=$PWD/build/fuzz
seconds=600

refuse() {
    echo "Usage: ./dev fuzz [--seconds N] [NAME...], where a name is one of: $all" >&2
    exit 2
}

# parser_of NAME: its sources, whose short strings make the dictionary.
parser_of() {
    case $1 in
    aseprite) echo src/sprites/aseprite.c ;;
    bindings) echo src/input/action_text.c src/input/key_names.c ;;
    gltf) echo src/gltf/*.c ;;
    nsl) echo src/nsl/*.c src/nsl/read/*.c src/nsl/parse/*.c src/nsl/check/*.c ;;
    obj) echo src/gltf/obj*.c ;;
    tiled) echo src/sprites/tiled*.c src/sprites/xml.c ;;
    *) echo /dev/null ;;
    esac
}

# fuzz NAME: prints one line, or the report of what it found.
fuzz() {
    work=$folder/work/$1 corpus=$folder/corpus/$1 log=$folder/$1.log
    mkdir -p "$work" "$corpus" "$folder/found"
    # shellcheck disable=SC2046 # A list of files.
    { printf '%s\n' '"\x0a~~~ "' && grep -ohE '"[-#A-Za-z0-9_]{1,40}"' $(parser_of "$1"); } |
        sort -u >"$work/dictionary"

    # A large allocation fails, which the engine must survive, instead of taking seconds to fill.
    if (cd "$work" && NATINY_FUZZ_CORPUS=$corpus UBSAN_OPTIONS=print_stacktrace=1 \
        ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=24:malloc_context_size=4 \
        "$folder/tests/fuzz_$1" -max_total_time="$seconds" -dict=dictionary -detect_leaks=0 \
        -artifact_prefix="$folder/found/$1-" -timeout=60 -len_control=20 "$corpus") \
        >"$log" 2>&1; then
        sed -n "s/^#\([0-9]*\).DONE *cov: \([0-9]*\).*/$1: nothing found in \1 runs, over \2 edges/p" "$log"
    else
        grep -v '^#[0-9]' "$log" | tail -n 70
        echo "$1: FAILED; the whole log is $log"
        return 1
    fi
}

if [ "${1:-}" = --seconds ]; then
    case ${2:-} in '' | 0* | *[!0-9]*) refuse ;; esac
    seconds=$2
    shift 2
fi
# shellcheck disable=SC2086 # A list of names.
[ $# -gt 0 ] || set -- $all
targets=
for name; do
    case " $all " in *" $name "*) targets="$targets fuzz_$name" ;; *) refuse ;; esac
done

cmake --preset fuzz
# shellcheck disable=SC2086 # A list of names.
cmake --build "$folder" --target $targets

status=0
for target in $targets; do
    fuzz "${target#fuzz_}" || status=1
done
exit $status

#!/bin/bash
# same_program.sh VERSION MODULE...: irtx and LLVM's tools must make the same program of the modules.
set -euo pipefail
version=$1
shift

# A renamed internal symbol has another number after it.
symbols() {
    "llvm-nm-$version" "$1" | sed -E '/ [a-z] /s/(\.[0-9]+)+$//' | sort
}

compare() {
    for side in ours theirs; do
        "llvm-as-$version" "$side.$1" -o "$side.bc" 2>&1 | (! grep .) # broken debug info is only a warning
        "clang-$version" -w -fPIC -c "$side.bc" -o "$side.o"
        g++ "$side.o" -o "$side"
        "./$side" > "$side.out"
    done
    diff theirs.out ours.out
    diff <(symbols theirs.bc) <(symbols ours.bc)
    diff <("llvm-nm-$version" theirs.bc) <(irtx symbols "theirs.$1")
}

irtx link -Werror "$@" -o ours.linked
"llvm-link-$version" -S "$@" -o theirs.linked
compare linked

irtx link -Werror "$@" -passes='internalize<preserve-gv=main>,globaldce' -o ours.trimmed
"opt-$version" -S -passes=internalize,globaldce -internalize-public-api-list=main theirs.linked -o theirs.trimmed
compare trimmed
test "$(irtx symbols ours.trimmed | wc -l)" -lt "$(irtx symbols ours.linked | wc -l)"

# LLVM 14 leaves the declarations of the debug intrinsics, and with them a group of attributes.
without_groups() {
    grep -v -e '^$' -e '^;' -e '^attributes' -e '^declare.*@llvm.dbg' | sed -E 's/#[0-9]+//; s/ *; preds.*//'
}
diff <("opt-$version" -S -strip-debug theirs.linked | without_groups) \
    <(irtx -passes=strip-debug theirs.linked | "opt-$version" -S | without_groups)
irtx -passes=strip-debug theirs.linked | (! grep -e '!DI' -e 'llvm.dbg' -e '#dbg')

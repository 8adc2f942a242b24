#!/bin/sh
# A test that a candidate has each pattern. One that llvm-as rejects stops irtx, so that the lit test fails.
# usage: keeps.sh LLVM-AS PATTERN... FILE
for file; do :; done
"$1" "$file" -o /dev/null || kill "$PPID"
shift
while [ $# -gt 1 ]; do
    grep -q -e "$1" "$file" || exit 1
    shift
done

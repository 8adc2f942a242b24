#!/bin/sh
# A test that notes each candidate that llvm-as rejects, and otherwise answers by a seeded checksum, so that the
# search visits many sets of attributes.
# usage: assemble.sh LLVM-AS LOG SEED FILE
"$1" "$4" -o /dev/null 2>> "$2.errors" || echo rejected >> "$2"
echo tested >> "$2"
case $4 in *candidate-1.ll) exit 0 ;; esac
sum=$({ echo "$3"; tail -n +2 "$4"; } | cksum)
[ "$3" != 0 ] && [ $((${sum% *} % 3)) = 0 ]

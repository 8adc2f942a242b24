#!/usr/bin/env bash
# exercise.sh ROOT PROGRAM...: prints the results of each command and pass.
set -e
root=$1
shift
"$@" "$root/tests/syntax/as-people-write.ll"
"$@" -passes='annotations,abi-rules<nacl>,flatten-gep' "$root/docs/examples/demo.ll"
"$@" -passes='retarget<armv7a-linux-gnueabihf>,c-abi' "$root/docs/examples/demo.ll"
"$@" -passes='flatten-gep,c-abi<force>,strip-attributes' sample.ll
"$@" -passes='extract<func=scale>,strip-annotations' sample.ll
"$@" annotations --json sample.ll
"$@" layout --json --against=i686-linux-gnu sample.ll
"$@" layout sample.ll '[9000000000 x i64]'
for name in huge tenth headers greeting; do
    "$@" global sample.ll "$name"
done

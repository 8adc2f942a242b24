#!/usr/bin/env bash
# passes.sh VERSION FOLDER SOURCE FLAG...: puts what clang makes of a program through the passes in FOLDER.
set -euxo pipefail
version=$1 passes=$2 source=$3
shift 3

"clang-$version" -w "$@" -Xclang -disable-O0-optnone -fno-discard-value-names -S -emit-llvm "$source" -o original.ll
"$passes/copy" original.ll | grep -x 1
python3 "$(dirname "$0")/same_meaning.py" "$version" "$passes/rebuild" original.ll

"$passes/stir" original.ll > stirred.ll
"$passes/count_blocks" < stirred.ll > counted.ll
"opt-$version" -O2 counted.ll 2> warnings | "llc-$version" -O0 -relocation-model=pic -filetype=obj -o counted.o
test ! -s warnings
g++ counted.o -o counted
./counted > counted.txt
grep -x 'main entry: 1' counted.txt
grep -E ' never[0-9]*: ' counted.txt | not grep -v ': 0$'
grep -v ': ' counted.txt | diff "${source##*/}.expected" -

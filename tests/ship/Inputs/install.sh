#!/usr/bin/env bash
# install.sh ROOT: run in an empty folder.
set -euxo pipefail
root=$1 here=$PWD
unset MAKEFLAGS MAKELEVEL BUILD CFLAGS

# A repository of the tree as it stands, which need not be a checkout or be committed.
git init -q origin
tar -C "$root" --exclude=./build --exclude=./.git --exclude=./generated -cf - . | tar -C origin -xf -
git -C origin add -A
git -C origin -c user.name=test -c user.email=test@localhost commit -qm 'The tree under test'
git clone -q "file://$here/origin" clone

make -s -C clone CFLAGS=-O0 PREFIX="$here/from-clone" install dist
test -z "$(git -C clone status --porcelain)"
tar -xzf clone/build/irtx-*.tar.gz

# The tarball needs neither generator. It is staged, and then moved into place as a package would be.
make -s -C irtx-*/ RE2C=false LEMON=false CC=gcc CFLAGS=-O0 LDFLAGS=-s DESTDIR="$here/stage" PREFIX="$here/from-tarball" install
cp -R "stage$here/from-tarball" .
make -s -C irtx-*/ DESTDIR="$here/stage" PREFIX="$here/from-tarball" uninstall
test -z "$(find stage -type f)"
cp -R clone/docs/examples .
rm -rf origin clone irtx-*

for prefix in from-clone from-tarball; do
    "$prefix/bin/irtx" -passes='annotations,abi-rules<nacl>,flatten-gep' examples/demo.ll > out.ll
    llvm-as-22 out.ll
    grep 'define i64 @nth(i64' out.ll
    eval "gcc -Wall -Wextra -Werror examples/ports.c $(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs irtx) -o ports"
    clang-22 --target=x86_64-linux-gnu -S -emit-llvm -fno-discard-value-names examples/plugin.c -o - | ./ports > ports.txt
    man --warnings -l "$prefix/share/man/man1/irtx.1" 2> warnings.txt > manual.txt
    grep -q flatten-gep manual.txt
    test ! -s warnings.txt
done
test "irtx $(PKG_CONFIG_PATH=from-clone/lib/pkgconfig pkg-config --modversion irtx)" = "$(from-clone/bin/irtx -version)"

# shellcheck source=driver/completion.bash
source from-clone/share/bash-completion/completions/irtx
completion_of() {
    COMP_WORDS=(irtx "$@") COMP_CWORD=$#
    _irtx from-clone/bin/irtx
    echo "${COMPREPLY[*]}"
}
test "$(completion_of red)" = reduce
test "$(completion_of check --js)" = --json
test "$(completion_of check -llvm = 2)" = "20 21 22 23"
test "$(completion_of -verify)" = -verify-each
test "$(completion_of layout --ag)" = --against
test "$(completion_of -passes = annotations,flat)" = annotations,flatten-gep

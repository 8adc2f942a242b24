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
test -z "$(find stage ! -type d)"
cp -R clone/docs/examples clone/tests/api/Inputs/programs .
rm -rf origin clone irtx-*

for prefix in from-clone from-tarball; do
    "$prefix/bin/irtx" -passes='annotations,abi-rules<nacl>,flatten-gep' examples/demo.ll > out.ll
    llvm-as-22 out.ll
    grep 'define i64 @nth(i64' out.ll
    eval "gcc -Wall -Wextra -Werror examples/ports.c $(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs irtx) -o ports"
    clang-22 --target=x86_64-linux-gnu -S -emit-llvm -fno-discard-value-names examples/plugin.c -o - |
        LD_LIBRARY_PATH=$prefix/lib ./ports > ports.txt
    man --warnings -l "$prefix/share/man/man1/irtx.1" 2> warnings.txt > manual.txt
    grep -q flatten-gep manual.txt
    test ! -s warnings.txt
done
test "irtx $(PKG_CONFIG_PATH=from-clone/lib/pkgconfig pkg-config --modversion irtx)" = "$(from-clone/bin/irtx -version)"

# The shared library has a soname, and exports the functions of irtx.h and nothing else.
library=from-clone/lib/libirtx.so
readelf -d $library | grep -F 'soname: [libirtx.so.0]'
gcc -E -P from-clone/include/irtx.h | grep -oE '\birtx_\w+\(' | tr -d '(' | sort > declared.txt
nm -D --defined-only $library | awk '{ print $3 }' | sort | diff declared.txt -
echo '#include <irtx.h>' | clang-22 -x c++ -Wall -Wextra -pedantic -Werror -fsyntax-only -Ifrom-clone/include -

# CMake finds an installation that has been moved.
mv from-tarball 'moved here'
cat >> examples/CMakeLists.txt << 'END'
add_executable(static_graph call_graph.c)
target_link_libraries(static_graph PRIVATE irtx::static)
END
cmake -S examples -B by-cmake -DCMAKE_C_COMPILER=gcc -DCMAKE_PREFIX_PATH="$here/moved here"
cmake --build by-cmake
readelf -d by-cmake/call_graph | grep -F '[libirtx.so.0]'
clang-22 --target=x86_64-linux-gnu -S -emit-llvm programs/collatz.c -o collatz.ll
by-cmake/call_graph < collatz.ll > graph.txt
grep -x 'main -> steps' graph.txt
by-cmake/static_graph < collatz.ll | diff graph.txt -
sed -i 's/irtx 0.1/irtx 99/' examples/CMakeLists.txt
not cmake -S examples -B too-new -DCMAKE_C_COMPILER=gcc -DCMAKE_PREFIX_PATH="$here/moved here"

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

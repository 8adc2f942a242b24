#!/bin/bash
# silent.sh VERSION: `irtx check` has nothing to say about what that clang makes of correct programs.
set -eu -o pipefail
version=$1
inputs=$(dirname "$0")
for target in x86_64-linux-gnu i686-linux-gnu armv7a-linux-gnueabihf aarch64-linux-gnu arm64-apple-macos \
    x86_64-windows-msvc i686-windows-msvc riscv64-linux-gnu s390x-linux-gnu powerpc64le-linux-gnu wasm32-wasi; do
    for level in -O0 -O2; do
        for source in correct.c classes.cpp; do
            echo "$target $level $source"
            "clang-$version" -w "--target=$target" "$level" -S -emit-llvm "$inputs/$source" -o - |
                irtx check -Werror "-llvm=$version"
        done
    done
done

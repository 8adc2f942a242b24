; -llvm=N picks the forms of the code that passes add, and refuses what N cannot read.
; REQUIRES: llvm-link-16, llvm-as-14
; RUN: irtx -llvm=15 -mtriple=x86_64-linux-gnu -passes=c-abi %s -o %t.opaque.ll
; RUN: not grep '\*' %t.opaque.ll
; RUN: echo 'declare void @other(ptr)' | llvm-link-16 %t.opaque.ll - -o /dev/null
; RUN: irtx -llvm=14 -mtriple=x86_64-linux-gnu -passes=c-abi %s | llvm-as-14 -disable-output
; RUN: not irtx -llvm=14 %t.opaque.ll 2>&1 | FileCheck %s --check-prefix=NEW
; NEW: opaque.ll:{{[0-9]+}}:{{[0-9]+}}: error: 'ptr' needs LLVM 15 or later, but LLVM 14 was requested
; RUN: echo '@g = global i64 mul (i64 ptrtoint (ptr @g to i64), i64 3)' | not irtx -llvm=22 2>&1 \
; RUN:     | FileCheck %s --check-prefix=OLD
; OLD: <stdin>:1:17: error: 'mul' as a constant expression needs LLVM 20 or older, but LLVM 22 was requested
; RUN: not irtx -llvm=6 %s 2>&1 | FileCheck %s --check-prefix=RANGE
; RUN: not irtx -llvm=15.0 %s 2>&1 | FileCheck %s --check-prefix=RANGE
; RANGE: error: -llvm takes a major version from 7 to 23
%Flags = type { i1, i1 }

define %Flags @make(i1 zeroext %first) {
  %flags = insertvalue %Flags { i1 false, i1 true }, i1 %first, 0
  ret %Flags %flags
}

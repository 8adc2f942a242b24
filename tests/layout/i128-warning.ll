; An x86 layout from before LLVM 18 is followed as written, with one warning for each type where that matters.
; REQUIRES: FileCheck, not
; RUN: irtx -passes=flatten-gep %s 2> %t.warnings | FileCheck %s
; RUN: FileCheck %s --check-prefix=WARNED --implicit-check-not=warning: < %t.warnings
; RUN: irtx -passes='retarget<aarch64-unknown-linux-gnu>' %s 2> %t.warnings | FileCheck %s
; RUN: FileCheck %s --check-prefix=WARNED --implicit-check-not=warning: < %t.warnings
; RUN: irtx layout %s entry 2>&1 | FileCheck %s --check-prefix=WARNED
; RUN: not irtx -Werror -passes=flatten-gep %s
; RUN: irtx -Werror -data-layout=e-m:e-i64:64-i128:64-n8:16:32:64 -passes=flatten-gep %s | FileCheck %s
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%entry = type { i8, i128 }
%unaffected = type { i128, i64, i64 }

; WARNED: .ll:{{[0-9]+:[0-9]+}}: warning: the layout of '%entry' depends on the alignment of i128
; CHECK: %wide = getelementptr i8, ptr %p, i64 8
define void @f(ptr %p) {
  %wide = getelementptr %entry, ptr %p, i64 0, i32 1
  %again = getelementptr %entry, ptr %p, i64 1
  %other = getelementptr %unaffected, ptr %p, i64 1, i32 1
  ret void
}

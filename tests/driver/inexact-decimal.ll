; Each command warns of an inexact decimal where it is the only sign of LLVM 23, and refuses it for an older version.
; REQUIRES: llvm-as-22
; RUN: not llvm-as-22 -disable-output %s
; RUN: sed 's/3.14$/0x40091EB860000000/' %s | llvm-as-22 -disable-output
; RUN: irtx -disable-output %s 2>&1 | FileCheck %s -DSEVERITY=warning
; RUN: irtx global %s g 2>&1 | FileCheck %s -DSEVERITY=warning
; RUN: irtx annotations %s 2>&1 | FileCheck %s -DSEVERITY=warning
; RUN: not irtx -llvm=22 %s 2>&1 | FileCheck %s -DSEVERITY=error
; RUN: not irtx global -llvm=22 %s g 2>&1 | FileCheck %s -DSEVERITY=error
; RUN: irtx -Werror -llvm=23 -disable-output %s
; RUN: { cat %s; echo '@h = global float +inf'; } | irtx -Werror -disable-output

; CHECK: :[[@LINE+1]]:19: [[SEVERITY]]: 3.14 is not exact as a 'float'{{.*}}; write 0x40091EB860000000
@g = global float 3.14

; LLVM 19 is the last to read a struct that holds itself. A variable of it gets a warning; the type alone does not.
; REQUIRES: llvm-as-19, llvm-as-22
; RUN: llvm-as-19 -disable-output %s
; RUN: not llvm-as-22 -disable-output %s
; RUN: irtx -disable-output %s 2>&1 | FileCheck %s
; RUN: irtx check %s | FileCheck %s --check-prefix=RANGE
; RUN: not irtx check -llvm=22 %s 2>&1 | grep error: | count 1
; RUN: grep -v '^@' %s | irtx -Werror -disable-output

; RANGE: LLVM 17 to 19 read this file
; CHECK: :[[@LINE+1]]:1: warning: a struct that holds itself
%list = type { i32, %list }
@g = global %list zeroinitializer

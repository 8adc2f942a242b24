; A line that cannot be lexed says nothing about the module's pointers, so the other lines are not blamed.
; RUN: not irtx check -llvm=14 %s 2>&1 | FileCheck %s --implicit-check-not=error:

declare void @g()

define void @f() {
; CHECK: :[[@LINE+1]]:19: error: this character cannot start a token
  %p = alloca ptr ?
  ret void
}

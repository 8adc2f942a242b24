; Before 12, LLVM deletes a recursion with no effect, once it sees through an alias or a pointer. Neither call returns.
; REQUIRES: opt-8
; RUN: irtx '-passes=downgrade<8>' < %s > %t.ll
; RUN: opt-8 -O2 -S %t.ll | FileCheck %s
; RUN: irtx '-passes=downgrade<8>' < %t.ll | diff %t.ll -
target triple = "x86_64-unknown-linux-gnu"

@alias = internal alias void (), ptr @aliased

define internal void @aliased() {
  call void @alias()
  ret void
}

define internal void @apply(ptr %function) {
  call void %function()
  ret void
}

define internal void @applied() {
  call void @apply(ptr @applied)
  ret void
}

; CHECK-LABEL: define void @through_alias(
; CHECK-NOT:   ret void
; CHECK:       call void @
define void @through_alias() {
  call void @aliased()
  ret void
}

; CHECK-LABEL: define void @through_pointer(
; CHECK-NOT:   ret void
; CHECK:       call void @
define void @through_pointer() {
  call void @applied()
  ret void
}

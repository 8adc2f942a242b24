; A module that spells no pointer still needs a cast to call a function with another type.
; REQUIRES: llvm-as-14
; RUN: irtx '-passes=downgrade<14>' %s -o %t.ll
; RUN: llvm-as-14 %t.ll -o /dev/null
; RUN: FileCheck %s < %t.ll

declare i32 @callee(i32)

; CHECK: call i32 @callee(i32 1)
; CHECK: call i32 bitcast (i32 (i32)* @callee to i32 ()*)()
define void @caller() {
  %right = call i32 @callee(i32 1)
  %wrong = call i32 @callee()
  ret void
}

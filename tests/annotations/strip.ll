; strip-annotations removes what only the annotations used, and nothing else.
; REQUIRES: FileCheck, llvm-as-22
; RUN: irtx -passes=strip-annotations < %s > %t.ll
; RUN: FileCheck %s --implicit-check-not=annotation --implicit-check-not=@gone < %t.ll
; RUN: llvm-as-22 -disable-output %t.ll

@gone.text = private constant [2 x i8] c"a\00", section "llvm.metadata"
@gone.file = internal global [2 x i8] c"f\00", section "llvm.metadata"
@gone.argument = private unnamed_addr constant [2 x i8] c"s\00"
@gone.values = private constant { ptr, ptr, ptr } { ptr @gone.argument, ptr @own, ptr @returned }, section "llvm.metadata"
; CHECK: @own =
@own = internal constant i32 1
; CHECK-NEXT: @returned =
@returned = private constant [2 x i8] c"r\00"
; CHECK-NEXT: @described =
@described = private constant [2 x i8] c"d\00"
; CHECK-NEXT: @unrelated =
@unrelated = private constant [2 x i8] c"u\00"
; CHECK-NEXT: @target =
@target = private constant i32 2
@llvm.global.annotations = appending global [1 x { ptr, ptr, ptr, i32, ptr }] [
  { ptr, ptr, ptr, i32, ptr } { ptr @target, ptr @gone.text, ptr @gone.file, i32 1, ptr @gone.values }], section "llvm.metadata"

; CHECK: define ptr @f
; CHECK-NEXT: store i32 %n, ptr %p
; CHECK-NEXT: ret ptr @returned
; CHECK: dead:
; CHECK-NEXT: ret ptr undef
define ptr @f(ptr %p, i32 %n) {
  call void @llvm.var.annotation.p0.p0(ptr %p, ptr @described, ptr @gone.file, i32 2, ptr null)
  %1 = call ptr @llvm.ptr.annotation.p0.p0(ptr %p, ptr @gone.text, ptr @gone.file, i32 3, ptr null)
  %2 = call ptr @llvm.ptr.annotation.p0.p0(ptr %1, ptr @gone.text, ptr @gone.file, i32 3, ptr null)
  %3 = call i32 @llvm.annotation.i32.p0(i32 %n, ptr @gone.text, ptr @gone.file, i32 4)
  store i32 %3, ptr %2
  ret ptr @returned
dead:
  %self = call ptr @llvm.ptr.annotation.p0.p0(ptr %self, ptr @gone.text, ptr @gone.file, i32 5, ptr null)
  ret ptr %self
}

declare void @llvm.var.annotation.p0.p0(ptr, ptr, ptr, i32, ptr)
declare ptr @llvm.ptr.annotation.p0.p0(ptr, ptr, ptr, i32, ptr)

!notes = !{!0}
!0 = !{ptr @described}

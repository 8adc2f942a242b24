; Before 19, llvm.memcpy.inline and llvm.memset.inline need a constant length, so any other becomes a loop.
; REQUIRES: lli-16, lli-14
; RUN: irtx '-passes=downgrade<16>' %s | lli-16 | FileCheck %s
; RUN: irtx '-passes=downgrade<14>' %s | lli-14 | FileCheck %s
; CHECK: --cdefgh abc-----

; A loop that the pass adds is known to end, so a second run adds no llvm.sideeffect to it.
; RUN: irtx '-passes=downgrade<11>' < %s > %t.ll
; RUN: irtx '-passes=downgrade<11>' < %t.ll | diff %t.ll -

@letters = global [9 x i8] c"abcdefgh\00"
@dashes = global [9 x i8] c"--------\00"
@format = constant [7 x i8] c"%s %s\0A\00"
@largest = global float 0.0

declare i32 @printf(ptr, ...)

define void @change(i64 %copied, i32 %set) {
  call void @llvm.memcpy.inline.p0.p0.i64(ptr @dashes, ptr @letters, i64 %copied, i1 false)
  call void @llvm.memset.inline.p0.i32(ptr @letters, i8 45, i32 %set, i1 true)
  %old = atomicrmw fmax ptr @largest, float 1.0 seq_cst
  ret void
}

define i32 @main() {
  call void @change(i64 0, i32 0)
  call void @change(i64 3, i32 2)
  call i32 (ptr, ...) @printf(ptr @format, ptr @letters, ptr @dashes)
  ret i32 0
}

; Index widths, flags, vectors, scalable types and constant expressions.
; REQUIRES: llvm-as-22, FileCheck
; RUN: irtx -Werror -passes=flatten-gep %s -o %t.ll
; RUN: llvm-as-22 %t.ll -o /dev/null
; RUN: FileCheck %s < %t.ll
; A second run finds nothing to do.
; RUN: irtx -passes=flatten-gep < %t.ll > %t.twice.ll
; RUN: irtx < %t.ll | diff - %t.twice.ll
target datalayout = "e-m:e-p:32:32-p1:64:64:64:32-p2:128:128-i64:64-v128:64:128-a:0:32-n32-S64"

%S = type { i32, i64 }
%V = type { i8, <4 x i32> }
%Grid = type { i32, [10 x [10 x i32]] }
%Opaque = type opaque

@a = global [4 x %S] zeroinitializer
@vt = constant { [3 x ptr], [3 x ptr] } zeroinitializer

; CHECK: @range = global ptr getelementptr inbounds inrange(-8, 4) (i8, ptr @vt, i32 20)
@range = global ptr getelementptr inbounds inrange(-8, 4) ({ [3 x ptr], [3 x ptr] }, ptr @vt, i32 0, i32 1, i32 2)
; CHECK: @size = global i32 ptrtoint (ptr getelementptr (i8, ptr null, i32 16) to i32)
@size = global i32 ptrtoint (ptr getelementptr (%S, ptr null, i32 1) to i32)
; CHECK: @symbolic = global ptr getelementptr (i8, ptr getelementptr ([16 x i8], ptr getelementptr (i8, ptr @a, i32 64), i32 ptrtoint (ptr @vt to i32)), i32 8)
@symbolic = global ptr getelementptr ([4 x %S], ptr @a, i32 1, i32 ptrtoint (ptr @vt to i32), i32 1)
; CHECK: @lanes = global <2 x ptr> getelementptr (i8, ptr @a, <2 x i32> <i32 24, i32 56>)
@lanes = global <2 x ptr> getelementptr (%S, ptr @a, <2 x i64> <i64 1, i64 3>, i32 1)
; CHECK: @alias = alias i64, getelementptr inbounds (i8, ptr @a, i32 40)
@alias = alias i64, getelementptr inbounds ([4 x %S], ptr @a, i32 0, i32 2, i32 1)

; CHECK-LABEL: @narrow(
; CHECK-NEXT: %1 = sext i8 %i to i32
; CHECK-NEXT: %2 = mul nsw i32 %1, 16
; CHECK-NEXT: %3 = add nsw i32 %2, 8
; CHECK-NEXT: %q = getelementptr inbounds i8, ptr %p, i32 %3
define ptr @narrow(ptr %p, i8 %i) {
  %q = getelementptr inbounds %S, ptr %p, i8 %i, i32 1
  ret ptr %q
}

; CHECK-LABEL: @wide(
; CHECK-NEXT: %1 = trunc i64 %i to i32
; CHECK-NEXT: %2 = mul nuw nsw i32 %1, 16
; CHECK-NEXT: %3 = add nuw nsw i32 %2, 8
; CHECK-NEXT: %q = getelementptr inbounds nuw i8, ptr %p, i32 %3
define ptr @wide(ptr %p, i64 %i) {
  %q = getelementptr inbounds nuw %S, ptr %p, i64 %i, i32 1
  ret ptr %q
}

; CHECK-LABEL: @no_flags(
; CHECK-NEXT: %1 = mul i32 %i, 16
; CHECK-NEXT: %q = getelementptr i8, ptr %p, i32 %1
define ptr @no_flags(ptr %p, i32 %i) {
  %q = getelementptr %S, ptr %p, i32 %i
  ret ptr %q
}

; The field's 4 came first, so 40i + 4j is a sum that the original never formed.
; CHECK-LABEL: @reordered(
; CHECK-NEXT: %1 = mul nuw nsw i32 %i, 40
; CHECK-NEXT: %2 = mul nuw nsw i32 %j, 4
; CHECK-NEXT: %3 = add nuw i32 %1, %2
; CHECK-NEXT: %4 = add nuw i32 %3, 4
; CHECK-NEXT: %q = getelementptr nusw nuw i8, ptr %p, i32 %4
define ptr @reordered(ptr %p, i32 %i, i32 %j) {
  %q = getelementptr nusw nuw %Grid, ptr %p, i32 0, i32 1, i32 %i, i32 %j
  ret ptr %q
}

; The two constants add up to 2^31, though no sum in the original need do so.
; CHECK-LABEL: @constants_wrap(
; CHECK: %2 = add i32 %1, -2147483648
define ptr @constants_wrap(ptr %p, i32 %i) {
  %q = getelementptr nusw [1 x [1 x i32]], ptr %p, i32 268435456, i32 %i, i32 268435456
  ret ptr %q
}

; CHECK-LABEL: @odd_ones(
; CHECK-NEXT: %bit = getelementptr i8, ptr %p, i32 -16
; CHECK-NEXT: %vector_field = getelementptr i8, ptr %p, i32 8
; CHECK-NEXT: %no_index = getelementptr i8, ptr %p, i32 0
; CHECK-NEXT: %empty = getelementptr i8, ptr %p, i32 0
; CHECK-NEXT: %huge = getelementptr i8, ptr %p, i32 16
define void @odd_ones(ptr %p, i32 %i) {
  %bit = getelementptr %S, ptr %p, i1 true
  %vector_field = getelementptr %V, ptr %p, i32 0, i32 1
  %no_index = getelementptr %Opaque, ptr %p
  %empty = getelementptr {}, ptr %p, i32 %i
  %huge = getelementptr %S, ptr %p, i128 18446744073709551617
  ret void
}

; CHECK-LABEL: @index_widths(
; CHECK-NEXT: %1 = trunc i64 %i to i32
; CHECK: %q = getelementptr nusw i8, ptr addrspace(1) %p, i32 %3
; CHECK-NEXT: %4 = mul i128 4611686018427387904, 16
; CHECK-NEXT: %r = getelementptr i8, ptr addrspace(2) %far, i128 %4
define void @index_widths(ptr addrspace(1) %p, ptr addrspace(2) %far, i64 %i) {
  %q = getelementptr nusw %S, ptr addrspace(1) %p, i64 %i, i32 1
  %r = getelementptr %S, ptr addrspace(2) %far, i64 4611686018427387904
  ret void
}

; CHECK-LABEL: @vectors(
; CHECK-NEXT: %1 = mul nsw <2 x i32> %i, <i32 16, i32 16>
; CHECK-NEXT: %2 = add nsw <2 x i32> %1, <i32 8, i32 8>
; CHECK-NEXT: %q = getelementptr inbounds i8, ptr %p, <2 x i32> %2
; CHECK-NEXT: %r = getelementptr i8, ptr %p, <2 x i32> <i32 8, i32 8>
; CHECK-NEXT: %s = getelementptr i8, <2 x ptr> %q, i32 16
define void @vectors(ptr %p, <2 x i32> %i) {
  %q = getelementptr inbounds %S, ptr %p, <2 x i32> %i, <2 x i32> splat (i32 1)
  %r = getelementptr %S, ptr %p, i32 0, <2 x i32> splat (i32 1)
  %s = getelementptr %S, <2 x ptr> %q, i32 1
  ret void
}

; CHECK-LABEL: @scalable(
; CHECK-NEXT: %1 = call i32 @llvm.vscale.i32()
; CHECK-NEXT: %2 = mul i32 %1, 16
; CHECK-NEXT: %3 = mul i32 %i, %2
; CHECK-NEXT: %4 = add i32 %3, 12
; CHECK-NEXT: %q = getelementptr i8, ptr %p, i32 %4
; CHECK: %r = getelementptr i8, ptr %p, <vscale x 2 x i32> %
define void @scalable(ptr %p, i32 %i, <vscale x 2 x i64> %lanes) {
  %q = getelementptr <vscale x 4 x i32>, ptr %p, i32 %i, i32 3
  %r = getelementptr %S, ptr %p, <vscale x 2 x i64> %lanes, i32 1
  ret void
}

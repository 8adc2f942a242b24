; Pointees follow from definitions, accesses and copies, with a bitcast only where an address has two types.
; REQUIRES: llvm-as-14
; RUN: irtx '-passes=downgrade<14>' %s -o %t.ll
; RUN: llvm-as-14 %t.ll -o /dev/null
; RUN: FileCheck %s --implicit-check-not=bitcast < %t.ll
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"

; CHECK: %Node = type { %Node*, double*, i32 (%Node*)* }
; CHECK: %Pair = type { i16, [4 x float] }
%Node = type { ptr, ptr, ptr }
%Pair = type { i16, [4 x float] }

; CHECK: @names = global [2 x i8*] [i8* getelementptr inbounds ([3 x i8], [3 x i8]* @text, i32 0, i32 0), i8* null]
; CHECK: @third = global float* getelementptr inbounds (%Pair, %Pair* @pair, i64 0, i32 1, i64 2)
@text = constant [3 x i8] c"hi\00"
@names = global [2 x ptr] [ptr @text, ptr null]
@pair = global %Pair zeroinitializer
@third = global ptr getelementptr inbounds (i8, ptr @pair, i64 12)

; CHECK-LABEL: define i32 @walk(%Node* %head)
define i32 @walk(ptr %head) {
entry:
  br label %loop
loop:
  %node = phi ptr [ %head, %entry ], [ %next, %loop ]
  %next = load ptr, ptr %node
  %weight.address = getelementptr %Node, ptr %node, i32 0, i32 1
  %weight = load ptr, ptr %weight.address
  store double 1.0, ptr %weight
  %visit.address = getelementptr %Node, ptr %node, i32 0, i32 2
  %visit = load ptr, ptr %visit.address
  %result = call i32 %visit(ptr %node)
  %is.last = icmp eq ptr %next, null
  br i1 %is.last, label %done, label %loop
done:
  ret i32 %result
}

; A type passes through functions that never follow the pointer.
; CHECK-LABEL: define i64* @choose(i1 %which, i64* %one, i64* %other)
define ptr @choose(i1 %which, ptr %one, ptr %other) {
  %chosen = select i1 %which, ptr %one, ptr %other
  ret ptr %chosen
}

; CHECK-LABEL: define i64 @chooser(i64** %cell, i64* %other)
define i64 @chooser(ptr %cell, ptr %other) {
  %one = load ptr, ptr %cell
  %chosen = call ptr @choose(i1 true, ptr %one, ptr %other)
  %value = load i64, ptr %chosen
  ret i64 %value
}

; CHECK-LABEL: define void @offsets(float* %in, i32 addrspace(1)* %matrix, i64 %i)
; CHECK: %before = getelementptr inbounds float, float* %in, i64 -1
; CHECK: %element = getelementptr float, float* %in, i64 %i
; CHECK: [[INDEX:%[0-9]+]] = mul i64 %i, 8
; CHECK: %row = getelementptr i32, i32 addrspace(1)* %column, i64 [[INDEX]]
define void @offsets(ptr %in, ptr addrspace(1) %matrix, i64 %i) {
  %before = getelementptr inbounds i8, ptr %in, i64 -4
  %x = load float, ptr %before
  %element = getelementptr [4 x i8], ptr %in, i64 %i
  store float %x, ptr %element
  %column = getelementptr i32, ptr addrspace(1) %matrix, i64 3
  %row = getelementptr [8 x i32], ptr addrspace(1) %column, i64 %i
  store i32 0, ptr addrspace(1) %row
  ret void
}

; CHECK-LABEL: define <2 x double*> @lanes(double* %base, <2 x i64> %indices)
define <2 x ptr> @lanes(ptr %base, <2 x i64> %indices) {
  %all = getelementptr double, ptr %base, <2 x i64> %indices
  %some = insertelement <2 x ptr> %all, ptr null, i32 0
  ret <2 x ptr> %some
}

; CHECK-LABEL: define { i16*, i1 } @exchange(i16** %cell, i16* %new)
define { ptr, i1 } @exchange(ptr %cell, ptr %new) {
  store i16 0, ptr %new
  %result = cmpxchg ptr %cell, ptr null, ptr %new seq_cst seq_cst
  ret { ptr, i1 } %result
}

; One cast serves a block.
; CHECK-LABEL: define float @reinterpret(i32* %cell)
; CHECK: bitcast i32* %cell to float*
define float @reinterpret(ptr %cell) {
  store i32 1, ptr %cell
  %x = load float, ptr %cell
  %y = load volatile float, ptr %cell
  ret float %y
}

; What takes unrelated types is a `void *`, and the C library keeps its own types.
; CHECK: declare void @keep(i8*)
; CHECK: declare i8* @malloc(i64)
; CHECK-LABEL: define void @generic()
; CHECK: bitcast i32* %number to i8*
; CHECK: bitcast i8* %memory to double*
declare void @keep(ptr)
declare ptr @malloc(i64)

define void @generic() {
  %number = alloca i32
  %letters = alloca [4 x i8]
  call void @keep(ptr %number)
  call void @keep(ptr %letters)
  %memory = call ptr @malloc(i64 8)
  store double 0.0, ptr %memory
  ret void
}

; An element's type may start as the one before it does, and then go on or mean something else.
; REQUIRES: llvm-as-16, llvm-dis-16
; RUN: %python -m same_module 16 %s

@byte = global i8 0, align 1
@stars = global { float, float, float*, float**, float*, float (i8)*, float addrspace(1)* } { float 1.0, float 2.0, float* null, float** null, float* null, float (i8)* null, float addrspace(1)* null }, align 8
@lengths = global { [1 x i8], [1 x i8], [2 x i8], [2 x i16] } { [1 x i8] undef, [1 x i8] zeroinitializer, [2 x i8] zeroinitializer, [2 x i16] zeroinitializer }
@packed = global { { i8 }, <{ i8 }>, { i8, i8 } } { { i8 } poison, <{ i8 }> poison, { i8, i8 } undef }
@last = global [2 x i1] [i1 true, i1 false]

; Typed pointers, and the constant expressions that later versions removed.
; REQUIRES: llvm-as-14, llvm-dis-14
; RUN: %python -m same_module 14 %s

%node = type { %node*, i8 addrspace(2)*, void (%node*, ...)* }
@g = global [2 x %node] zeroinitializer
@quotient = global i64 udiv exact (i64 ptrtoint ([2 x %node]* @g to i64), i64 4)
@choice = global i8 select (i1 icmp ult (i64* @quotient, i64* inttoptr (i32 9 to i64*)), i8 1, i8 2)
@real = global double fneg (double fadd (double uitofp (i64 ptrtoint (i8* @choice to i64) to double), double 1.0))
@field = global i8 extractvalue ({ i8 } insertvalue ({ i8 } undef, i8 1, 0), 0)
@ranged = global %node** getelementptr ([2 x %node], [2 x %node]* @g, i32 0, inrange i32 1, i32 0)
@alias = alias i8, bitcast (i64* @quotient to i8*)

declare webkit_jscc void (i8)* @chooser(x86_mmx, i8* nocapture) argmemonly readonly

define void @f(<2 x %node*> %nodes) {
  %fields = getelementptr %node, <2 x %node*> %nodes, i32 0, i32 1
  %first = extractelement <2 x i8 addrspace(2)**> %fields, i32 0
  %chosen = call webkit_jscc void (i8)* @chooser(x86_mmx undef, i8* @alias)
  call void %chosen(i8 1)
  callbr void asm "", "X"(i8* blockaddress(@f, %out)) to label %on [label %out]
on:
  ret void
out:
  ret void
}

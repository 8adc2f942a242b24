; Messages name the cause.
; REQUIRES: llvm-as-22
; RUN: %python %S/Inputs/expect.py %s
; END.
; ----
%Pair = type { i32, i32 }
define int @a() { ; error: unknown type 'int'; did you mean 'i32'?
  ret i32 0
}
declare f64 @b() ; error: unknown type 'f64'; did you mean 'double'?
declare void @c(u16 %x) ; error: did you mean 'i16'?
declare thing @d() ; error: unknown type 'thing'
declare void @e(Pair) ; error: did you mean '%Pair'?
declare void @f(flaot) ; error: did you mean 'float'?
declare void @g(void) ; error: 'void' is no parameter; write '()'
declare void* @h() ; error: 'void*' is not a type
define void @i() {
  %p = alloca int ; error: unknown type 'int'
  ret void
}
define void @j(i32 %x) {
  %y = add int %x, 1 ; error: unknown type 'int'
  ret void
}
define void @k() {
  %y = call int @a() ; error: unknown type 'int'
  ret void
}
define void @l(i32 %x) {
  %y = add %x, 1 ; error: expected a type before this value, as in 'i32 %x'
  ret void
}
; ----
@a = global double 1e-05 ; error: write 1.0e-05
@b = global double -2E10 ; error: write -2.0E10
@c = global double 3 ; error: write 3.0
@d = global float 3.14 ; error: write 0x40091EB860000000
@e = global ptr 0 ; error: write 'null'
@f = global [2 x i8] 0 ; error: write 'zeroinitializer'
@h = global i32 0x10 ; error: for an integer, write u0x10
define double @g() {
  ret double inf ; error: 0x7FF0000000000000
}
; ----
define interal void @a() { ; error: did you mean 'internal'?
  ret void
}
declare void @b(ptr noalais) ; error: did you mean 'noalias'?
declare void @c() nounwnd ; error: did you mean 'nounwind'?
@d = globl i32 0 ; error: did you mean 'global'?
define void @e(i32 %x) {
  %y = add nws i32 %x, 1 ; error: did you mean 'nsw'?
  ret void
}
defnie void @f() { ; error: did you mean 'define'?
  ret void
}
define void @g(ptr %p) {
  stroe i8 0, ptr %p ; error: did you mean 'store'?
  ret void
}
define void @h() {
  call void @h()
  return void ; error: unknown instruction 'return'; did you mean 'ret'?
}
define void @i() {
entry ; error: if 'entry' is a label, put ':' after it
  ret void
}
!0 = !DIFlie(filename: "a", directory: "") ; error: did you mean 'DIFile'?
!1 = !DIBasicType(nmae: "a") ; error: did you mean 'name'?
!2 = !DIBasicType(encoding: DW_ATE_singed) ; error: did you mean 'DW_ATE_signed'?
; ----
%struct.Point = type { i32 }
$group = comdat any
@counter = global i32 0, comdat($gruop) ; error: did you mean '$group'?
@origin = external global %struct.Piont ; error: did you mean '%struct.Point'?
@address = global ptr @countr ; error: did you mean '@counter'?
define void @a() {
  br label %exti ; error: did you mean '%exit'?
exit:
  ret void
}
define i32 @b(i32 %value) {
  ret i32 %vlaue ; error: did you mean '%value'?
}
define ptr @c() {
  ret ptr %counter ; error: did you mean '@counter'?
}
; ----
%T = type {} ; note: the first definition is here
%T = type {} ; error: is defined twice
@g = global i8 0 ; note: the first definition is here
declare void @g() ; error: is defined twice
define void @f(i8 %x) { ; note: the first definition is here
  %x = add i8 1, 1 ; error: is defined twice
  ret void
}
!0 = !{} ; note: the first definition is here
!0 = !{} ; error: is defined twice
; ----
define i32 @a(i1 %c) {
entry:
  br i1 %c, label %a, label %m
a:
  br label %a2
a2:
  br label %m
m:
  %p = phi i32 [0, %entry], [1, %a] ; error: '%a' is not a predecessor of '%m'; its predecessors are '%entry' and '%a2'
  ret i32 %p
}
define i32 @b(i1 %c) {
entry:
  br i1 %c, label %a, label %m
a:
  ret i32 1 ; note: this 'ret' ends its block, so the code after it starts a new, unnamed block
  br label %m
m:
  %p = phi i32 [0, %entry] ; error: needs an entry for '%0'
  ret i32 %p
}
define void @c() {
  ret void ; note: starts a new, unnamed block, '%1'
  %1 = add i8 1, 1 ; error: must be numbered '%2'
  ret void
}
define void @d() {
  ret void ; note: starts a new, unnamed block
  call void @c()
} ; error: does not end in a terminator
; ----
@a = global i32 0 ; error: U+00A0 is a no-break space
@b = global [1 x i8] c“a” ; error: U+201C is a curly quote
[1m@c = global i32 0 ; error: colour code
@d = global i32 −1 ; error: U+2212 is a dash
@é = global i32 0 ; error: only between quotes
@f = global i32 0 // zero ; error: a comment starts with ';'
@g global i32 0 ; error: expected '=' after this name
; ----
source_filename = "a.c ; error: no closing quote on its line
@a = constant [1 x i8] c"a"
@b = global ptr @a
; ----
define i32 @f(i32 %x) {
  %y = call i32 @llvm.ctpo.i32(i32 %x) ; error: did you mean 'llvm.ctpop'?
  ret i32 %y
}

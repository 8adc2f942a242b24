; Each entity's error is reported, and none that follows from another.
; REQUIRES: llvm-as-22
; RUN: %python %S/Inputs/expect.py %s
; END.
; ----
; A dropped type.
%S = type { i32, } ; error: expected a type
%Outer = type { %S }
@s = global %S <{ i32 1 }>
@outer = global %Outer { %S { i32 1 } }
declare void @take(ptr byval(%Outer))
define i32 @read(%Outer %o) {
  %x = extractvalue %Outer %o, 0, 0
  ret i32 %x
}
define void @pass() {
  %p = alloca %Outer
  %q = getelementptr %Outer, ptr %p, i32 0, i32 0, i32 0
  call void @take(ptr byval(%Outer) %p)
  ret i8 0 ; error: the function returns 'void'
}
; ----
%Self = type %Self* ; error: only a struct
; ----
; Dropped globals.
$c = comdat some ; error: e
@v = thread_local global i32 1.5 ; error: cannot have the type
@alias = alias void (), ptr @f
@table = global [2 x ptr] [ptr blockaddress(@f, %b), ptr dso_local_equivalent @g], comdat($c)
@llvm.used = appending global [1 x ptr] [ptr @v]
declare ptr @llvm.threadlocal.address.p0(ptr)
declare void @g(i32 i32) ; error: e
define internal void @f() {
  br label %b
b:
  ret
} ; error: expected a type
define void @user() {
  %p = call ptr @llvm.threadlocal.address.p0(ptr @v)
  call void @f()
  call void @g(i32 %late) ; error: not defined on every path
  %late = add i32 1, 1 ; note: it is defined here
  ret void
}
; ----
; Dropped metadata.
define void @f(ptr %p) !dbg !3 {
  %x = load i8, ptr %p, !range !6, !dbg !5
  #dbg_value(i8 %x, !7, !DIExpression(), !5)
  %y = trunc i8 %x to i16, !dbg !5 ; error: cannot trunc
  ret void, !dbg !5
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !8}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a") ; error: needs the field 'directory'
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 1, scope: !3)
!6 = !{i8 1 i8 5} ; error: e
!7 = !DILocalVariable(name: "x", scope: !3)
!8 = !{i32 1, !"wchar_size", 4} ; error: e
; ----
; The same fault in two functions is two errors.
define i32 @a() {
  ret i32 1.0 ; error: cannot have the type
}
define i32 @b() {
  ret i32 1.0 ; error: cannot have the type
}
@pi = global float 3.14 ; error: not exact
@again = global float 3.14 ; error: not exact
define [2 x i8] @c() {
  ret [2 x i8] [i8 1] ; error: needs 2 elements
}
define [2 x i8] @d() {
  ret [2 x i8] [i8 1] ; error: needs 2 elements
}
; ----
; Of two uses before a definition, only the wrong one is blamed.
@wrong = global ptr addrspace(1) @late ; error: is used as 'ptr addrspace(1)'
@right = global ptr @late
@late = global i8 0 ; note: it is defined here
; ----
; An entity that is cut short leaves the next one whole.
define void @a() { ; note: is not finished
  ret void
define void @b() { ; error: expected an instruction
  call void @a()
  call void @c()
  ret i1 0 ; error: the function returns
}
declare void @c()
; ----
; Each entry of named metadata, and each node, is an entity.
!llvm.module.flags = !{!0, !1}
!llvm.ident = !{!2}
!0 = !{i32 9, !"a", i32 1} ; error: a behaviour from 1 to 8
!1 = !{i32 1, !"wchar_size", !"x"} ; error: must hold an integer
!2 = !{i32 1} ; error: must hold one string
!3 = !DISubrange(count: -2) ; error: below -1
!4 = !DISubrange(count: -3) ; error: below -1
; ----
; The rules for a whole body still hold after an error in another.
define void @wrong() {
  ret i8 0 ; error: the function returns 'void'
}
define void @naked(i8 %x) naked {
  add i8 %x, 1 ; error: cannot use its arguments
  ret void
}

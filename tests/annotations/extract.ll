; What extract keeps though no instruction names it, and what it mends after the rest is gone.
; REQUIRES: FileCheck, not, llvm-as-22
; RUN: irtx -passes='extract<func=root;annotation=immediate:0>' < %s > %t.ll
; RUN: FileCheck %s --implicit-check-not=gone < %t.ll
; RUN: llvm-as-22 -disable-output %t.ll
; RUN: for options in '' func=rot func=state func=outside annotation=nothing; do not irtx -passes="extract<$options>" %s 2>&1; done | FileCheck %s --check-prefix=ERROR
; ERROR: error: 'extract' needs to know what to keep
; ERROR: error: there is no global '@rot'; did you mean '@root'?
; ERROR: error: cannot extract '@state': it is not a function
; ERROR: error: cannot extract '@outside': it is only declared in this module
; ERROR: error: no function has the annotation 'nothing'

; CHECK: %inner = type
; CHECK: %stepped = type
; CHECK: %copied = type
%inner = type { i32 }
%stepped = type { i8, %inner }
%copied = type { i64 }
%gone = type { %inner }

; CHECK: $group = comdat any
$group = comdat any
$gone.group = comdat any

; CHECK: @state =
; CHECK: @seed =
; CHECK: @table =
; CHECK: @guard =
; CHECK: @counter =
; CHECK: @text =
@state = internal global i32 0
@seed = internal global i32 0
@table = constant [1 x ptr] [ptr blockaddress(@labelled, %label)]
@guard = linkonce_odr global i8 0, comdat($group)
@counter = internal global i8 0, section "counters", !associated !0
@gone.variable = global %gone zeroinitializer, comdat($gone.group)
@text = private constant [13 x i8] c"immediate: 0\00"
@gone.text = private constant [2 x i8] c"x\00"

; CHECK: @llvm.global.annotations = appending global [1 x { ptr, ptr, ptr, i32, ptr }] {{.*}} @marked
@llvm.global.annotations = appending global [2 x { ptr, ptr, ptr, i32, ptr }] [
  { ptr, ptr, ptr, i32, ptr } { ptr @gone.caller, ptr @gone.text, ptr null, i32 1, ptr null },
  { ptr, ptr, ptr, i32, ptr } { ptr @marked, ptr @text, ptr null, i32 2, ptr null }], section "llvm.metadata"
; CHECK: @llvm.used = appending global [1 x ptr] [ptr @from_assembly]
@llvm.used = appending global [2 x ptr] [ptr @gone.caller, ptr @from_assembly], section "llvm.metadata"
@llvm.compiler.used = appending global [1 x ptr] [ptr @gone.variable], section "llvm.metadata"
; CHECK-NEXT: @llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] {{.*}} @set_seed, {{.*}} @set_state,
@llvm.global_ctors = appending global [3 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 1, ptr @set_seed, ptr null }, { i32, ptr, ptr } { i32 2, ptr @gone.constructor, ptr null },
  { i32, ptr, ptr } { i32 3, ptr @set_state, ptr null }]

; CHECK: @other_name = alias
@other_name = alias void (), ptr @group
@gone.alias = alias void (), ptr @root

; CHECK: define i32 @root(
define i32 @root(ptr %p) personality ptr @outside {
  call void @other_name()
  call void %p(ptr byval(%copied) @table), !callees !1
  call void asm "call from_assembly", ""()
  %q = getelementptr %stepped, ptr %p, i32 1
  %r = load i32, ptr @state
  ret i32 %r
}
; CHECK: declare i32 @outside(
declare i32 @outside(...)
; CHECK: define void @marked(
define void @marked(i32 %n) { ret void }
; CHECK: define linkonce_odr void @group(
define linkonce_odr void @group() comdat { ret void }
; CHECK: define internal void @from_assembly(
define internal void @from_assembly() { ret void }
; CHECK: define void @likely_callee(
define void @likely_callee() { ret void }
; CHECK: define void @labelled(
define void @labelled() {
  br label %label
label:
  ret void
}
; CHECK: define internal void @set_seed(
define internal void @set_seed() {
  store i32 7, ptr @seed
  ret void
}
; CHECK: define internal void @set_state(
define internal void @set_state() {
  %value = load i32, ptr @seed
  store i32 %value, ptr @state
  ret void
}
define internal void @gone.constructor() {
  store i32 1, ptr @gone.variable
  ret void
}
define void @gone.caller() !note !2 {
  call i32 @root(ptr null)
  ret void
}

!kernels = !{!3}
!0 = !{ptr @root}
!1 = !{ptr @likely_callee}
!2 = !{!"gone"}
; CHECK: !3 = !{null, ptr @root}
!3 = !{ptr @gone.caller, ptr @root}

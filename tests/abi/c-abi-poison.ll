; A field that is never set must not poison the one that shares its register, and temporaries stay out of loops.
; REQUIRES: opt-22
; RUN: irtx -passes=c-abi %s -o %t.ll && FileCheck %s < %t.ll
; RUN: opt-22 -O2 -S %t.ll | FileCheck --check-prefix=OPTIMISED %s
target triple = "x86_64-unknown-linux-gnu"

%P = type { i32, i32 }

define internal i32 @first(%P %p) {
  %a = extractvalue %P %p, 0
  ret i32 %a
}

; CHECK-LABEL: @half_set(
; CHECK: [[FROZEN:%.*]] = freeze %P %p
; CHECK-NEXT: store %P [[FROZEN]]
; OPTIMISED-LABEL: @half_set(
; OPTIMISED: ret i32 %
define i32 @half_set(i32 %x) {
  %p = insertvalue %P poison, i32 %x, 0
  %r = call i32 @first(%P %p)
  ret i32 %r
}

; CHECK-LABEL: @loops(
; CHECK-NEXT: entry:
; CHECK-NEXT: alloca %P
; CHECK-NEXT: alloca %P
; CHECK-NOT: alloca
define void @loops(ptr %f) {
entry:
  br label %again
again:
  %a = call %P %f(%P zeroinitializer)
  %b = call %P %f(%P %a)
  br label %again
}

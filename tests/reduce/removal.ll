; What goes and what stays, with tests that need nothing, one use of a group, or optnone.
; REQUIRES: llvm-as-22
; RUN: irtx reduce --test=true %s -o - | tee %t.ll | FileCheck %s --check-prefix=ALL --match-full-lines
; RUN: llvm-as-22 %t.ll -o /dev/null
; ALL:      @g = global i32 0
; ALL:      declare void @llvm.memset.p0.i64(ptr writeonly, i8, i64, i1 immarg) #1
; ALL:      declare ptr @callee(ptr, i32)
; ALL:      define void @first(ptr %p) {
; ALL-NEXT:   %q = call ptr @callee(ptr %p, i32 0)
; ALL-NEXT:   call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)
; ALL-NEXT:   call void asm "", "=*m"(ptr elementtype(i32) %p)
; ALL:      define void @second() personality ptr null {
; ALL-NEXT:   invoke void @strict()
; ALL:      define void @strict() strictfp {
; ALL:      define ptr @tail(ptr %p, i32 %n) {
; ALL-NEXT:   %q = musttail call ptr @callee(ptr %p, i32 %n)
; ALL:      attributes #1 = { nounwind }
; ALL-NOT:  attributes {{.*}}

; RUN: irtx reduce --test=FileCheck --test-arg=%s --test-arg=--check-prefix=WANTED --test-arg=--input-file %s -o - \
; RUN:   | FileCheck %s --check-prefix=ONE --match-full-lines
; WANTED: define void @second() #[[GROUP:[0-9]+]]
; WANTED: musttail {{.*}} inreg
; WANTED: attributes #[[GROUP]] = { {{.*}}optnone
; ONE: define void @first(ptr %p) {
; ONE: define void @second() #[[GROUP:[0-9]+]] personality ptr null {
; ONE: define ptr @tail(ptr %p, i32 inreg %n) {
; ONE:   %q = musttail call ptr @callee(ptr %p, i32 inreg %n)
; ONE: attributes #[[GROUP]] = { noinline optnone }

@g = global i32 0 #2

declare void @llvm.memset.p0.i64(ptr writeonly, i8, i64, i1 immarg) #1
declare noalias ptr @callee(ptr nonnull nonnull, i32 inreg) #1

define void @first(ptr noundef %p) #0 {
  %q = call nonnull ptr @callee(ptr align 4 %p, i32 inreg 0) #1
  call void @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 4, i1 false)
  call void asm "", "=*m"(ptr elementtype(i32) %p) #1
  ret void
}

define void @second() #0 personality ptr null {
  invoke void @strict() cold #1 to label %done unwind label %pad
done:
  ret void
pad:
  %caught = landingpad i32 cleanup
  ret void
}

define void @strict() cold strictfp {
  ret void
}

define ptr @tail(ptr %p, i32 inreg %n) {
  %q = musttail call ptr @callee(ptr %p, i32 inreg %n)
  ret ptr %q
}

attributes #0 = { noinline nounwind optnone "frame-pointer"="all" }
attributes #1 = { nounwind }
attributes #2 = { "bss-section"="b" }

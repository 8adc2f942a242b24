; Where an older LLVM reads the same text as a stronger promise, its optimiser must not get to use that.
; REQUIRES: opt-7, opt-14
; RUN: irtx -Werror '-passes=downgrade<7>' %s -o %t.7.ll
; RUN: opt-7 -O2 -S %t.7.ll | FileCheck %s --check-prefix=SEVEN
; RUN: irtx -Werror '-passes=downgrade<7>' < %t.7.ll | tail -n +2 > %t.again.ll
; RUN: tail -n +2 %t.7.ll | diff - %t.again.ll
; RUN: irtx -Werror '-passes=downgrade<14>' %s | FileCheck %s --check-prefix=FOURTEEN

define void @spin(i1 %forever) noinline nounwind memory(none) {
entry:
  br label %loop
loop:
  br i1 %forever, label %loop, label %done
done:
  ret void
}

define void @recur() noinline nounwind {
  call void @recur()
  ret void
}

define void @finite(i1 %forever) noinline nounwind mustprogress memory(none) {
entry:
  br label %loop
loop:
  br i1 %forever, label %loop, label %done
done:
  ret void
}

; SEVEN-LABEL: define void @caller(
; SEVEN-NEXT: call void @spin(
; SEVEN-NEXT: call void @recur()
; SEVEN-NEXT: ret void
define void @caller(i1 %forever) {
  call void @spin(i1 %forever)
  call void @recur()
  call void @finite(i1 %forever)
  ret void
}

; SEVEN: declare void @takes(i8*, i8* nonnull align 8, i64* byval align 16)
; FOURTEEN: declare void @takes(i8* nonnull align 8,
declare void @takes(ptr nonnull align 8, ptr noundef nonnull align 8, ptr byval(i64) align 16)

; FOURTEEN: %maybe = load i8, i8* %p{{$}}
; FOURTEEN: %surely = load i8, i8* %p, !range
define i8 @loads(ptr %p, ptr %q) {
  call void @takes(ptr %p, ptr %p, ptr byval(i64) align 16 %q)
  %maybe = load i8, ptr %p, !range !0
  %surely = load i8, ptr %p, !range !0, !noundef !{}
  ret i8 %surely
}

!0 = !{i8 0, i8 2}

; Unnamed parameters, unlabelled blocks and unassigned results take numbers; void calls do not.
; REQUIRES: opt-22
; RUN: irtx < %s | grep -v ModuleID > %t.ours
; RUN: opt-22 -S < %s | grep -v -e ModuleID -e source_filename | diff - %t.ours

declare i16 @next()
declare void @rest()

define i16 @f(i16, i1 %go) {
  call i16 @next()
  call void @rest()
  br i1 %go, label %3, label %20
  %10 = add i16 %0, %2
  br label %20
20:
  %30 = phi i16 [ %2, %1 ], [ %10, %3 ]
  ret i16 %30
}

; A word that a later LLVM may add is kept, and warned about once. -Werror makes that an error.
; RUN: split-file %s %t
; RUN: irtx %t/in.ll 2> %t/warnings | tail -n +2 | diff - %t/in.ll
; RUN: FileCheck %s --implicit-check-not=warning: < %t/warnings
; RUN: not irtx -Werror %t/in.ll 2>&1 | FileCheck %s --check-prefix=STRICT --implicit-check-not=define

; CHECK-DAG: in.ll:2:{{[0-9]+}}: warning: unknown attribute 'persistent'
; CHECK-DAG: in.ll:2:{{[0-9]+}}: warning: unknown property 'sanitize_future'
; CHECK-DAG: warning: unknown attribute 'futurecc'
; CHECK-DAG: warning: unknown attribute 'shaped'
; CHECK-DAG: warning: unknown attribute 'timeless'
; CHECK-DAG: warning: unknown attribute argument 'gpumem'
; CHECK-DAG: in.ll:6:16: warning: unknown flag 'tidy'
; CHECK-DAG: warning: unknown flag 'rotate'
; CHECK-DAG: warning: unknown metadata field 'colour'
; CHECK-DAG: warning: unknown metadata word 'DW_ATE_quantum'
; CHECK-DAG: warning: unknown kind of metadata 'DIFuture'
; STRICT: in.ll:2:{{[0-9]+}}: error: unknown

;--- in.ll

@g = internal persistent global i8 0, sanitize_future, align 1

; Function Attrs: timeless(a: 1, "b") memory(gpumem: read)
define futurecc i8 @f(ptr shaped([2 x i8]) %p, i8 %a) #0 {
  %b = add nuw tidy i8 %a, 1
  %c = sub tidy i8 %b, 1
  %d = atomicrmw rotate ptr %p, i8 %c monotonic
  ret i8 %d
}

attributes #0 = { timeless(a: 1, "b") memory(gpumem: read) }

!0 = !DIBasicType(name: "q", colour: !1, encoding: DW_ATE_quantum)
!1 = !DIFuture(colour: 3, mood: "fine")

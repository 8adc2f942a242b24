; Inline assembly: labels that lead to one block, and operands in memory.
; REQUIRES: opt-14, llc-14
; RUN: irtx '-passes=downgrade<14>' %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: opt-14 -O2 %t.ll | llc-14 -o /dev/null
; Before 14 there is no elementtype, and irtx reads that too.
; RUN: irtx '-passes=downgrade<13>' < %s > %t.ll
; RUN: not grep elementtype %t.ll
; RUN: irtx '-passes=downgrade<13>' < %t.ll | diff %t.ll -
target triple = "x86_64-unknown-linux-gnu"

%Wide = type { i8, i128 }

; CHECK:      to label %next [label %[[ONE:[0-9]+]], label %other, label %[[TWO:[0-9]+]]]
; CHECK:      phi i32 [ 1, %[[ONE]] ], [ 1, %[[TWO]] ], [ 1, %entry ], [ 2, %other ]
define i32 @labels() {
entry:
  callbr void asm sideeffect "jc ${0:l}; jz ${1:l}; js ${2:l}", "!i,!i,!i"()
      to label %next [label %next, label %other, label %next]
other:
  br label %next
next:
  %result = phi i32 [ 1, %entry ], [ 1, %entry ], [ 1, %entry ], [ 2, %other ]
  ret i32 %result
}

; CHECK: "=*m"(%Wide.padded* elementtype(%Wide.padded) %p)
define void @memory(ptr %p) {
  call void asm sideeffect "incb $0", "=*m"(ptr elementtype(%Wide) %p)
  ret void
}

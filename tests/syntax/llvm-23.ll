; LLVM 23's spellings come back as clang 23 prints them.
; REQUIRES: clang-23
; RUN: clang-23 -cc1 -triple x86_64-unknown-linux-gnu -x ir -emit-llvm -disable-llvm-passes -w %s -o %t.theirs
; RUN: irtx -Werror %t.theirs | grep -v ModuleID > %t.ours
; RUN: grep -v ModuleID %t.theirs | diff - %t.ours
; RUN: irtx -Werror %s | FileCheck %s --match-full-lines --strict-whitespace
;      CHECK:module asm(target_cpu: "x86-64")
; CHECK-NEXT:    ".globl a"
; CHECK-NEXT:    "a: .byte 1"
; RUN: not irtx -llvm=22 %s 2>&1 | FileCheck %s --check-prefix=OLDER
; OLDER: error: {{.*}} needs LLVM 23 or later, but LLVM 22 was requested
module asm(target_cpu: "x86-64") ".globl a" "a: .byte 1"
module asm "b: .byte 2"

@third = global float 0.333
@infinite = global double +inf

declare ptr @llvm.structured.alloca.p0()

define void @f() flatten {
  %p = call elementtype(i32) ptr @llvm.structured.alloca.p0()
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!keep = !{!3}
!0 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_HIP, file: !1)
!1 = !DIFile(filename: "a", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIFixedPointType(name: "q", file: !1, line: 1, scope: !1, size: 32, encoding: DW_ATE_signed_fixed, kind: Binary, factor: -4)

; llc 7 describes no label, and may crash on one that stands just before a variable's value. llc 8 does neither.
; REQUIRES: llc-7, llc-8
; RUN: irtx -passes='downgrade<7>' %s | llc-7 -O2 -stop-before=livedebugvars | FileCheck %s --check-prefix=EARLY --implicit-check-not=DBG_LABEL
; RUN: irtx -passes='downgrade<7>' %s | llc-7 -O2 | FileCheck %s
; RUN: irtx -passes='downgrade<8>' %s | llc-8 -O2 | FileCheck %s --check-prefixes=CHECK,LABEL
; EARLY: DBG_VALUE
; CHECK: DW_TAG_variable
; LABEL: DW_TAG_label

target triple = "x86_64-unknown-linux-gnu"

declare i32 @next()

define void @f() !dbg !3 {
entry:
  br label %again, !dbg !8
again:
  %count = call i32 @next(), !dbg !8
    #dbg_label(!6, !8)
    #dbg_value(i32 %count, !5, !DIExpression(), !8)
    #dbg_label(!6, !8)
    #dbg_value(i32 1, !5, !DIExpression(), !8)
  %other = call i32 @next(), !dbg !8
  %is_done = icmp eq i32 %count, %other, !dbg !8
  br i1 %is_done, label %done, label %again, !dbg !8
done:
  ret void, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !{!5, !6})
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "count", scope: !3, file: !1, line: 2, type: !7)
!6 = !DILabel(scope: !3, name: "again", file: !1, line: 2)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !DILocation(line: 2, scope: !3)

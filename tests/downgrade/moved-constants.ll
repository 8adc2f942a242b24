; A constant is respelled and retyped wherever it ends up, also where an earlier step of the pass has put it.
; REQUIRES: llvm-as-7
; RUN: irtx '-passes=downgrade<7>' %s -o %t.ll
; RUN: llvm-as-7 %t.ll -o /dev/null 2>&1 | FileCheck %s --check-prefix=QUIET --allow-empty
; RUN: FileCheck %s < %t.ll
; QUIET-NOT: {{.}}

@words = global [4 x i32] zeroinitializer

; CHECK-LABEL: @replaced(
; CHECK-NEXT: call void @llvm.dbg.value(metadata i32* getelementptr inbounds ([4 x i32], [4 x i32]* @words, i64 0, i64 1),
; CHECK-NEXT: call void @llvm.dbg.value(metadata <2 x i32> <i32 7, i32 7>,
; CHECK-NEXT: ret <2 x i32> <i32 7, i32 7>
define <2 x i32> @replaced() !dbg !3 {
  %pointer = freeze ptr getelementptr inbounds nuw ([4 x i32], ptr @words, i64 0, i64 1)
  %lanes = freeze <2 x i32> splat (i32 7)
  call void @llvm.dbg.value(metadata ptr %pointer, metadata !5, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.value(metadata <2 x i32> %lanes, metadata !5, metadata !DIExpression()), !dbg !6
  ret <2 x i32> %lanes
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!nested = !{!7}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "replaced", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "v", scope: !3)
!6 = !DILocation(line: 1, scope: !3)
; CHECK: !7 = !{{[{][{]}} i32, i8* } { i32 undef, i8* null }}
!7 = !{{ i32, ptr } { i32 poison, ptr null }}

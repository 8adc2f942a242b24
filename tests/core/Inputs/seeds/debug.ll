; Debug info. For LLVM 22, edits.py turns the calls of llvm.dbg.value into records.
@total = global i32 0, !dbg !10

declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @sink(i32)

define i32 @count(i32 %limit) !dbg !4 {
entry:
  call void @llvm.dbg.value(metadata i32 %limit, metadata !7, metadata !DIExpression()), !dbg !8
  br label %loop, !dbg !8
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  call void @llvm.dbg.value(metadata i32 %i, metadata !7, metadata !DIExpression()), !dbg !9
  %next = add i32 %i, 1, !dbg !9
  br label %latch, !dbg !9
latch:
  %copy = phi i32 [ %next, %loop ]
  call void @llvm.dbg.value(metadata !DIArgList(i32 %copy, i32 %i), metadata !7, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus)), !dbg !9
  store i32 %copy, i32* @total, !dbg !9
  %more = icmp ne i32 %copy, %limit, !dbg !9
  br i1 %more, label %loop, label %done, !dbg !9
done:
  call void @sink(i32 %i), !dbg !8
  ret i32 %i, !dbg !8
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!types = !{!13, !14, !15, !16, !17}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug, globals: !{!10})
!2 = !DIFile(filename: "count.c", directory: "")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "count", file: !2, line: 1, type: !5, spFlags: DISPFlagDefinition, unit: !1)
!5 = !DISubroutineType(types: !{!3, !3})
!6 = distinct !DILexicalBlock(scope: !4, file: !2, line: 2, column: 3)
!7 = !DILocalVariable(name: "i", scope: !4, file: !2, line: 2, type: !3)
!8 = !DILocation(line: 1, column: 1, scope: !4)
!9 = !DILocation(line: 2, scope: !6)
!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression())
!11 = distinct !DIGlobalVariable(name: "total", scope: !1, type: !3, isLocal: false, isDefinition: true)
!13 = !DIDerivedType(tag: DW_TAG_typedef, name: "number", baseType: !3, flags: DIFlagPublic | DIFlagArtificial)
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 64, elements: !{!15})
!15 = !DISubrange(count: 2)
!16 = !DIEnumerator(name: "first", value: 1)
!17 = !DINamespace(name: "space", scope: null)

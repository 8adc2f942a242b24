; The older llvm-as keeps the debug info, with each variable in it. Only a location that it cannot express goes.
; REQUIRES: llvm-as-7, llvm-as-12, llvm-as-14, llvm-as-16, llvm-as-19, llvm-as-21, llvm-dis-22
; RUN: for version in 7 12 14 16 19 21; do \
; RUN:   irtx -Werror "-passes=downgrade<$version>" %s -o %t.$version.ll && \
; RUN:   llvm-as-$version %t.$version.ll -o %t.$version.bc 2>&1 | count 0 || exit 1; \
; RUN: done
; RUN: llvm-dis-22 %t.7.bc -o - | FileCheck %s --check-prefixes=CHECK,V7 --implicit-check-not='line: 77'
; RUN: llvm-dis-22 %t.16.bc -o - | FileCheck %s --check-prefixes=CHECK,V16

@.str = private constant [1 x i8] zeroinitializer, !dbg !20

; V7: #dbg_declare(ptr %slot, ![[HOMED:[0-9]+]], !DIExpression()
; V7-NEXT: #dbg_value(i32 %a, !{{[0-9]+}}, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value)
; V7-NEXT: #dbg_value(i1 undef, !{{[0-9]+}}, !DIExpression(DW_OP_LLVM_fragment, 0, 8)
; V16: #dbg_assign(
; V16: #dbg_value(!DIArgList(i32 %a, i32 %b)
; CHECK-NEXT: #dbg_value(i1 undef, !{{[0-9]+}}, !DIExpression()
; V16-NEXT: #dbg_label(
; CHECK-NEXT: ret void, !dbg
define void @f(i32 %a, i32 %b) !dbg !5 {
  %slot = alloca i32, !DIAssignID !14
    #dbg_assign(i1 poison, !9, !DIExpression(), !14, ptr %slot, !DIExpression(), !13)
    #dbg_value(!DIArgList(i32 %a), !10, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_plus_uconst, 1, DW_OP_stack_value), !13)
    #dbg_value(!DIArgList(i32 %a, i32 %b), !10, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 8), !13)
    #dbg_value(i32 %b, !10, !DIExpression(DW_OP_constu, 1, DW_OP_eq, DW_OP_stack_value), !13)
    #dbg_label(!12, !13)
  ret void, !dbg !13
}

; CHECK-DAG: !DICompileUnit(language: DW_LANG_C_plus_plus_14, {{.*}}imports: !
; CHECK-DAG: distinct !DISubprogram(name: "f", {{.*}}spFlags: DISPFlagDefinition | DISPFlagOptimized,
; CHECK-DAG: !DIDerivedType(tag: DW_TAG_member, name: "shared"
; CHECK-DAG: !DILocalVariable(name: "changing"
; CHECK-DAG: !DISubrange(count: {{3|-1}}
; CHECK-DAG: !DIImportedEntity(
; V7-DAG: ![[HOMED]] = !DILocalVariable(name: "homed"
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C_plus_plus, file: !1, emissionKind: FullDebug, retainedTypes: !{!15, !17}, globals: !{!20}, nameTableKind: None)
!1 = !DIFile(filename: "a.cpp", directory: "/", checksumkind: CSK_SHA256, checksum: "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef")
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !DIBasicType(name: "int", size: 32, dataSize: 31, encoding: DW_ATE_signed)
!5 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !6, flags: DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !{!9, !10, !11}, keyInstructions: true)
!6 = !DISubroutineType(types: !{null})
!9 = !DILocalVariable(name: "homed", scope: !5, file: !1, line: 2, type: !4)
!10 = !DILocalVariable(name: "changing", scope: !5, file: !1, line: 3, type: !4)
!11 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !5, entity: !15, file: !1, line: 2)
!12 = !DILabel(scope: !5, name: "end", file: !1, line: 4, column: 1)
!13 = !DILocation(line: 4, scope: !5, atomGroup: 1, atomRank: 1)
!14 = distinct !DIAssignID()
!15 = !DICompositeType(tag: DW_TAG_class_type, name: "C", file: !1, size: 8, flags: DIFlagNonTrivial, elements: !{!16})
!16 = !DIDerivedType(tag: DW_TAG_variable, name: "shared", scope: !15, baseType: !4, flags: DIFlagStaticMember)
!17 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, elements: !{!DISubrange(lowerBound: 1, upperBound: 3), !DISubrange()})
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(scope: null, file: !1, line: 77, type: !4, isLocal: true, isDefinition: true)

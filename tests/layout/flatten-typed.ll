; Typed pointers get casts. Names, debug locations and attachments stay, and so does an old-style inrange.
; REQUIRES: llvm-as-14, FileCheck
; RUN: irtx -Werror -passes=flatten-gep %s -o %t.ll
; RUN: llvm-as-14 %t.ll -o /dev/null
; RUN: FileCheck %s < %t.ll

; CHECK: target datalayout = "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-f64:32:64-f80:32-n8:16:32-S128"
target triple = "i686-unknown-linux-gnu"

%S = type { i32, i64, [4 x i8] }

@s = global %S zeroinitializer
@vt = constant { [3 x i8*] } zeroinitializer
; CHECK: @field = global i64* bitcast (i8* getelementptr inbounds (i8, i8* bitcast (%S* @s to i8*), i32 4) to i64*)
@field = global i64* getelementptr inbounds (%S, %S* @s, i32 0, i32 1)
; CHECK: @slot = global i8** getelementptr inbounds ({ [3 x i8*] }, { [3 x i8*] }* @vt, i32 0, inrange i32 0, i32 2)
@slot = global i8** getelementptr inbounds ({ [3 x i8*] }, { [3 x i8*] }* @vt, i32 0, inrange i32 0, i32 2)

; CHECK-LABEL: @chain(
; CHECK-NEXT: %1 = mul nsw i32 %i, 16, !dbg !3
; CHECK-NEXT: %2 = bitcast %S* %p to i8*, !dbg !3
; CHECK-NEXT: %3 = getelementptr inbounds i8, i8* %2, i32 %1, !dbg !3, !note !5
; CHECK-NEXT: %element = bitcast i8* %3 to %S*, !dbg !3
; CHECK-NEXT: %byte = getelementptr i8, i8* %3, i32 13
define i8* @chain(%S* %p, i32 %i) !dbg !2 {
  %element = getelementptr inbounds %S, %S* %p, i32 %i, !dbg !3, !note !5
  %byte = getelementptr %S, %S* %element, i32 0, i32 2, i32 1
  ret i8* %byte
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = distinct !DISubprogram(name: "chain", unit: !0, spFlags: DISPFlagDefinition)
!3 = !DILocation(line: 3, scope: !2)
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{}

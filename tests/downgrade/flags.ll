; Flags, constants, orderings and the lists of the module, each for the last version that lacks them.
; REQUIRES: llvm-as-7, llvm-as-12, llvm-as-14, llvm-as-16, llvm-as-19, llvm-as-21
; RUN: for version in 7 12 14 16 19 21; do \
; RUN:   irtx -Werror "-passes=downgrade<$version>" %s -o %t.$version.ll && llvm-as-$version %t.$version.ll -o /dev/null || exit 1; \
; RUN: done
; RUN: FileCheck %s --check-prefixes=CHECK,V7 < %t.7.ll
; RUN: FileCheck %s --check-prefixes=CHECK,V19 < %t.19.ll

; V7: $group = comdat noduplicates
$group = comdat nodeduplicate

; V7: @lanes = global <2 x i32> <i32 7, i32 7>, comdat($group)
; V19: @lanes = global <2 x i32> splat (i32 7), comdat($group)
@lanes = global <2 x i32> splat (i32 7), comdat($group)
; V7: @nothing = global i8 undef
@nothing = global i8 poison
; CHECK: @address = global i64 ptrtoint (
@address = global i64 ptrtoaddr (ptr getelementptr inbounds nuw inrange(0, 4) (i8, ptr @lanes, i64 4) to i64)

; V7: icmp ult i32
; V7-NEXT: or i32
; V7-NEXT: zext i32
; V7-NEXT: trunc i64
; V7-NEXT: fpext float
; V7-NEXT: add nsw i8
; V19: icmp ult i32
; V19-NEXT: or disjoint i32
; V19-NEXT: zext nneg i32
; V19-NEXT: trunc nuw i64
; V19-NEXT: fpext float
define void @flags(i32 %a, float %x) {
  %less = icmp samesign ult i32 %a, 5
  %joined = or disjoint i32 %a, 1
  %wide = zext nneg i32 %joined to i64
  %narrow = trunc nuw i64 %wide to i8
  %double = fpext nnan float %x to double
  %sum = add nsw i8 %narrow, 1
  br i1 %less, label %yes, label %no, !prof !0
yes:
  br i1 %less, label %no, label %no, !prof !1
no:
  ret void
}

; V7: cmpxchg i32* %p, i32 0, i32 1 acq_rel acquire{{$}}
; V19: cmpxchg ptr %p, i32 0, i32 1 release acquire, align 4
; CHECK: load atomic i64
define <2 x i32> @atomics(ptr %p, ptr %q) {
  %pair = cmpxchg ptr %p, i32 0, i32 1 release acquire, align 4
  %vector = load atomic <2 x i32>, ptr %q acquire, align 8
  ret <2 x i32> %vector
}

; Intrinsics get a declaration, and the name and the arguments that the version knows.
; V7: call void @llvm.lifetime.start.p0i8(i64 -1, i8*
; V7: call void @llvm.va_start(i8*
; V19: call void @llvm.lifetime.start.p0(i64 -1, ptr %list)
; V19: call void @llvm.va_start.p0(ptr %list)
define void @intrinsics(...) {
  %list = alloca [32 x i8], align 8
  call void @llvm.lifetime.start.p0(ptr %list)
  call void @llvm.va_start.p0(ptr %list)
  ret void
}

; V7: !{!"branch_weights", i32 9, i32 1}
; V19: !{!"branch_weights", !"expected", i32 9, i32 1}
; V7: !{i32 7, !"PIC Level", i32 2}
; V19: !{i32 8, !"PIC Level", i32 2}
!llvm.module.flags = !{!2}
!0 = !{!"branch_weights", !"expected", i32 9, i32 1}
!1 = !{!"unknown", !"a pass"}
!2 = !{i32 8, !"PIC Level", i32 2}

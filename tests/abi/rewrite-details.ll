; What must survive a rewrite, and what must not.
; REQUIRES: llvm-as-22
; RUN: printf 'any byval s(ll) ll\nany sret s(ii) l\nany byval s(p) p\n' > %t.rules
; RUN: irtx -passes='abi-rules<file=%t.rules>' %s -o %t.ll
; RUN: llvm-as-22 -disable-output %t.ll && FileCheck %s < %t.ll
target triple = "x86_64-linux-gnu"

%P = type { i32, i32 }
%L = type { i64, i64 }

; CHECK: declare i64 @make()
declare void @make(ptr noalias sret(%P))
; CHECK: declare noalias ptr @allocate(i64, i64, i64 noundef, i32 signext) [[ALLOCATE:#[0-9]+]]
declare noalias ptr @allocate(ptr noundef byval(%L) align 8, i64 noundef, i32 signext) #1
; CHECK: declare ptr @same(i64, i64)
declare ptr @same(ptr returned byval(%L))
; CHECK: declare void @reads(ptr) [[READS:#[0-9]+]]
declare void @reads(ptr byval({ ptr })) #2
declare void @peek(ptr)
declare i32 @personality(...)

; CHECK-LABEL: define void @keeps(
; CHECK: load i64, ptr %p, align 2
; CHECK: load i64, ptr %{{.*}}, align 2
; CHECK: %r = tail call fastcc zeroext i8 %f(i64 "kept" %{{.*}}, i64 "kept" %{{.*}}, ptr nonnull %p) #{{[0-9]+}} [ "deopt"(i32 7) ], !range
define void @keeps(ptr %f, ptr %p) {
  %r = tail call fastcc zeroext i8 %f(ptr "kept" byval(%L) align 2 %p, ptr nonnull %p) #0 [ "deopt"(i32 7) ], !range !0
  ret void
}

; The call need not repeat the callee's sret.
; CHECK-LABEL: define i64 @loses_tail(
; CHECK-NEXT: %p = alloca %P, align 16
; CHECK-NEXT: {{^}}  call void @peek(ptr %p)
; CHECK-NEXT: [[MADE:%.*]] = call i64 @make()
; CHECK-NEXT: store i64 [[MADE]], ptr %p, align 4
; CHECK-NEXT: [[RESULT:%.*]] = load i64, ptr %p, align 16
; CHECK-NEXT: ret i64 [[RESULT]]
define void @loses_tail(ptr sret(%P) align 16 %p) {
  tail call void @peek(ptr %p)
  call void @make(ptr %p)
  ret void
}

; CHECK-LABEL: define i64 @forwards(
; CHECK: [[FORWARDED:%.*]] = musttail call i64 @make()
; CHECK-NEXT: ret i64 [[FORWARDED]]
define void @forwards(ptr sret(%P) %p) {
  musttail call void @make(ptr sret(%P) %p)
  ret void
}

; CHECK-LABEL: define i32 @joins(
; CHECK: [[INVOKED:%.*]] = invoke i64 %f()
; CHECK-NEXT: to label %[[EDGE:.*]] unwind label %pad
; CHECK: [[EDGE]]:
; CHECK-NEXT: store i64 [[INVOKED]], ptr %p
; CHECK-NEXT: br label %join
; CHECK: phi i32 [ 0, %entry ], [ 1, %[[EDGE]] ]
define i32 @joins(i1 %c, ptr %f, ptr %p) personality ptr @personality {
entry:
  br i1 %c, label %call, label %join
call:
  invoke void %f(ptr sret(%P) %p) to label %join unwind label %pad
join:
  %r = phi i32 [ 0, %entry ], [ 1, %call ]
  ret i32 %r
pad:
  %l = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %l
}

; CHECK-LABEL: define void @other_space(i64 %p.part, i64 %p.part1)
; CHECK: %p = addrspacecast ptr %{{.*}} to ptr addrspace(1)
define void @other_space(ptr addrspace(1) byval(%L) %p) {
  store i8 0, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: define void @bare(i64 %p.part, i64 %p.part1)
; CHECK-NEXT: unreachable
define void @bare(ptr byval(%L) %p) naked {
  unreachable
}

; CHECK-LABEL: define x86_intrcc void @handler(ptr byval(%L) %frame)
define x86_intrcc void @handler(ptr byval(%L) %frame) {
  ret void
}

; CHECK-DAG: attributes [[ALLOCATE]] = { allocsize(2,3) nounwind }
; CHECK-DAG: attributes [[READS]] = { memory(read, argmem: readwrite) }
attributes #0 = { cold }
attributes #1 = { allocsize(1, 2) nounwind }
attributes #2 = { memory(read, argmem: none) }
!0 = !{i8 0, i8 2}

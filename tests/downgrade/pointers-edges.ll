; Places where a pointer's type is prescribed, or where a cast has little room.
; REQUIRES: opt-14, llc-14
; RUN: irtx '-passes=downgrade<14>' %s -o %t.ll
; RUN: opt-14 -O2 %t.ll -o /dev/null
; RUN: FileCheck %s < %t.ll
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"

%Big = type { i64, i64, ptr }

; CHECK: @llvm.used = appending global [2 x i8*]
; CHECK: @llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }]
; CHECK: @itself = global
; CHECK: @other.type = alias float, bitcast (i32* @number to float*)
; CHECK: @chosen = ifunc i32 (i32), i32 (i32)* ()* @resolver
@number = global i32 0
@real = global double 0.0
@llvm.used = appending global [2 x ptr] [ptr @number, ptr @start], section "llvm.metadata"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr @number }]
@itself = global ptr @itself
@distance = global i64 sub (i64 ptrtoint (ptr getelementptr (i8, ptr @real, i64 3) to i64), i64 ptrtoint (ptr @number to i64))
@lanes = global <2 x ptr> inttoptr (<2 x i64> <i64 1, i64 ptrtoint (ptr @number to i64)> to <2 x ptr>)
@labels = global [1 x ptr] [ptr blockaddress(@jump, %target)]
@other.type = alias float, ptr @number
@chosen = ifunc i32 (i32), ptr @resolver

define void @start() {
  ret void
}

define ptr @resolver() {
  ret ptr null
}

define void @jump() {
  %address = load ptr, ptr @labels
  indirectbr ptr %address, [label %target]
target:
  ret void
}

; CHECK: declare void @pass(%Big* sret(%Big), { i8*, i32 }* byval({ i8*, i32 }), ...)
; CHECK-LABEL: define void @calls(
; CHECK: call i32 bitcast (void ()* @start to i32 (i32*)*)(i32* @number)
; CHECK: asm "", "=*m,r"(i16* elementtype(i16)
declare void @pass(ptr sret(%Big), ptr byval({ ptr, i32 }), ...)

define void @calls(ptr %callee) {
  call void (ptr, ptr, ...) @pass(ptr sret(%Big) @real, ptr byval({ ptr, i32 }) @number, ptr byval([2 x ptr]) @real)
  call void (ptr, ptr, ...) @pass(ptr sret(%Big) @real, ptr byval(i64) @number)
  call void %callee(ptr byval(%Big) @real)
  call void %callee(ptr byval(i64) @real)
  %ignored = call i32 @start(ptr @number)
  call void asm "", "=*m,r"(ptr elementtype(i16) @real, ptr @number)
  ret void
}

; CHECK-LABEL: define void @intrinsics(
; CHECK: @llvm.memcpy.p0i8.p1i8.i64(
; CHECK: call {}* @llvm.invariant.start.p0i8(
; CHECK: @llvm.masked.load.v2p0i8.p0v2p0i8(
; CHECK: @llvm.masked.gather.v2f32.v2p0f32(
; CHECK: @llvm.arm.ldrex.p0i16(
; CHECK: @llvm.arm.ldrex.p0i32(
; CHECK: @llvm.experimental.gc.statepoint.p0f_isVoidp0s_Bigsp0i8f(
; CHECK-NOT: @llvm.arm.ldrex.p0i8
define void @intrinsics(ptr addrspace(1) %far, <2 x i1> %mask) gc "statepoint-example" {
  call void @llvm.memcpy.p0.p1.i64(ptr @real, ptr addrspace(1) %far, i64 8, i1 false)
  %token = call ptr @llvm.invariant.start.p0(i64 8, ptr @real)
  %pointers = call <2 x ptr> @llvm.masked.load.v2p0.p0(ptr @real, i32 8, <2 x i1> %mask, <2 x ptr> zeroinitializer)
  %floats = call <2 x float> @llvm.masked.gather.v2f32.v2p0(<2 x ptr> %pointers, i32 4, <2 x i1> %mask, <2 x float> undef)
  %half = call i32 @llvm.arm.ldrex.p0(ptr elementtype(i16) @number)
  %word = call i32 @llvm.arm.ldrex.p0(ptr elementtype(i32) @number)
  %point = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (ptr, ptr)) @start, i32 2, i32 0, ptr sret(%Big) @real, ptr @number, i32 0, i32 0)
  ret void
}

declare void @llvm.memcpy.p0.p1.i64(ptr, ptr addrspace(1), i64, i1)
declare ptr @llvm.invariant.start.p0(i64, ptr)
declare <2 x ptr> @llvm.masked.load.v2p0.p0(ptr, i32, <2 x i1>, <2 x ptr>)
declare <2 x float> @llvm.masked.gather.v2f32.v2p0(<2 x ptr>, i32, <2 x i1>, <2 x float>)
declare i32 @llvm.arm.ldrex.p0(ptr)
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare ptr @llvm.experimental.deoptimize.p0(...)
declare ptr @malloc(i64)
declare i32 @personality(...)
declare i32 @__CxxFrameHandler3(...)

; CHECK-LABEL: define void @invoke_into_phi(
; CHECK: landingpad { i8*, i32 }
; CHECK-NEXT: catch i8* bitcast (i32* @number to i8*)
; CHECK-NEXT: filter [1 x i8*]
define void @invoke_into_phi(i32 %which) personality ptr @personality {
entry:
  %none = call ptr @malloc(i64 0)
  switch i32 %which, label %allocate [ i32 0, label %join
                                       i32 1, label %join ]
allocate:
  %memory = invoke ptr @malloc(i64 8) to label %join unwind label %pad
join:
  %as.real = phi ptr [ %none, %entry ], [ %memory, %allocate ], [ %none, %entry ]
  %as.number = phi ptr [ @real, %entry ], [ %memory, %allocate ], [ @real, %entry ]
  store double 0.0, ptr %as.real
  store i32 0, ptr %as.number
  ret void
pad:
  %exception = landingpad { ptr, i32 } catch ptr @number filter [1 x ptr] [ptr @real]
  resume { ptr, i32 } %exception
}

define void @catchswitch_into_phi(ptr %argument) personality ptr @__CxxFrameHandler3 {
entry:
  store i32 0, ptr %argument
  %memory = call ptr @malloc(i64 8)
  invoke void @start() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %one = phi ptr [ %argument, %dispatch ]
  %other = phi ptr [ %memory, %dispatch ]
  %pad = catchpad within %switch [ptr null, i32 0, ptr %memory]
  store double 0.0, ptr %one
  store double 0.0, ptr %other
  catchret from %pad to label %done
cleanup:
  %last = cleanuppad within none []
  cleanupret from %last unwind to caller
done:
  ret void
}

define ptr @whole(ptr %big) {
  %field = getelementptr %Big, ptr %big, i32 0, i32 1
  ret ptr %big
}

define ptr @must_tail(ptr %big) {
  %is.null = icmp eq ptr %big, null
  br i1 %is.null, label %none, label %forward
none:
  %first = getelementptr i64, ptr %big, i64 1
  ret ptr %first
forward:
  %result = musttail call ptr @whole(ptr %big)
  ret ptr %result
}

define ptr @deoptimize(i1 %fails) {
  br i1 %fails, label %slow, label %fast
fast:
  ret ptr @real
slow:
  %result = call ptr (...) @llvm.experimental.deoptimize.p0() [ "deopt"(ptr @real) ]
  ret ptr %result
}

define swiftcc void @swift(ptr swifterror %error) {
  %own = alloca swifterror ptr
  store ptr @real, ptr %own
  call swiftcc void @swift(ptr swifterror %own)
  %thrown = load ptr, ptr %own
  store i32 0, ptr %thrown
  store ptr @number, ptr %error
  ret void
}

; Aggregates whose pointers differ are cast member by member.
; CHECK-LABEL: define {{.*}} @aggregates(
; CHECK: extractvalue
define { ptr, [1 x ptr] } @aggregates(i1 %which) {
  %one = insertvalue { ptr, [1 x ptr] } zeroinitializer, ptr @number, 1, 0
  %other = insertvalue { ptr, [1 x ptr] } zeroinitializer, ptr @real, 1, 0
  %one.member = extractvalue { ptr, [1 x ptr] } %one, 1, 0
  store i32 0, ptr %one.member
  %other.member = extractvalue { ptr, [1 x ptr] } %other, 1, 0
  store double 0.0, ptr %other.member
  %chosen = select i1 %which, { ptr, [1 x ptr] } %one, { ptr, [1 x ptr] } %other
  ret { ptr, [1 x ptr] } %chosen
}

; CHECK: !0 = !{void ()* @start, i8* null, [1 x i8*] [i8* bitcast (double* @real to i8*)], i8* getelementptr
!named = !{!0}
!0 = !{ptr @start, ptr null, [1 x ptr] [ptr @real], ptr getelementptr (i8, ptr @real, i64 1)}

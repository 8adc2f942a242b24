; With no option, strip-attributes drops the hints and keeps all that bears on the ABI or the meaning.
; REQUIRES: llvm-as-22
; RUN: irtx -passes=strip-attributes %s | tee %t.ll | FileCheck %s --match-full-lines
; RUN: llvm-as-22 %t.ll -o /dev/null

declare void @llvm.memcpy.p0.p0.i64(ptr noalias, ptr noalias, i64, i1 immarg)
declare void @llvm.memcpy.element.unordered.atomic.p0.p0.i64(ptr, ptr, i64, i32 immarg)
declare <4 x i32> @llvm.vp.load.v4i32.p0(ptr, <4 x i1>, i32)
; CHECK: declare void @llvm.memcpy.p0.p0.i64(ptr noalias, ptr noalias, i64, i1 immarg)

declare void @abi(ptr noalias sret(i64) align 8, ptr noundef byval(i64) align 16, i8 noundef zeroext inreg)
; CHECK: declare void @abi(ptr sret(i64) align 8, ptr byval(i64) align 16, i8 zeroext inreg)

declare noundef signext i8 @narrow() noreturn
; CHECK: declare signext i8 @narrow()

declare noalias nonnull align 16 ptr @allocate(i64 allocalign range(i64 1, 9)) allocsize(0) "alloc-family"="a"
; CHECK: declare ptr @allocate(i64)

declare void @special() cold convergent noduplicate nobuiltin returns_twice null_pointer_is_valid strictfp alwaysinline
; CHECK: declare void @special() convergent noduplicate nobuiltin returns_twice null_pointer_is_valid strictfp alwaysinline

declare amdgpu_kernel void @kernel(ptr addrspace(3) noundef align 16)
; CHECK: declare amdgpu_kernel void @kernel(ptr addrspace(3) align 16)

declare void @bare() naked noinline nounwind optnone
; CHECK: declare void @bare() naked noinline

declare void @overridden() "frame-pointer"="all" "frame-pointer"="none"
; CHECK: declare void @overridden()

define void @calls(ptr align 16 captures(none) %p) #0 {
; CHECK: define void @calls(ptr %p) #[[GROUP:[0-9]+]] {
  call void @abi(ptr sret(i64) %p, ptr align 16 %p, i8 zeroext 0) #1
; CHECK-NEXT: call void @abi(ptr sret(i64) %p, ptr align 16 %p, i8 zeroext 0)
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %p, ptr align 16 %p, i64 8, i1 false)
; CHECK-NEXT: call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %p, i64 8, i1 false)
  call void @llvm.memcpy.element.unordered.atomic.p0.p0.i64(ptr align 16 %p, ptr align 16 %p, i64 8, i32 4)
; CHECK-NEXT: call void @llvm.memcpy.element.unordered.atomic.p0.p0.i64(ptr align 16 %p, ptr align 16 %p, i64 8, i32 4)
  call <4 x i32> @llvm.vp.load.v4i32.p0(ptr nonnull align 1 %p, <4 x i1> zeroinitializer, i32 4)
; CHECK-NEXT: %1 = call <4 x i32> @llvm.vp.load.v4i32.p0(ptr align 1 %p, <4 x i1> zeroinitializer, i32 4)
  call void asm "", "=*m"(ptr nonnull elementtype(i32) %p) #1
; CHECK-NEXT: call void asm "", "=*m"(ptr elementtype(i32) %p)
  ret void
}

attributes #0 = { noinline nounwind optnone sspstrong uwtable "frame-pointer"="all" "no-trapping-math"="true" "own" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "tune-cpu"="generic" }
attributes #1 = { nounwind memory(argmem: readwrite) }
; CHECK: attributes #[[GROUP]] = { sspstrong uwtable "frame-pointer"="all" "own" "target-cpu"="x86-64" }
; CHECK-NOT: attributes {{.*}}

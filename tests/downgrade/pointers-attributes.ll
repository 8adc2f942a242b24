; byval, sret and elementtype keep their types only for the versions that read them.
; RUN: irtx '-passes=downgrade<13>' %s | FileCheck %s -DSRET='(i64)' -DBYVAL='(i32)' -DELEMENT='elementtype(i8) '
; RUN: irtx '-passes=downgrade<11>' %s | FileCheck %s -DSRET= -DBYVAL='(i32)' -DELEMENT=
; RUN: irtx '-passes=downgrade<8>' %s | FileCheck %s -DSRET= -DBYVAL= -DELEMENT=

; CHECK: define void @f(i64* sret[[SRET]] %result, i32* byval[[BYVAL]] %copy, i16* %cell, i8* %byte)
; CHECK: call void @f(i64* sret[[SRET]] %result, i32* byval[[BYVAL]] %copy, i16* %cell, i8* %byte)
; CHECK: asm "", "=*m"(i16* %cell)
; CHECK: @llvm.arm.ldrex.p0i8(i8* [[ELEMENT]]%byte)
define void @f(ptr sret(i64) %result, ptr byval(i32) %copy, ptr %cell, ptr %byte) {
  call void @f(ptr sret(i64) %result, ptr byval(i32) %copy, ptr %cell, ptr %byte)
  call void asm "", "=*m"(ptr elementtype(i16) %cell)
  %word = call i32 @llvm.arm.ldrex.p0(ptr elementtype(i8) %byte)
  ret void
}

declare i32 @llvm.arm.ldrex.p0(ptr)

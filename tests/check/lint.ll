; What lint warns of, and the look-alikes that it lets pass.
; REQUIRES: llvm-as-22
; RUN: %python %S/Inputs/expect.py %s
; END.
; ----
declare i32 @plain(i32) ; note: declared here
declare i32 @printf(ptr, ...) ; note: declared here
declare i32 @unprototyped(...)
declare void @copy(ptr byval([4 x i32])) ; note: declared here
declare void @fill(ptr sret(i32)) ; note: declared here
declare i8 @narrow(i8 signext) ; note: declared here
declare signext i32 @wide(i32 signext)
define void @calls(ptr %p) {
  call i32 @plain(i64 1) ; warning: this call has the type 'i32 (i64)'
  call i32 @plain(i32 1, i32 2) ; warning: this call has the type
  call float @plain(i32 1) ; warning: this call has the type
  call fastcc i32 @plain(i32 1) ; warning: another calling convention
  call i32 @plain(i32 inreg 1) ; warning: argument 1 of this call has 'inreg'
  call void @plain(i32 1)
  call i32 @printf(ptr %p, double 1.0) ; warning: is variadic and this call is not
  call i32 (ptr, ...) @printf(ptr %p, double 1.0)
  call i32 @unprototyped(i32 1)
  call void @copy(ptr %p) ; warning: lacks 'byval([4 x i32])'
  call void @copy(ptr byval(i32) %p) ; warning: has 'byval(i32)'
  call void @copy(ptr byval([16 x i8]) %p)
  call void @fill(ptr %p) ; warning: lacks 'sret(i32)'
  call i8 @narrow(i8 zeroext 1) ; warning: has 'zeroext'
  call i8 @narrow(i8 1) ; warning: lacks 'signext'
  call zeroext i8 @narrow(i8 signext 1) ; warning: the result of this call has 'zeroext'
  call i32 @wide(i32 1)
  ret void
}
; ----
@table = constant [2 x i32] zeroinitializer ; note: write 'global' here
@variable = global i32 0
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
define void @writes(i64 %i) {
  store i32 1, ptr @table ; warning: this 'store' writes to the constant '@table'
  %p = getelementptr i32, ptr @table, i64 %i
  store i32 1, ptr %p ; warning: writes to the constant
  atomicrmw add ptr getelementptr (i8, ptr @table, i64 4), i32 1 seq_cst ; warning: writes to the constant
  call void @llvm.memset.p0.i64(ptr @table, i8 0, i64 8, i1 false) ; warning: writes to the constant
  call void @llvm.memset.p0.i64(ptr @table, i8 0, i64 0, i1 false)
  store ptr @table, ptr @variable
  ret void
}
define ptr @returns() {
  %slot = alloca [2 x i32] ; note: the alloca is here
  %p = getelementptr i32, ptr %slot, i64 1
  ret ptr %p ; warning: returns the address of the alloca '%slot'
}
define void @divides(i32 %x, <2 x i32> %v, float %f) {
  udiv i32 %x, 0 ; warning: this 'udiv' divides by zero
  srem <2 x i32> %v, <i32 1, i32 0> ; warning: this 'srem' divides by zero
  sdiv <2 x i32> %v, zeroinitializer ; warning: divides by zero
  sdiv i32 0, %x
  fdiv float %f, 0.0
  br i1 false, label %guarded, label %end
guarded:
  udiv i32 %x, 0
  br label %end
end:
  ret void
dead:
  %cycle = getelementptr i8, ptr %other, i64 1
  %other = getelementptr i8, ptr %cycle, i64 1
  store i8 0, ptr %cycle
  ret void
}
; ----
target triple = "x86_64-unknown-linux-gnu"
%Point = type { i32, i32 }
declare void @takes(%Point) ; warning: takes the struct '%Point'
declare %Point @gives() ; warning: returns the struct '%Point'
declare { float, float } @gives_halves() ; warning: returns the struct
declare { i64, double } @lowered()
declare fastcc void @own_convention(%Point)
define internal void @local(%Point %p) {
  ret void
}
declare void @marked(%Point) "irtx-c-abi"="yes" ; warning: takes the struct
declare void @done(%Point) "irtx-c-abi"="lowered"
; ----
target triple = "i686-pc-windows-gnu"
declare x86_stdcallcc void @pops(i32) ; note: declared here
define void @f() {
  call void @pops(i32 1) ; warning: another calling convention
  ret void
}
declare x86_stdcallcc void @_CxxThrowException(ptr, ptr)
declare x86_fastcallcc void @in_registers(i32) ; note: declared here
define void @throws() {
  call void @_CxxThrowException(ptr null, ptr null) #0
  call void @in_registers(i32 1) #0 ; warning: another calling convention
  unreachable
}
attributes #0 = { noreturn }
; ----
target triple = "armv7-unknown-linux-gnueabihf"
declare arm_aapcs_vfpcc void @as_c(float)
declare arm_aapcscc void @soft(float) ; note: declared here
define void @f() {
  call void @as_c(float 1.0)
  call void @soft(float 1.0) ; warning: another calling convention
  ret void
}

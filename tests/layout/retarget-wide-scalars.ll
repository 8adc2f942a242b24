; A scalar whose size changes keeps its bytes, however it is spelled.
; REQUIRES: llc-14, arm-linux-gnueabihf-gcc, i686-linux-gnu-gcc, qemu-arm, qemu-i386
; RUN: llc-14 -filetype=obj %s -o %t.o
; RUN: i686-linux-gnu-gcc -static %t.o %S/Inputs/show_bytes.c -o %t.exe && qemu-i386 %t.exe > %t.expected
; RUN: grep -q 'size 108' %t.expected
; RUN: irtx -passes='retarget<armv7a-unknown-linux-gnueabihf>' %s | llc-14 -filetype=obj -o %t.o
; RUN: arm-linux-gnueabihf-gcc -static %t.o %S/Inputs/show_bytes.c -o %t.exe && qemu-arm %t.exe | diff %t.expected -

target datalayout = "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-f64:32:64-f80:32-n8:16:32-S128"
target triple = "i686-unknown-linux-gnu"

%all = type { [2 x x86_fp80], [5 x i96], [2 x i70] }

@all = global %all {
  [2 x x86_fp80] [x86_fp80 0xKC000A000000000000001, x86_fp80 0xK80001],
  [5 x i96] [i96 -2, i96 -18446744073709551617, i96 u0x123456789ABCDEF0123, i96 s0x523456789ABCDEF0123,
             i96 -79228162514264337593543950336],
  [2 x i70] [i70 -1, i70 u0xFFF000000000000000001]
}

define i32 @main() {
  call void @show_bytes(i8* bitcast (%all* @all to i8*), i32 108, i32 4)
  ret i32 0
}

declare void @show_bytes(i8*, i32, i32)

; On ARM, LLVM loses the end of a byval of 5 to 15 bytes unless it fills its last register.
; REQUIRES: llc-14, llc-22, arm-linux-gnueabihf-gcc, qemu-arm, FileCheck
; RUN: irtx -passes='retarget<armv7a-unknown-linux-gnueabihf>' %s -o %t.ll
; RUN: llc-14 -filetype=obj %t.ll -o %t.o
; RUN: arm-linux-gnueabihf-gcc -static %t.o %S/Inputs/show_bytes.c -o %t.exe && qemu-arm %t.exe | FileCheck %s
; RUN: llc-22 -filetype=obj %t.ll -o %t.o
; RUN: arm-linux-gnueabihf-gcc -static %t.o %S/Inputs/show_bytes.c -o %t.exe && qemu-arm %t.exe | FileCheck %s

; CHECK: 01 00 02 00 03 00
; CHECK-NEXT: 17
target triple = "i686-unknown-linux-gnu"

%three = type { i16, i16, i16 }
@value = global %three { i16 1, i16 2, i16 3 }, align 4

define void @take(%three* byval(%three) align 4 %copy, i32 %after) {
  %bytes = bitcast %three* %copy to i8*
  call void @show_bytes(i8* %bytes, i32 6, i32 2)
  call void @show_number(i32 %after)
  ret void
}

define i32 @main() {
  call void @take(%three* byval(%three) align 4 @value, i32 17)
  ret i32 0
}

declare void @show_bytes(i8*, i32, i32)
declare void @show_number(i32)

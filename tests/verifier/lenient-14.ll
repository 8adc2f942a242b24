; LLVM 14 takes a swifterror slot of any type, and a range with equal bounds.
; REQUIRES: llvm-as-14
; RUN: llvm-as-14 %s -o /dev/null
; RUN: irtx -Werror -disable-output %s

define void @f(i32* %p) {
  %slot = alloca swifterror i32
  load i32, i32* %p, !range !{i32 1, i32 1}
  ret void
}

; What LLVM reads but never writes comes back as the same module.
; REQUIRES: llvm-as-22, llvm-dis-22
; RUN: %python -m same_module 22 %s

$grouped = comdat any

; These words are also macros in C.
@truths = global [2 x i1] [i1 true, i1 false]
define i1 @compare(float nofpclass(u0x3) %x, float nofpclass(000000004) %y) {
  %always = fcmp true float %x, %y
  %never = fcmp false float %x, %y
  ret i1 true
}

; Of several alignments the last counts, but a function's attribute beats its property.
@twice = global i32 0, align 8, section "s", align 16
declare void @placed() align 8 section "s" align 16
declare void @parenthesised() align 16 align(8)
define void @grouped() align(8) comdat align 4 {
  %x = load i32, ptr @twice, align 4, align 8
  store i32 %x, ptr @twice, align 8, align 2
  ret void
}

; A star takes the next byte with it.
/* still open **/ @hidden = global i8 0 /* closed */
/* closed ***/ @seen = global i8 0

@parted = global [1 x i8] c ; between
  "a"
!parted = ! /* between */ { ! ; between
  0, !DIExpression/**/() }
!0 = !{! /****/ "a", !DIFile("filename": "a", directory: "b")}

; Typed pointers beside `ptr`, and pointees that disagree, are read as LLVM 16 and later read them.
; REQUIRES: llvm-as-22, llvm-dis-22
; RUN: split-file %s %t
; RUN: %python -m same_module 22 %t/mixed.ll %t/disagreeing.ll

;--- mixed.ll
@byte = global i8 0
define i32 @f(i32** %pp) {
  %slot = alloca i64
  %p = load ptr, ptr %pp
  store i32* %p, ptr %slot
  %v = load i32, i32* @byte
  ret i32 %v
}

;--- disagreeing.ll
@word = global i32* @byte
@byte = global i8 0
define float* @f(i8* %p) {
  %q = getelementptr { i8, i16 }, i64* %p, i32 0, i32 1
  call void %p(double* %q)
  ret float* %q
}

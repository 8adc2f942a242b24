; What stands before the first `ptr` is read the same way, however its instruction goes on.
; REQUIRES: llvm-as-16, llvm-dis-16
; RUN: %python -m same_module 16 %s
; RUN: sed 's/ \[ "tag"() \]$//' %s | irtx - | grep '^  call' > %t.short
; RUN: irtx %s | sed 's/ \[ "tag"() \]$//' | grep '^  call' | diff - %t.short

define void @f() {
  %slot = alloca i8
  call void @g({ i16*, i8 } zeroinitializer, ptr %slot) [ "tag"() ]
  ret void
}

declare void @g({ i16*, i8 }, ptr)

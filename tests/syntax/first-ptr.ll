; What stands before the first `ptr` is read the same way, however its line goes on.
; REQUIRES: llvm-as-16, llvm-dis-16
; RUN: %python -m same_module 16 %s
; RUN: sed 's/, section "s"$//' %s | irtx - | grep '^@mixed' > %t.short
; RUN: irtx %s | sed 's/, section "s"$//' | grep '^@mixed' | diff - %t.short

@before = global i8 0
@mixed = global { i8*, ptr } zeroinitializer, section "s"
@after = global i8 0

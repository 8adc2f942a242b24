; A call through a cast takes no byval from its callee for a pointer to another type: llvm-as-14 would reject it.
; RUN: not irtx -passes=c-abi %s 2>&1 | FileCheck %s
; CHECK: error: this call would be lowered to 'void (i8*, i64)', but @f to 'void (%B*, i64)'
target triple = "x86_64-unknown-linux-gnu"

%B = type { i64, i64, i64 }
%P = type { i32, i32 }

declare void @f(%B* byval(%B) align 8, %P)

define void @g(i8* %p) {
  call void bitcast (void (%B*, %P)* @f to void (i8*, %P)*)(i8* %p, %P zeroinitializer)
  ret void
}

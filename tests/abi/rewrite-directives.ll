; Directives that count arguments follow them, and one whose argument is gone is an error.
; RUN: irtx -passes='annotations,abi-rules<nacl>' %s | FileCheck %s
; RUN: sed 's/immediate: 2/immediate: 0/' %s | not irtx -passes='abi-rules<nacl>' 2>&1 | FileCheck --check-prefix=GONE %s
; CHECK: c"immediate: 1\00"
; GONE: error: {{.*}}helper
target triple = "x86_64-linux-gnu"

@text = private constant [13 x i8] c"immediate: 2\00", section "llvm.metadata"
@llvm.global.annotations = appending global [1 x { ptr, ptr, ptr, i32, ptr }]
  [{ ptr, ptr, ptr, i32, ptr } { ptr @helper, ptr @text, ptr null, i32 1, ptr null }], section "llvm.metadata"

define void @helper(ptr sret({ i32, i32 }) %result, i32 %a, i32 %b) {
  ret void
}

; A function behind a trampoline is lowered like the calls through it, which lack only the nest argument. At -O2, opt
; makes the call direct, and must find the right place for that argument.
; REQUIRES: opt-22, llc-22, gcc
; RUN: irtx -Werror -passes=c-abi %s -o %t.ll
; RUN: llc-22 -relocation-model=pic -filetype=obj %t.ll -o %t.o && gcc -z execstack %t.o -o %t && %t
; RUN: opt-22 -O2 %t.ll | llc-22 -relocation-model=pic -filetype=obj -o %t.o && gcc -z execstack %t.o -o %t && %t
target triple = "x86_64-unknown-linux-gnu"
%Pair = type { i64, i64 }
%Big = type { i64, i64, i64 }

define internal %Big @inner(%Pair %pair, ptr nest %frame, i64 %last) noinline {
  %second = extractvalue %Pair %pair, 1
  %outer = load i64, ptr %frame
  %sum = add i64 %second, %outer
  %all = add i64 %sum, %last
  %big = insertvalue %Big zeroinitializer, i64 %all, 2
  ret %Big %big
}

define i32 @main() {
  %frame = alloca i64
  store i64 300, ptr %frame
  %code = alloca [32 x i8], align 16
  call void @llvm.init.trampoline(ptr %code, ptr @inner, ptr %frame)
  %f = call ptr @llvm.adjust.trampoline(ptr %code)
  %big = call %Big %f(%Pair { i64 5, i64 20 }, i64 1)
  %all = extractvalue %Big %big, 2
  %is_wrong = icmp ne i64 %all, 321
  %status = zext i1 %is_wrong to i32
  ret i32 %status
}

declare void @llvm.init.trampoline(ptr, ptr, ptr)
declare ptr @llvm.adjust.trampoline(ptr)

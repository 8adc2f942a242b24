target triple = "x86_64-unknown-nacl"

%Point = type { i32, i32 }
%Span = type { ptr, ptr }

@text = private constant [13 x i8] c"immediate: 2\00", section "llvm.metadata"
@file = private constant [7 x i8] c"demo.c\00", section "llvm.metadata"
@llvm.global.annotations = appending global [1 x { ptr, ptr, ptr, i32, ptr }] [{ ptr, ptr, ptr, i32, ptr } { ptr @nth, ptr @text, ptr @file, i32 7, ptr null }], section "llvm.metadata"

define void @nth(ptr sret(%Point) %result, ptr byval(%Span) %span, i32 %n) {
  %first = load ptr, ptr %span
  %y = getelementptr inbounds %Point, ptr %first, i32 %n, i32 1
  %height = load i32, ptr %y
  %point = insertvalue %Point zeroinitializer, i32 %height, 1
  store %Point %point, ptr %result
  ret void
}

; extract keeps what code reaches only through the assembler or the linker.
; REQUIRES: clang-22
; RUN: irtx -passes='extract<func=main>' %s -o %t.ll
; RUN: not grep unrelated %t.ll
; RUN: clang-22 -Wno-override-module %s -o %t.whole
; RUN: %t.whole
; RUN: clang-22 -Wno-override-module %t.ll -o %t.extracted
; RUN: %t.extracted

@"with$dollar" = internal global i8 0
@"with space" = internal global i8 0
@"\01unmangled" = internal global i8 0
@unrelated = internal global i8 0

@first = global i32 1, section "table"
@second = global i32 2, section "table"
@unrelated.member = global i32 3, section "other"
@__start_table = external global i32
@__stop_table = external global i32

@expected = internal global i64 0
@starter = internal constant ptr @start, section ".init_array"
@unrelated.starter = internal constant ptr @unrelated.start, section ".init_array"

define internal void @start() {
  store i64 8, ptr @expected
  ret void
}

define internal void @unrelated.start() {
  store i8 1, ptr @unrelated
  ret void
}

define i32 @main() {
  call void asm sideeffect ".pushsection .data; .dc.a with$$dollar, \22with space\22, unmangled; .popsection", ""()
  %start = ptrtoint ptr @__start_table to i64
  %stop = ptrtoint ptr @__stop_table to i64
  %size = sub i64 %stop, %start
  %expected = load i64, ptr @expected
  %is_wrong = icmp ne i64 %size, %expected
  %status = zext i1 %is_wrong to i32
  ret i32 %status
}

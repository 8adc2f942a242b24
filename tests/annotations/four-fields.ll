; Before LLVM 12 an entry had four fields. The first entry here is dead.
; REQUIRES: FileCheck, not
; RUN: irtx -passes=annotations,annotations -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=warning:
; RUN: not irtx -Werror -passes=annotations -disable-output %s

@zero = private constant [13 x i8] c"immediate: 0\00", section "llvm.metadata"
@one = private constant [13 x i8] c"immediate: 1\00", section "llvm.metadata"
@file = private constant [4 x i8] c"t.c\00", section "llvm.metadata"
@llvm.global.annotations = appending global [3 x { i8*, i8*, i8*, i32 }] [
  { i8*, i8*, i8*, i32 } { i8* undef, i8* getelementptr ([13 x i8], [13 x i8]* @one, i32 0, i32 0), i8* getelementptr ([4 x i8], [4 x i8]* @file, i32 0, i32 0), i32 2 },
  { i8*, i8*, i8*, i32 } { i8* bitcast (void (i32)* @f to i8*), i8* getelementptr ([13 x i8], [13 x i8]* @zero, i32 0, i32 0), i8* getelementptr ([4 x i8], [4 x i8]* @file, i32 0, i32 0), i32 3 },
  { i8*, i8*, i8*, i32 } { i8* bitcast (void (i32)* @f to i8*), i8* bitcast ([13 x i8]* @one to i8*), i8* bitcast ([4 x i8]* @file to i8*), i32 4 }
], section "llvm.metadata"

; CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the directive "immediate: 1" on '@f' is dropped: an index is out of range, as the function has 1 IR argument
define void @f(i32 %a) {
  ret void
}

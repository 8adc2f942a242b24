; The annotations stay true through the passes that rewrite constants, types and signatures.
; REQUIRES: FileCheck, not, llvm-as-14
; RUN: irtx annotations --json %s > %t.before
; RUN: irtx -passes='flatten-gep,retarget<i686-linux-gnu>' %s | irtx annotations --json | diff - %t.before
; RUN: irtx -passes='annotations,abi-rules<nacl>,flatten-gep,annotations' -mtriple=armv7-unknown-nacl %s -o %t.ll 2> %t.warnings
; RUN: FileCheck %s --check-prefix=ONCE --implicit-check-not=warning: < %t.warnings
; RUN: llvm-as-14 -disable-output %t.ll
; RUN: irtx annotations %t.ll | FileCheck %s
; RUN: irtx -passes=strip-annotations %t.ll | not grep llvm.metadata
; RUN: sed 's/immediate: 1/immediate: 0/' %s | not irtx -passes='abi-rules<nacl>' -mtriple=armv7-unknown-nacl 2>&1 | FileCheck %s --check-prefix=GONE

; ONCE: warning: the directive "immediate: 2" on '@split' is dropped
; GONE: error: cannot rewrite '@split': its directive 'immediate' names argument 0

; CHECK: function split {{.*}} "immediate: 2" [1,-2,"f"] (directive)
; The function that shares the string keeps its index, and the dropped directive does not come to life.
; CHECK-NEXT: function plain {{.*}} "immediate: 1" (directive)
; CHECK-NEXT: function split {{.*}} "immediate: 3"{{$}}

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-linux-gnueabihf"

%pair = type { i8*, i8* }
@one = private constant [13 x i8] c"immediate: 1\00", section "llvm.metadata"
@two = private constant [13 x i8] c"immediate: 2\00", section "llvm.metadata"
@names = private constant { i8, i64, [2 x i8] } { i8 0, i64 0, [2 x i8] c"f\00" }, section "llvm.metadata"
@values = private constant { i32, i64, i8* } { i32 1, i64 -2, i8* getelementptr ({ i8, i64, [2 x i8] }, { i8, i64, [2 x i8] }* @names, i32 0, i32 2, i32 0) }, section "llvm.metadata"
@llvm.global.annotations = appending global [3 x { i8*, i8*, i8*, i32, i8* }] [
  { i8*, i8*, i8*, i32, i8* } { i8* bitcast (void (%pair*, i32)* @split to i8*), i8* getelementptr ([13 x i8], [13 x i8]* @one, i32 0, i32 0), i8* null, i32 1, i8* bitcast ({ i32, i64, i8* }* @values to i8*) },
  { i8*, i8*, i8*, i32, i8* } { i8* bitcast (void (i32, i32)* @plain to i8*), i8* getelementptr ([13 x i8], [13 x i8]* @one, i32 0, i32 0), i8* null, i32 2, i8* null },
  { i8*, i8*, i8*, i32, i8* } { i8* bitcast (void (%pair*, i32)* @split to i8*), i8* getelementptr ([13 x i8], [13 x i8]* @two, i32 0, i32 0), i8* null, i32 3, i8* null }
], section "llvm.metadata"

define void @split(%pair* byval(%pair) %pair, i32 %n) {
  ret void
}

define void @plain(i32 %m, i32 %n) {
  ret void
}

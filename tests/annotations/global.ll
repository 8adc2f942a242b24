; What `irtx global` prints for each kind of constant, and when it refuses.
; REQUIRES: FileCheck, not, llvm-as-22
; RUN: llvm-as-22 -disable-output %s
; RUN: for name in strings pointers @nested split alias 0 'odd name'; do irtx global %s "$name"; done > %t
; RUN: irtx global --signed --bytes %s bytes >> %t
; RUN: FileCheck %s --match-full-lines < %t
; RUN: for name in stringz declared f inner huge; do not irtx global %s $name 2>&1; done | FileCheck %s --check-prefix=ERROR
; RUN: not irtx global %s 2>&1 | FileCheck %s --check-prefix=USAGE
; USAGE: error: 'irtx global' needs a file, or '-', and the name of a global

target triple = "i686-linux-gnu"

; CHECK: ["ab","a\u0000b","abc","","hi",""]
@strings = global { [8 x i8], [4 x i8], [3 x i8], [4 x i8], [3 x i8], [0 x i8] } {
  [8 x i8] c"ab\00\00\00\00\00\00", [4 x i8] c"a\00b\00", [3 x i8] c"abc", [4 x i8] zeroinitializer,
  [3 x i8] [i8 104, i8 105, i8 undef], [0 x i8] zeroinitializer }

; On i686 the i64 is at offset 4, so the text starts at 12.
@record = constant { i8, i64, [6 x i8] } { i8 1, i64 2, [6 x i8] c"te\00xt\00" }
; CHECK-NEXT: ["te","xt",{"symbol":"record","offset":4},{"symbol":"record","offset":20},{"symbol":"f","offset":0},{"symbol":"declared","offset":0},4294967295,null,null,"e"]
@pointers = global [10 x ptr] [
  ptr getelementptr (i8, ptr @record, i32 12), ptr getelementptr ({ i8, i64, [6 x i8] }, ptr @record, i32 0, i32 2, i32 3),
  ptr getelementptr (i8, ptr @record, i32 4), ptr getelementptr (i8, ptr @record, i32 20), ptr @f, ptr @declared,
  ptr inttoptr (i64 -1 to ptr), ptr null, ptr undef, ptr getelementptr (i8, ptr @inner, i32 1)]

; CHECK-NEXT: {{\[\[}}[0,0.0,null],[0,0.0,null]],[7,7],[],[1,null],{"expression":"ptrtoint"},[1.5,100000.0,0.000001,1.0e-7,1.0e21,-0.0]]
@nested = global { [2 x { i32, float, ptr }], <2 x i16>, {}, { i1, i32 }, i32, [6 x double] } {
  [2 x { i32, float, ptr }] zeroinitializer, <2 x i16> splat (i16 7), {} {}, { i1, i32 } { i1 true, i32 undef },
  i32 ptrtoint (ptr @f to i32), [6 x double] [double 1.5, double 1.0e5, double 1.0e-6, double 1.0e-7, double 1.0e21, double -0.0] }

; clang's forms for arrays that end in many zeros.
; CHECK-NEXT: {{\[\[}}1,2,0,0,0,0,0,0,0,0],[3,4,0,0,0,0,0,0,0,0],"ab"]
@split = global { <{ i32, i32, [8 x i32] }>, <{ [2 x i32], [8 x i32] }>, <{ i8, i8, [98 x i8] }> } {
  <{ i32, i32, [8 x i32] }> <{ i32 1, i32 2, [8 x i32] zeroinitializer }>,
  <{ [2 x i32], [8 x i32] }> <{ [2 x i32] [i32 3, i32 4], [8 x i32] zeroinitializer }>,
  <{ i8, i8, [98 x i8] }> <{ i8 97, i8 98, [98 x i8] zeroinitializer }> }

; CHECK-NEXT: [1,2,"te\u0000xt"]
@alias = alias i8, ptr @record
; CHECK-NEXT: 255
@0 = global i8 -1
; CHECK-NEXT: 3
@"odd name" = global i8 3
; CHECK-NEXT: [1,-1,0]
@bytes = global [3 x i8] c"\01\FF\00"

; ERROR: error: there is no global '@stringz'; did you mean '@strings'?
; ERROR: global.ll:[[@LINE+1]]:1: error: '@declared' has no initialiser in this module
@declared = external global [4 x i8]
; ERROR: error: '@f' is a function, so it has no value to print
declare void @f()
; ERROR: error: '@inner' is not an alias of a whole variable
@inner = alias i8, getelementptr (i8, ptr @record, i32 12)
; ERROR: error: '@huge' is too large to print
@huge = global [1000000000 x i16] zeroinitializer

; The syntax of directives, and the shapes that an entry's operands can take.
; REQUIRES: FileCheck, llvm-as-22
; RUN: llvm-as-22 -disable-output %s
; RUN: irtx annotations --json %s > %t.json 2> %t.warnings
; RUN: %python -m json.tool %t.json > /dev/null
; RUN: FileCheck %s < %t.json
; RUN: FileCheck %s --check-prefix=WARN --implicit-check-not=warning: < %t.warnings
; RUN: irtx -passes=flatten-gep -mtriple=x86_64-linux-gnu %s | irtx annotations --json | diff - %t.json

@spaced = private constant [25 x i8] c" \09immediate :\0A 1 ,00 ,1 \00"
@tcg = private constant [16 x i8] c" helper-to-tcg \00"
@no_colon = private constant [12 x i8] c"immediate 1\00"
@bare = private constant [14 x i8] c"ptr-to-offset\00"
@comma = private constant [14 x i8] c"immediate: 0,\00"
@negative = private constant [14 x i8] c"immediate: -1\00"
@two = private constant [15 x i8] c"immediate: 0 1\00"
@huge = private constant [32 x i8] c"immediate: 18446744073709551616\00"
@word = private constant [15 x i8] c"immediately: 0\00"
@bytes = private constant [5 x i8] c"\FF\01\22\C3\00"
@table = private constant { i32, [2 x [4 x i8]] } { i32 0, [2 x [4 x i8]] [[4 x i8] c"abc\00", [4 x i8] c"def\00"] }
@elsewhere = external constant [4 x i8]
@v = global i32 0
@0 = global i32 0

%entry = type { ptr, ptr, ptr, i32, ptr }
@llvm.global.annotations = appending global [17 x %entry] [
; CHECK: "on": "function", "symbol": "f",{{.*}} "file": null, "line": 1,{{.*}} "directive": {"kind": "immediate", "indices": [1,0,1]}}
  %entry { ptr @f, ptr @spaced, ptr null, i32 1, ptr null },
; CHECK-NEXT: "line": 2,{{.*}} "directive": {"kind": "helper-to-tcg", "indices": []}}
  %entry { ptr @f, ptr @tcg, ptr null, i32 2, ptr null },
; CHECK-COUNT-7: "on": "function", {{.*}} "line": 3,{{.*}} "directive": null}
; WARN: warning: the directive "immediate 1" on '@f' is dropped: a ':' must follow its name
  %entry { ptr @f, ptr @no_colon, ptr null, i32 3, ptr null },
; WARN: warning: the directive "ptr-to-offset" on '@f' is dropped: a ':' must follow its name
  %entry { ptr @f, ptr @bare, ptr null, i32 3, ptr null },
; WARN: warning: the directive "immediate: 0," on '@f' is dropped: an index is missing
  %entry { ptr @f, ptr @comma, ptr null, i32 3, ptr null },
; WARN: warning: the directive "immediate: -1" on '@f' is dropped: an index is not a decimal number
  %entry { ptr @f, ptr @negative, ptr null, i32 3, ptr null },
; WARN: warning: the directive "immediate: 0 1" on '@f' is dropped: an index is not a decimal number
  %entry { ptr @f, ptr @two, ptr null, i32 3, ptr null },
; WARN: warning: the directive "immediate: 18446744073709551616" on '@f' is dropped: an index is out of range
  %entry { ptr @f, ptr @huge, ptr null, i32 3, ptr null },
  %entry { ptr @f, ptr @word, ptr null, i32 3, ptr null },
; CHECK-NEXT: "on": "variable", "symbol": "v", "text": "immediate 1",{{.*}} "directive": null}
  %entry { ptr @v, ptr @no_colon, ptr null, i32 4, ptr null },
; CHECK-NEXT: "symbol": "0", "text": "\u00ff\u0001\"\u00c3", "file": "ef", "line": 4294967295,
  %entry { ptr @0, ptr @bytes, ptr getelementptr ({ i32, [2 x [4 x i8]] }, ptr @table, i32 0, i32 1, i32 1, i32 1), i32 -1, ptr null },
; CHECK-NEXT: {{^}}]
  %entry { ptr undef, ptr @comma, ptr null, i32 5, ptr null },
  %entry { ptr poison, ptr @comma, ptr null, i32 5, ptr null },
  %entry { ptr null, ptr @comma, ptr null, i32 5, ptr null },
  %entry zeroinitializer,
; WARN: warning: entry 15 of '@llvm.global.annotations' is skipped: its text is not a string in this module
  %entry { ptr @f, ptr @elsewhere, ptr null, i32 6, ptr null },
; WARN: warning: entry 16 of '@llvm.global.annotations' is skipped: it does not name a global
  %entry { ptr inttoptr (i64 8 to ptr), ptr @tcg, ptr null, i32 6, ptr null }
], section "llvm.metadata"

declare void @f(i32, i32)

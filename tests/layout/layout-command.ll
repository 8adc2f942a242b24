; The tables of `irtx layout`, and the ways to name a type.
; REQUIRES: FileCheck, not
target triple = "armv7a-unknown-linux-gnueabihf"

%struct.S = type { i32, i64, i8 }
%struct.Same = type { i8, i32 }
%struct.Aligned = type { i64 }
%"odd \22name" = type <{ i8, i32 }>
%0 = type { i16 }
%Opaque = type opaque

; RUN: irtx layout %s | FileCheck %s --match-full-lines
; CHECK: %struct.S: size 24, alignment 8
; CHECK-NEXT: field offset size align type
; CHECK-NEXT: 0 0 4 4 i32
; CHECK-NEXT: 4 4 (hole)
; CHECK-NEXT: 1 8 8 8 i64
; CHECK-NEXT: 2 16 1 1 i8
; CHECK-NEXT: 17 7 (tail padding)
; CHECK: %"odd \22name": size 5, alignment 1
; CHECK: 1 1 4 1 i32
; CHECK: %Opaque: no size

; RUN: irtx layout --against=i686-linux-gnu %s | FileCheck %s --check-prefix=AGAINST --implicit-check-not=%%
; AGAINST: %struct.S: size 24, alignment 8 | size 16, alignment 4
; AGAINST: * 1 8 8 8 | 4 8 4 i64
; AGAINST: 17 7 | 13 3 (tail padding)
; AGAINST: %struct.Aligned: size 8, alignment 8 | size 8, alignment 4
; RUN: irtx layout --against=i686-linux-gnu %s Same | FileCheck %s --check-prefix=ALIKE
; ALIKE: no type differs

; RUN: irtx layout %s S struct.S %%struct.S 'odd "name' '%%"odd \22name"' %%0 '[3 x %%struct.S]' i64 \
; RUN:   '{ %%0, %%0* }' '<vscale x 4 x i32>' | grep ': size' | FileCheck %s --check-prefix=ASKED
; ASKED-COUNT-3: %struct.S: size 24
; ASKED-COUNT-2: name": size 5
; ASKED-NEXT: %0: size 2
; ASKED-NEXT: [3 x %struct.S]: size 72, alignment 8
; ASKED-NEXT: i64: size 8
; ASKED-NEXT: { %0, %0* }: size 8
; ASKED-NEXT: <vscale x 4 x i32>: size 16 x vscale

; RUN: irtx layout --json %s | %python -m json.tool --compact | FileCheck %s --check-prefix=JSON
; JSON: {"type":"%struct.Same","scalable":false,"size":8,"alignment":4,"fields":[{"type":"i8","offset":0,"size":1,"alignment":1,"hole":3},
; JSON-SAME: "type":"%\"odd \\22name\""
; JSON-SAME: {"type":"%Opaque","scalable":false,"size":null,"alignment":null,"fields":[]}

; RUN: not irtx layout %s struct.Sam 2>&1 | FileCheck %s --check-prefix=MISSING
; RUN: not irtx layout %s '[2 x %%struct.Sam]' 2>&1 | FileCheck %s --check-prefix=MISSING
; MISSING: error: the module has no type '{{%?}}struct.Sam'; did you mean '%struct.Same'?
; RUN: not irtx layout %s Opaque 2>&1 | FileCheck %s --check-prefix=UNSIZED
; UNSIZED: error: the type '%Opaque' has no size
; RUN: not irtx layout %s '[2 i8]' 2>&1 | FileCheck %s --check-prefix=SYNTAX
; SYNTAX: <type>:{{.*}} error:
; RUN: not irtx layout %s '{ i8 }, i8' 2>&1 | FileCheck %s --check-prefix=TWO
; TWO: error: expected one type
; RUN: not irtx layout %s '[4611686018427387904 x i64]' 2>&1 | FileCheck %s --check-prefix=HUGE
; HUGE: error: {{.*}} is too large to lay out

; LLVM reads `<{` as the start of a packed struct, so no vector constant may open with the brace of a pointee.
; REQUIRES: opt-14
; RUN: irtx -passes='downgrade<14>' %s | opt-14 -S | FileCheck %s

@pair = global { i32, i8 } zeroinitializer

declare { i32, i8 } @make()

; CHECK-LABEL: @field(
; CHECK: <2 x { i32, i8 }*> <{ i32, i8 }* @pair, { i32, i8 }* null>
define <2 x ptr> @field() {
  %fields = getelementptr { i32, i8 }, <2 x ptr> <ptr @pair, ptr null>, i64 0, i32 1
  ret <2 x ptr> %fields
}

; CHECK-LABEL: @choose(
; CHECK: <2 x { i32, i8 } ()*> <{ i32, i8 } ()* @make, { i32, i8 } ()* @make>
define void @choose(i32 %lane) {
  %function = extractelement <2 x ptr> splat (ptr @make), i32 %lane
  call { i32, i8 } %function()
  ret void
}

; A 64-byte vector is passed in one zmm register, even if the function said that it needs none that wide.
; REQUIRES: llc-22
; RUN: irtx -passes=c-abi %s | llc-22 | FileCheck --implicit-check-not=ymm %s
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: callee:
; CHECK: %zmm0
define void @callee({ <16 x float> } %v, ptr %p) #0 {
  store { <16 x float> } %v, ptr %p
  ret void
}

; CHECK-LABEL: caller:
; CHECK: %zmm0
define void @caller(ptr %f, ptr %p) #0 {
  %v = call { <16 x float> } %f()
  store { <16 x float> } %v, ptr %p
  ret void
}

attributes #0 = { "target-features"="+avx512f,+avx512vl" "prefer-vector-width"="256" "min-legal-vector-width"="0" }

; A call of libm in a funclet needs the bundle that its intrinsic did without, or llc deletes it and all that follows.
; REQUIRES: llc-16, llc-14
; RUN: irtx '-passes=downgrade<16>' %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llc-16 %t.ll -o - | grep 'callq.tan' | count 7
; RUN: irtx '-passes=downgrade<14>' %s | llc-14 | grep 'callq.tan' | count 7
target triple = "x86_64-pc-windows-msvc"

declare i32 @__CxxFrameHandler3(...)
declare void @throws()

; CHECK:      cleanup:
; CHECK:      call double @tan({{.*}} [ "funclet"(token %cleaning) ]
; CHECK:      call double @tan({{.*}} [ "funclet"(token %cleaning) ]
; CHECK:      handler:
; CHECK:      call double @tan({{.*}} [ "funclet"(token %outer) ]
; CHECK:      inner.handler:
; CHECK:      call double @tan({{.*}} [ "funclet"(token %inner) ]
; CHECK:      back:
; CHECK-NEXT: call double @tan({{.*}} [ "funclet"(token %outer) ]
; CHECK:      caught:
; CHECK-NOT:  funclet
define double @nested(double %x, ptr %p) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throws() to label %done unwind label %cleanup
cleanup:
  %cleaning = cleanuppad within none []
  %pair = load <2 x double>, ptr %p
  %a = call <2 x double> @llvm.tan.v2f64(<2 x double> %pair)
  store volatile <2 x double> %a, ptr %p
  cleanupret from %cleaning unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %outer = catchpad within %switch [ptr null, i32 64, ptr null]
  %b = call double @llvm.tan.f64(double %x)
  store volatile double %b, ptr %p
  invoke void @throws() [ "funclet"(token %outer) ] to label %back unwind label %inner.dispatch
inner.dispatch:
  %inner.switch = catchswitch within %outer [label %inner.handler] unwind to caller
inner.handler:
  %inner = catchpad within %inner.switch [ptr null, i32 64, ptr null]
  %c = call double @llvm.tan.f64(double %x)
  store volatile double %c, ptr %p
  catchret from %inner to label %back
back:
  %d = call double @llvm.tan.f64(double %x)
  store volatile double %d, ptr %p
  catchret from %outer to label %caught
caught:
  %e = call double @llvm.tan.f64(double %x)
  store volatile double %e, ptr %p
  br label %done
done:
  %f = call double @llvm.tan.f64(double %x)
  store volatile double %f, ptr %p
  ret double %x
}

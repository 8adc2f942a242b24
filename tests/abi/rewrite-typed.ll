; With typed pointers, every other use of a retyped function keeps its type. The program checks its own results.
; REQUIRES: llc-14, opt-22, llc-22, gcc
; RUN: irtx -passes='abi-rules<nacl>' %s -o %t.ll && FileCheck %s < %t.ll
; RUN: llc-14 -filetype=obj %t.ll -o %t.o && gcc -no-pie %t.o -o %t && %t
; RUN: opt-22 -S %s | irtx -passes='abi-rules<nacl>' | llc-22 -filetype=obj -o %t.o && gcc -no-pie %t.o -o %t && %t
target triple = "x86_64-linux-gnu"

%P = type { i32, i32 }

; CHECK: @table = global void (%P*, i32)* bitcast (i64 (i32)* @make to void (%P*, i32)*)
@table = global void (%P*, i32)* @make
; CHECK: @erased = global i8* bitcast (i64 (i32)* @make to i8*)
@erased = global i8* bitcast (void (%P*, i32)* @make to i8*)
; CHECK: @label = global i8* blockaddress(@make, %fill)
@label = global i8* blockaddress(@make, %fill)
@second_name = alias void (%P*, i32), void (%P*, i32)* @make
@chosen = ifunc void (%P*, i32), void (%P*, i32)* ()* @choose

define void (%P*, i32)* @choose() {
  ret void (%P*, i32)* @make
}

; CHECK: define i64 @make(i32 %n)
define void @make(%P* sret(%P) %p, i32 %n) {
  br label %fill
fill:
  %both = insertvalue %P { i32 1, i32 1 }, i32 %n, 1
  store %P %both, %P* %p
  ret void
}

declare i32 @__gcc_personality_v0(...)

define i32 @add(i32 %sum, %P* %p) {
  %both = load %P, %P* %p
  %a = extractvalue %P %both, 0
  %b = extractvalue %P %both, 1
  %product = mul i32 %a, %b
  %r = add i32 %sum, %product
  ret i32 %r
}

; CHECK-LABEL: define i32 @main(
; CHECK: call i64 @make(i32 1)
define i32 @main() personality i32 (...)* @__gcc_personality_v0 {
  %p = alloca %P
  call void @make(%P* sret(%P) %p, i32 1)
  %a = call i32 @add(i32 0, %P* %p)
  call void @second_name(%P* sret(%P) %p, i32 2)
  %b = call i32 @add(i32 %a, %P* %p)
  call void @chosen(%P* sret(%P) %p, i32 4)
  %c = call i32 @add(i32 %b, %P* %p)
  call void dso_local_equivalent @make(%P* sret(%P) %p, i32 8)
  %d = call i32 @add(i32 %c, %P* %p)
  call void (%P*, i32, ...) bitcast (void (%P*, i32)* @make to void (%P*, i32, ...)*)(%P* sret(%P) %p, i32 16)
  %e = call i32 @add(i32 %d, %P* %p)
  %f = load void (%P*, i32)*, void (%P*, i32)** @table
  invoke void %f(%P* sret(%P) %p, i32 32) to label %done unwind label %pad
done:
  %g = call i32 @add(i32 %e, %P* %p)
  %status = sub i32 %g, 63
  ret i32 %status
pad:
  %l = landingpad { i8*, i32 } cleanup
  resume { i8*, i32 } %l
}

; CHECK: !0 = !{void (%P*, i32)* bitcast (i64 (i32)* @make to void (%P*, i32)*)}
!named = !{!0}
!0 = !{void (%P*, i32)* @make}

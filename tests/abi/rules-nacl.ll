; Each cell of the built-in table, and the x86-64 register count.
; REQUIRES: llvm-as-22
; RUN: irtx -mtriple=x86_64-unknown-nacl -passes='abi-rules<nacl>' %s -o %t.ll
; RUN: llvm-as-22 -disable-output %t.ll && FileCheck --check-prefixes=ALL,X64 %s < %t.ll
; RUN: irtx -mtriple=armv7a-unknown-nacl-gnueabihf -passes='abi-rules<nacl>' %s | FileCheck --check-prefixes=ALL,ARM %s
; RUN: irtx -mtriple=i686-unknown-nacl -passes='abi-rules<nacl>' %s | grep -v datalayout > %t.i686
; RUN: irtx -mtriple=i686-unknown-nacl %s | diff - %t.i686

; RUN: not irtx -mtriple=x86_64-linux-gnu -passes='abi-rules<nacl>' %s 2>&1 | FileCheck --check-prefix=WIDE %s
; RUN: not irtx -mtriple=le32-unknown-nacl -data-layout=e-p:32:32 -passes='abi-rules<nacl>' %s 2>&1 \
; RUN:   | FileCheck --check-prefix=PORTABLE %s
; RUN: not irtx -passes='abi-rules<nacl>' %s 2>&1 | FileCheck --check-prefix=NO-TRIPLE %s
; RUN: not irtx -passes=abi-rules %s 2>&1 | FileCheck --check-prefix=NO-TABLE %s
; PORTABLE: error: {{.*}}the triple is 'le32-unknown-nacl'; pick one with -mtriple
; NO-TRIPLE: error: 'abi-rules' needs a target
; NO-TABLE: error: 'abi-rules' needs a table

%var = type { i32, i32, { double } }
%pp = type { ptr, ptr }
%ppi = type { ptr, ptr, i32 }
%ff = type { float, float }
%ii = type { i32, i32 }

; X64: declare { i64, i64 } @var(i64, i64)
; ARM: declare void @var(ptr sret(%var), i64, i64)
declare void @var(ptr sret(%var), ptr byval(%var))
; X64: declare i64 @pp(i64)
; ARM: declare void @pp(ptr sret(%pp), i32, i32)
; WIDE: rules-nacl.ll:[[@LINE+1]]:{{[0-9]+}}: error: the rule from s(pp) to l would lose bytes: '%pp' takes 16
declare void @pp(ptr sret(%pp), ptr byval(%pp))
; X64: declare void @ppi(ptr sret(%ppi), i64, i32)
; ARM: declare void @ppi(ptr sret(%ppi), i32, i32, i32)
declare void @ppi(ptr sret(%ppi), ptr byval(%ppi))
; X64: declare double @ff(ptr byval(%ff))
; ARM: declare { float, float } @ff(ptr byval(%ff))
declare void @ff(ptr sret(%ff), ptr byval(%ff))
; X64: declare i64 @ii(ptr byval(%ii))
; ARM: declare void @ii(ptr sret(%ii), ptr byval(%ii))
declare void @ii(ptr sret(%ii), ptr byval(%ii))

; ALL: declare void @packed(ptr byval(<{ ptr, ptr }>))
declare void @packed(ptr byval(<{ ptr, ptr }>))
; ALL: declare void @variadic(ptr sret(%ff), ptr byval(%pp), ...)
declare void @variadic(ptr sret(%ff), ptr byval(%pp), ...)

; X64: @seven(i64, i64, i64, i64, i64, i64, i64, ptr byval(%pp))
; ARM: @seven(i64, i64, i64, i64, i64, i64, i64, i32, i32)
declare void @seven(i64, i64, i64, i64, i64, i64, i64, ptr byval(%pp))
; X64: @in_memory(ptr byval([64 x i8]), i64, i64, i64, double, i64, i64, i64)
declare void @in_memory(ptr byval([64 x i8]), i64, i64, i64, double, i64, ptr byval(%var))
; X64: @hidden(ptr sret([64 x i8]), i64, i64, i64, i64, ptr byval(%var))
declare void @hidden(ptr sret([64 x i8]), i64, i64, i64, i64, ptr byval(%var))
; X64: i64 @no_longer_hidden(i64, i64, i64, i64, i64, i64)
declare void @no_longer_hidden(ptr sret(%ii), i64, i64, i64, i64, ptr byval(%var))
; X64: @back_fill(i64, i64, i64, i64, i64, ptr byval(%var), i64)
declare void @back_fill(i64, i64, i64, i64, i64, ptr byval(%var), ptr byval(%pp))
; X64: @wide(i128, { i64, i64 }, i64, ptr byval(%var))
declare void @wide(i128, { i64, i64 }, i64, ptr byval(%var))

; ALL-LABEL: define void @calls_variadic(
; ALL-NEXT: call void (ptr, ptr, ...) @variadic(ptr sret(%ff) %p, ptr byval(%pp) %p, ptr byval(%pp) %p)
define void @calls_variadic(ptr %p) {
  call void (ptr, ptr, ...) @variadic(ptr sret(%ff) %p, ptr byval(%pp) %p, ptr byval(%pp) %p)
  ret void
}

; Options follow opt's.
; RUN: irtx -S --passes flatten-gep %s -o - | FileCheck %s --check-prefix=OWN
; RUN: irtx %s --passes=flatten-gep -verify-each -mtriple armv7a-linux-gnueabi | FileCheck %s --check-prefixes=OWN,TRIPLE
; OWN: target datalayout = "e-i64:64"
; TRIPLE: target triple = "armv7a-unknown-linux-gnueabi"
; OWN: ptr @g, i64 8)
; RUN: irtx %s -passes=flatten-gep -data-layout=e-i64:32 | grep 'ptr @g, i64 4)'
; RUN: irtx %s -disable-output | count 0
; RUN: irtx %s -passes=flatten-gep -time-passes 2>&1 > /dev/null | FileCheck %s --check-prefix=TIME
; TIME: ms read
; TIME: ms flatten-gep
; TIME: ms print
; RUN: irtx -print-passes | grep -F 'abi-rules<nacl;file=VALUE>'
; RUN: irtx -print-passes | grep -Fx -e 'downgrade<N;explain>' -e 'retarget<TRIPLE>' | count 2
; RUN: irtx --help | grep -e -disable-verify
; RUN: for form in '-o %t' '--o %t' -o=%t --o=%t; do rm -f %t && irtx %s $form && irtx %s | cmp - %t || exit 1; done
; RUN: not irtx -- -S 2>&1 | grep "cannot read '-S'"
; RUN: not irtx -passes -S 2>&1 | grep "unknown pass '-S'"
; RUN: irtx -version | grep -x 'irtx [0-9.]*'

; With the verifier off, an invalid module is printed; a pass still needs its types to be right.
; RUN: echo 'declare internal void @f()' | irtx -disable-verify -passes=annotations | grep 'declare internal'
; RUN: echo '@g = global [1 x i8] [i9 1]' | irtx -disable-verify | grep 'i9 1'
; RUN: echo '@g = global [1 x i8] [i9 1]' | not irtx -disable-verify -passes=annotations

; RUN: not irtx -pases=x 2>&1 | grep "unknown option '-pases=x'; did you mean '-passes'?"
; RUN: not irtx -pass=x 2>&1 | grep "did you mean '-passes'?"
; RUN: not irtx -output=x 2>&1 | grep "unknown option '-output=x'"
; RUN: not irtx -passes=flaten-gep 2>&1 | grep "unknown pass 'flaten-gep'; did you mean 'flatten-gep'?"
; RUN: not irtx '-passes=abi-rules<nacll>' 2>&1 | grep "no option 'nacll'; did you mean 'nacl'?"
; RUN: not irtx '-passes=abi-rules<file>' 2>&1 | grep "takes a value"
; RUN: not irtx '-passes=abi-rules<nacl' 2>&1 | grep "no closing '>'"
; RUN: not irtx -o 2>&1 | grep "the option '-o' needs a value"
; RUN: not irtx -Werror=1 2>&1 | grep "takes no value"
; RUN: not irtx %s %s 2>&1 | grep "unexpected argument"
; RUN: not irtx layuot %s 2>&1 | grep "did you mean 'layout'?"

target datalayout = "e-i64:64"
@g = global ptr getelementptr ({ i8, i64 }, ptr @g, i64 0, i32 1)

; A bare word may be a mistyped command. With a hyphen, a dot or a slash it is a file.
; RUN: not irtx layuot 2>&1 | grep "'layuot' is neither a file nor a command; did you mean 'layout'?"
; RUN: not irtx my-layout 2>&1 | grep "cannot read 'my-layout'"

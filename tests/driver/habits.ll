; The flags that scripts give opt out of habit.
; REQUIRES: opt-22
; RUN: irtx %s > %t.plain
; RUN: for flags in -passes=verify '-p verify' -p=verify '--p verify,verify' -f -O0 '-f -S -O0'; do \
; RUN:   opt-22 $flags %s -disable-output && irtx -Werror $flags %s | cmp - %t.plain || exit 1; done
; RUN: irtx -p verify,strip-attributes,verify %s | not grep nounwind
; RUN: for command in '' annotations global layout reduce; do \
; RUN:   irtx $command -help > %t.help && irtx $command -h | cmp - %t.help || exit 1; done
; RUN: not irtx -O2 %s 2>&1 | grep "irtx does not optimise; give '-O2' to opt"
; RUN: not irtx -pverify %s 2>&1 | grep "unknown option '-pverify'"

; As in opt, the pass runs even where the verifier is turned off.
; RUN: echo 'define i8 @f() { %%a = add i8 %%a, 1 ret i8 %%a }' > %t.bad
; RUN: irtx -disable-verify -disable-output %t.bad && opt-22 -disable-verify -disable-output %t.bad
; RUN: not irtx -disable-verify -passes=verify %t.bad 2>&1 | grep 'bad:1:[0-9]*: error: '

; A name for bitcode gets a warning, unless -S asks for text.
; RUN: irtx %s -o %t.bc 2>&1 | grep "warning: '.*bc' will hold text" && cmp %t.bc %t.plain
; RUN: irtx -Werror -S %s -o %t.bc
; RUN: irtx reduce --test=true %s -o %t.bc 2>&1 | grep "warning: '.*bc' will hold text"

declare void @f() nounwind

; No candidate has a use-list order that counts what was cut, even where the test needs the directives.
; REQUIRES: llvm-as-22
; RUN: rm -rf %t && mkdir %t && cd %t
; RUN: irtx reduce --all --test=sh --test-arg=-c --test-arg='cp "$0" . && grep -q "^uselistorder_bb @f" "$0"' %s -o out
; RUN: test -f candidate-3.ll
; RUN: for candidate in candidate-*.ll out; do llvm-as-22 $candidate -o /dev/null || exit 1; done
; RUN: grep -q '^uselistorder_bb @f' out

@table = constant [2 x ptr] [ptr blockaddress(@f, %next), ptr blockaddress(@g, %next)]

define void @f() {
  br label %next
next:
  ret void
}

define void @g() {
  br label %next
next:
  ret void
}

uselistorder_bb @f, %next, { 1, 0 }
uselistorder_bb @g, %next, { 1, 0 }

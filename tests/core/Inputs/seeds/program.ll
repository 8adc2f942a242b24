; A program with many shapes of control flow. What it prints depends on every phi.
@format = constant [4 x i8] c"%d\0A\00"
@state = global { i32, [2 x i32] } { i32 7, [2 x i32] [i32 3, i32 5] }
@cursor = global i32* getelementptr ({ i32, [2 x i32] }, { i32, [2 x i32] }* @state, i32 0, i32 1, i32 1)

declare i32 @printf(i8*, ...)

define i32 @personality(...) {
  ret i32 0
}

define i32 @cases(i32 %x) {
entry:
  %low = and i32 %x, 7
  switch i32 %low, label %join [
    i32 0, label %join
    i32 1, label %one
    i32 2, label %one
    i32 3, label %three
    i32 4, label %join
  ]
one:
  %from = phi i32 [ 11, %entry ], [ 11, %entry ], [ %tripled, %three ]
  %odd = trunc i32 %from to i1
  br i1 %odd, label %join, label %join
three:
  %tripled = mul i32 %x, 3
  %large = icmp sgt i32 %tripled, 20
  br i1 %large, label %one, label %single
single:
  %only = phi i32 [ %tripled, %three ]
  br label %last
last:
  %again = phi i32 [ %only, %single ]
  br label %join
dead:
  %own = phi i32 [ %next, %dead ]
  %next = add i32 %own, 1
  br i1 true, label %dead, label %join
join:
  %result = phi i32 [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %from, %one ], [ %from, %one ], [ %again, %last ], [ %next, %dead ]
  ret i32 %result
}

define i32 @swaps(i32 %0) {
  br label %2
2:
  %3 = phi i32 [ 1, %1 ], [ %4, %2 ]
  %4 = phi i32 [ 2, %1 ], [ %3, %2 ]
  %5 = phi i32 [ 0, %1 ], [ %6, %2 ]
  %6 = add i32 %5, 1
  %7 = icmp slt i32 %6, %0
  br i1 %7, label %2, label %8
8:
  %9 = sitofp i32 %3 to double
  %10 = fmul double %9, 1.0e+01
  %11 = fptosi double %10 to i32
  %12 = add i32 %11, %4
  ret i32 %12
}

define i32 @invokes(i32 %x) personality i32 (...)* @personality {
entry:
  %even = icmp ult i32 %x, 5
  br i1 %even, label %left, label %right
left:
  %a = invoke i32 @cases(i32 %x) to label %join unwind label %pad
right:
  %b = invoke i32 @swaps(i32 %x) to label %join unwind label %pad
pad:
  %which = phi i32 [ 1, %left ], [ 2, %right ]
  %caught = landingpad { i8*, i32 } cleanup
  br label %join
join:
  %result = phi i32 [ %a, %left ], [ %b, %right ], [ %which, %pad ]
  ret i32 %result
}

define i32 @main() {
entry:
  %slot = alloca i32
  store i32 0, i32* %slot
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %a = call i32 @cases(i32 %i)
  %b = call i32 @invokes(i32 %i)
  %cursor = load i32*, i32** @cursor
  %factor = load i32, i32* %cursor
  %sum = load i32, i32* %slot
  %scaled = mul i32 %sum, %factor
  %mixed = xor i32 %scaled, %a
  %total = add i32 %mixed, %b
  store i32 %total, i32* %slot
  call i32 (i8*, ...) @printf(i8* getelementptr ([4 x i8], [4 x i8]* @format, i32 0, i32 0), i32 %total)
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 16
  br i1 %more, label %loop, label %done
done:
  ret i32 0
}

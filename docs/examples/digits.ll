declare i32 @next_byte()
declare i32 @__gxx_personality_v0(...)

define i32 @count_digits() personality ptr @__gxx_personality_v0 {
entry:
  br label %read
read:
  %count = phi i32 [ 0, %entry ], [ %count, %classify ], [ %more, %digit ]
  %byte = invoke i32 @next_byte() to label %classify unwind label %failed
classify:
  switch i32 %byte, label %done [
    i32 48, label %digit
    i32 49, label %digit
    i32 32, label %read
  ]
digit:
  %more = add i32 %count, 1
  %full = icmp eq i32 %more, 64
  br i1 %full, label %done, label %read
failed:
  %error = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %error
done:
  %total = phi i32 [ %count, %classify ], [ %more, %digit ]
  ret i32 %total
}

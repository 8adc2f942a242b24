; Exception handling as on Windows.
declare void @sink(i32)
declare i32 @__CxxFrameHandler3(...)

define i32 @guarded(i32 %x) personality i32 (...)* @__CxxFrameHandler3 {
entry:
  invoke void @sink(i32 %x) to label %done unwind label %cleanup
cleanup:
  %cleaning = cleanuppad within none []
  call void @sink(i32 0) [ "funclet"(token %cleaning) ]
  cleanupret from %cleaning unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catching = catchpad within %switch [i8* null, i32 64, i8* null]
  %doubled = add i32 %x, %x
  catchret from %catching to label %done
done:
  %result = phi i32 [ 0, %entry ], [ %doubled, %handler ]
  ret i32 %result
}

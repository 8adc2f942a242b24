"""batches.py STEM: writes modules in which runs of joined tokens fall at every distance from a batch's end."""
import pathlib
import random
import sys

INLINE_BATCH_SIZE = 256
generator = random.Random(1)


def function(n):
    return f"""define void @f{n}(ptr addrspace ( 1 )){" nounwind" * generator.randrange(8)} {{
  %x  = alloca i8 addrspace ( 2 ) * , align  8 , addrspace ( "A" ) , !note  !{n}
  ret void
}}
!{n}  = !DIBasicType(name:"t" , size:{n})
"""


for name, count in (("small", 1000), ("large", 20000)):
    text = 'target datalayout = "A5"\n' + "".join(map(function, range(count)))
    assert (len(text) < 256 << 10) == (name == "small")
    pathlib.Path(f"{sys.argv[1]}.{name}.ll").write_text(text)

# The first batch ends before the last two brackets. One joins all that was held back; the other must not look past it.
head = "define void @f()" + " nounwind" * (INLINE_BATCH_SIZE - 12)
pathlib.Path(f"{sys.argv[1]}.stray.ll").write_text(head + " { alloca i8, addrspace(1))")

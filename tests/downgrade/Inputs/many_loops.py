"""Programs with many operations that downgrade makes loops of. Each exits with 0 if its phis chose right."""
import os
import subprocess

LARGE = 40000
PROCESSOR_SECONDS = 60 if os.environ.get("IRTX_SANITIZED") else 3
COUNT_UP = "atomicrmw uinc_wrap ptr @counter, i32 -1 monotonic"
FILL = "call void @llvm.memset.inline.p0.i32(ptr @byte, i8 1, i32 %one, i1 false)"


def program(lines, result, expected):
    return "\n".join(["@counter = global i32 0", "@byte = global i8 0", "define i32 @main() {", "entry:",
                      "%one = add i32 0, 1", *lines, f"%wrong = icmp ne i32 {result}, {expected}",
                      "%status = zext i1 %wrong to i32", "ret i32 %status", "}"])


def one_block(count):
    """The block runs twice. It is its own successor, and has two edges to the other."""
    body = [f"%old{n} = {COUNT_UP}\n{FILL}" for n in range(count)]
    last = f"%old{count - 1}"
    return program(["br label %body", "body:", "%round = phi i32 [ 0, %entry ], [ 1, %body ]", *body,
                    "switch i32 %round, label %end [ i32 0, label %body i32 1, label %end ]", "end:",
                    f"%last = phi i32 [ {last}, %body ], [ {last}, %body ]"], "%last", 2 * count - 1)


def one_phi(count):
    """Each block may leave for the phi, and the one in the middle does."""
    blocks = [f"b{n}:\n%old{n} = {COUNT_UP}\n{FILL}\n%leaves{n} = icmp eq i32 %old{n}, {count // 2}\n"
              f"br i1 %leaves{n}, label %end, label %b{n + 1}" for n in range(count)]
    entries = ", ".join(f"[ {n}, %b{n} ]" for n in range(count + 1))
    return program(["br label %b0", *blocks, f"b{count}:", "br label %end", "end:", f"%from = phi i32 {entries}"],
                   "%from", count // 2)


def downgrade(text, output):
    return subprocess.run(["irtx", "-passes=downgrade<14>"], input=text, stdout=output, text=True, check=True).stdout


for shape in one_block, one_phi:
    subprocess.run(["lli-14"], input=downgrade(shape(5), subprocess.PIPE), text=True, check=True)
    start = os.times().children_user
    downgrade(shape(LARGE), subprocess.DEVNULL)
    assert os.times().children_user - start < PROCESSOR_SECONDS, shape.__name__

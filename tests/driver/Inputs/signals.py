"""Sends signals to an irtx that is writing a file.

usage: signals.py FOLDER
"""
import os
import pathlib
import resource
import shutil
import signal
import subprocess
import sys
import time

shutil.rmtree(sys.argv[1], ignore_errors=True)
os.mkdir(sys.argv[1])
os.chdir(sys.argv[1])
output = pathlib.Path("out.ll")
ALIASES = "%t0 = type i8\n" + "".join(f"%t{n + 1} = type [1 x {{%t{n}, %t{n}, %t{n}, %t{n}}}]\n" for n in range(9))


def interrupt(number, action, global_count):
    """Gives the exit status and the errors. Each global is printed as 2 MB."""
    def prepare():
        signal.signal(number, action)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 29, 1 << 29))

    pathlib.Path("in.ll").write_text(ALIASES + "".join(f"@g{n} = external global %t9\n" for n in range(global_count)))
    process = subprocess.Popen(["irtx", "in.ll", "-o", output], preexec_fn=prepare, stderr=subprocess.PIPE)
    while process.poll() is None and not any(name.startswith(".irtx-") for name in os.listdir()):
        time.sleep(0.001)
    process.send_signal(number)
    errors = process.communicate()[1]
    return process.returncode, errors


# An irtx that wrote on would reach the limit on the size of a file, and say so.
for name in "HUP INT QUIT TERM ALRM VTALRM PROF XCPU USR1 USR2 ABRT RTMIN RTMAX".split():
    number = getattr(signal, "SIG" + name)
    output.write_text("old")
    assert interrupt(number, signal.SIG_DFL, 1000) == (-number, b""), name
    assert output.read_text() == "old" and sorted(os.listdir()) == ["in.ll", "out.ll"], name

output.unlink()
assert interrupt(signal.SIGTERM, signal.SIG_DFL, 1000) == (-signal.SIGTERM, b"")
assert os.listdir() == ["in.ll"]

# Under nohup, it goes on.
assert interrupt(signal.SIGHUP, signal.SIG_IGN, 20) == (0, b"")
assert b"\n@g19 = " in output.read_bytes()
output.unlink()

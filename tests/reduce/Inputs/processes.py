"""Checks what irtx does with the test's processes and files: timeouts, signals, cleaning up and the progress line.

usage: processes.py FOLDER
"""
import os
import pathlib
import pty
import select
import shutil
import signal
import subprocess
import sys
import time

folder = pathlib.Path(sys.argv[1]).resolve()
shutil.rmtree(folder, ignore_errors=True)
(folder / "tmp").mkdir(parents=True)
os.chdir(folder)
os.environ["TMPDIR"] = "tmp"
pathlib.Path("in.ll").write_text('declare void @f() "a" "b" "c" "d"\n')
# Every process of the test inherits the writing end, so the pipe ends when the last of them does.
HANG = 'echo > "$1.side"; sleep 100 & echo >> hanging; wait'


class Reducer:
    def __init__(self, script, *options, **settings):
        for name in ["hanging", "reduced.ll"]:
            pathlib.Path(name).unlink(missing_ok=True)
        self.witness, held = os.pipe()
        self.process = subprocess.Popen(
            ["irtx", "reduce", "--test=sh", "--test-arg=-c", f"--test-arg={script}", "--test-arg=test", "in.ll",
             *options], pass_fds=[held], **{"stderr": subprocess.PIPE, "stdout": subprocess.PIPE, **settings})
        os.close(held)

    def await_hang(self):
        deadline = time.monotonic() + 30
        while not os.path.exists("hanging"):
            assert time.monotonic() < deadline and self.process.poll() is None
            time.sleep(0.01)

    def finish(self, status):
        output, errors = self.process.communicate(timeout=30)
        assert self.process.returncode == status, (self.process.returncode, errors)
        assert select.select([self.witness], [], [], 10)[0], "a process of the test is left"
        assert not os.listdir("tmp"), "a temporary file is left"
        assert set(os.listdir()) <= {"tmp", "in.ll", "hanging", "reduced.ll", "cleaned"}
        return output, errors


def declaration(text=None):
    return (text or pathlib.Path("reduced.ll").read_text()).splitlines()[-1]


# Nothing goes with "a"; "c" and "d" go; and the test hangs when "b" goes as well.
STALLING = f"""grep -q '"a"' "$1" || exit 1; grep -q '"b"' "$1" || {{ {HANG}; }}"""

for number in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1]:
    reducer = Reducer(STALLING, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
    reducer.await_hang()
    assert declaration() == 'declare void @f() "a" "b"', "the best so far is on disk while the test runs"
    reducer.process.send_signal(number)
    reducer.finish(-number)
    assert declaration() == 'declare void @f() "a" "b"'

# A stream gets the result once, even after a signal. The test may clean up, but may not refuse to end.
for trap in ["echo > cleaned; exit 1", ""]:
    reducer = Reducer(f"trap '{trap}' TERM; {STALLING}", "-o", "-")
    reducer.await_hang()
    reducer.process.send_signal(signal.SIGINT)
    output = reducer.finish(-signal.SIGINT)[0].decode()
    assert output.count("declare") == 1 and declaration(output) == 'declare void @f() "a" "b"'
assert os.path.exists("cleaned")

# Under nohup a hangup does nothing, and a test that hangs is not interesting.
for jobs in ["-j1", "-j4"]:
    reducer = Reducer(STALLING, "--timeout=1.5", jobs, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    reducer.await_hang()
    reducer.process.send_signal(signal.SIGHUP)
    assert reducer.finish(0) == (b"", b"")
    assert declaration() == 'declare void @f() "a" "b"'

assert b"not interesting: the test timed out" in Reducer(HANG, "--timeout=0.1").finish(2)[1]
assert not os.path.exists("reduced.ll")

# A test that exits with 0 after its time is not interesting, whether it ignores SIGTERM or exits on it.
for late in ["trap '' TERM; sleep 0.8", "trap 'exit 0' TERM; sleep 100 & wait"]:
    for jobs in ["-j1", "-j8"]:
        Reducer(f"""grep -q '"b"' "$1" || {{ {late}; }}""", "--timeout=0.5", jobs).finish(0)
        assert declaration() == 'declare void @f() "b"', (late, jobs)

# Each test is timed by itself: one that ends in time counts, and a late one does not, though irtx sees neither end.
for seconds, status in [(0.2, 0), (1.3, 2)]:
    reducer = Reducer(f"trap '' TERM; echo >> hanging; sleep {seconds}", "--timeout=1", "--max-pass-iterations=0")
    reducer.await_hang()
    reducer.process.send_signal(signal.SIGSTOP)
    time.sleep(1.5)
    reducer.process.send_signal(signal.SIGCONT)
    reducer.finish(status)

# What a test leaves running ends with it, and an error cleans up too.
Reducer("sleep 100 & true", preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN)).finish(0)
assert b"cannot write 'missing/out.ll'" in Reducer("true", "-o", "missing/out.ll").finish(1)[1]

# The test gets the default action for the signals that irtx ignores or holds back.
for name in ["PIPE", "XFSZ", "TERM"]:
    errors = Reducer(f"kill -s {name} $$; true").finish(2)[1]
    assert f"killed by signal {getattr(signal, 'SIG' + name).value}".encode() in errors

# Jobs run at once: the test that follows the first waits for a third to start.
Reducer("""echo >> hanging; case $1 in *-2.ll) until [ "$(wc -l < hanging)" -ge 3 ]; do sleep 0.01; done; esac""",
        "-j2").finish(0)

terminal, screen = pty.openpty()
Reducer("""grep -q '"c"' "$1" """, stderr=screen).finish(0)
shown = b""
while not shown.endswith(b"\n"):
    shown += os.read(terminal, 4096)
assert shown.count(b"\n") == 1 and b"4 of 4 attributes left, 1 test run\r" in shown, shown
assert shown.split(b"\x1b[K")[-1].startswith(b"1 of 4 attributes left, ") and b"wrote 'reduced.ll'" in shown
assert b"--all reduces the code too" in shown

# With --all, the line names the reduction at work, and a signal leaves the best so far.
Reducer("""grep -q '"c"' "$1" """, "--all", stderr=screen).finish(0)
shown = b""
while not shown.endswith(b"\n"):
    shown += os.read(terminal, 4096)
assert b"\x1b[Kattributes: " in shown and b" bytes reduced to " in shown.split(b"\x1b[K")[-1], shown
assert b"--all" not in shown and declaration() == 'declare void @f() "c"'

reducer = Reducer(STALLING, "--all")
reducer.await_hang()
reducer.process.send_signal(signal.SIGINT)
reducer.finish(-signal.SIGINT)
assert '"b"' in declaration()

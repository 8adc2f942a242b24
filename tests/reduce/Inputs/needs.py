"""Checks the cases of needs.txt: against llvm-as, against the verifier, and through reduce and strip-attributes."""
import pathlib
import re
import subprocess

MARKED = re.compile(r"\[\[(.*?)\]\]")


def run(command, text):
    return subprocess.run(command, input=text, capture_output=True, text=True)


def llvm_accepts(text):
    return all(run([f"llvm-as-{version}", "-o", "/dev/null"], text).returncode == 0 for version in [19, 22])


def output_of(options, text):
    result = run(["irtx", *options], text)
    assert result.returncode == 0, result.stderr
    return result.stdout


for case in pathlib.Path(__file__).with_name("needs.txt").read_text().split("--- ")[1:]:
    name, marked = case.split("\n", 1)
    print(name, flush=True)
    whole = MARKED.sub(r"\1", marked)
    assert llvm_accepts(whole)
    assert llvm_accepts(output_of(["reduce", "--test=true", "-o", "-"], whole))
    assert llvm_accepts(output_of(["-passes=strip-attributes"], whole))
    for match in MARKED.finditer(marked):
        cut = MARKED.sub(r"\1", marked[:match.start()] + marked[match.end():])
        assert not llvm_accepts(cut), match[1]
        verdict = run(["irtx", "-disable-output"], cut)
        if "disputed" in name:
            assert verdict.returncode == 0, verdict.stderr
        else:
            assert verdict.returncode == 1 and re.search(r":\d+:\d+: error: ", verdict.stderr), match[1]
        attribute = re.match(r'"[^"]*"|\w+', match[1])[0]
        stripped = run(["irtx", f"-passes=strip-attributes<{attribute}>"], whole)
        if stripped.returncode:
            assert stripped.returncode == 1 and re.search(r":\d+:\d+: error: ", stripped.stderr)
            assert "fault in irtx" not in stripped.stderr
        else:
            assert llvm_accepts(stripped.stdout), attribute

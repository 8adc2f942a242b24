"""Takes a module through irtx and an older LLVM's tools, and fails if any of them has a complaint."""
import subprocess

import tools


def run(*command, text=None, allows=()):
    """Gives the standard output. Standard error must be empty, but for the warnings that hold one of `allows`."""
    done = subprocess.run([str(word) for word in command], input=text, capture_output=True, timeout=600)
    errors = done.stderr.decode(errors="replace")
    warnings = [line for line in errors.splitlines() if "warning: " in line]
    is_expected = warnings and all(any(word in line for word in allows) for line in warnings)
    assert not done.returncode and (not errors or is_expected), f"{command}: exit {done.returncode}\n{errors[:3000]}"
    return done.stdout


def downgrade(text, version):
    return run("irtx", f"-passes=downgrade<{version}>", text=text,
               allows=("'freeze'", "probe-stack", "does not know whether"))


def compile_object(text, version, path, optimises=True):
    if optimises:
        text = run(tools.llvm_tool("opt", version), "-O2", text=text)
    run(tools.llvm_tool("llc", version), "-O2" if optimises else "-O0", "-filetype=obj", "-relocation-model=pic",
        "-o", path, text=text)

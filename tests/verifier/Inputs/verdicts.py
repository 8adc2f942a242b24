"""What llvm-as and `irtx check` say of a module: "accepted", "broken debug info", "rejected" or "crashed"."""
import os
import subprocess

import tools


def assemblers(takes_all=False):
    """The llvm-as of each version that the suite uses, and with `takes_all` of each other that can be found."""
    found = {version: tools.llvm_tool("llvm-as", version) for version in range(14, 100)
             if takes_all or str(version) in tools.VERSIONS}
    return {version: path for version, path in found.items() if path}


def verdict(command, text, sign_of_broken_debug_info):
    """Also gives the first line of the message."""
    run = subprocess.run(command, input=text.encode(), capture_output=True,
                         env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"})
    lines = [line for line in run.stderr.decode(errors="replace").splitlines() if "does not verify" not in line]
    if run.returncode:
        # LLVM aborts on a module that has debug info and is otherwise invalid.
        is_refusal = run.returncode == 1 or any("Broken module found" in line for line in lines)
        errors = [line for line in lines if "error: " in line]
        return "rejected" if is_refusal else "crashed", (errors if run.returncode == 1 and errors else lines or [""])[0]
    warnings = [line for line in lines if sign_of_broken_debug_info in line]
    return ("broken debug info", lines[0]) if warnings else ("accepted", "")


def of_llvm(assembler, text):
    return verdict([assembler, "-disable-output"], text, "ignoring invalid debug info")


def of_irtx(version, text):
    return verdict(["irtx", "check", f"-llvm={version}", "-"], text, "broken debug info")


def disagreement(assembler, version, text):
    """A line that tells how the two differ, or None. Where LLVM crashes, any verdict but a crash is right."""
    theirs, ours = of_llvm(assembler, text), of_irtx(version, text)
    if ours[0] != "crashed" and theirs[0] in (ours[0], "crashed"):
        return None
    return f"LLVM {version}: {theirs[0]} {theirs[1][:150]}; irtx: {ours[0]} {ours[1][:200]}"

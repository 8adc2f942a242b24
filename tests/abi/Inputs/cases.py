"""Runs the one-line cases in a file. Each is `> TRIPLE | IR | TEXT`, where irtx must print TEXT for the IR.

Lines that start with `+` are put before every later case. A case whose TEXT starts with "error" must fail, and no
other may. What a case gives must assemble.
"""
import subprocess
import sys


def check(prelude, line):
    triple, module, expected = (part.strip() for part in line.split("|"))
    done = subprocess.run(["irtx", f"-mtriple={triple}", "-passes=c-abi"], input=prelude + module,
                          capture_output=True, text=True)
    is_right = expected in done.stdout + done.stderr and done.returncode == expected.startswith("error")
    if is_right and not done.returncode:
        is_right = not subprocess.run(["llvm-as-22", "-disable-output"], input=done.stdout, text=True).returncode
    if not is_right:
        print(f"wrong: {line}{done.stdout}{done.stderr}")
    return is_right


def main(path):
    prelude, results = "", []
    with open(path) as lines:
        for line in lines:
            if line.startswith("+"):
                prelude += line[1:]
            elif line.startswith(">"):
                results.append(check(prelude, line[1:]))
    return not (results and all(results))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))

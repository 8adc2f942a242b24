"""extract<regex=...> must choose the names that `grep -E` does, be quick on hard patterns, and refuse bad ones."""
import itertools
import os
import random
import re
import subprocess

rng = random.Random(1)
NAMES = ["".join(letters) for size in range(1, 5) for letters in itertools.product("ab.1", repeat=size)]


def pattern(depth):
    def piece():
        atom = rng.choice(["a", "b", "1", ".", "\\.", "[ab]", "[^a]", "[0-9.]", "[[:alpha:]]", "[]a-]"])
        if depth and rng.random() < .4:
            atom = f"({pattern(depth - 1)})"
        return atom + rng.choice(["", "", "", "*", "+", "?", "{2}", "{0,2}", "{2,}", "{1,3}", "{0}"])

    def branch():
        anchored = depth == 2 and rng.random() < .7
        return "^" * anchored + "".join(piece() for _ in range(rng.randint(1, 3))) + "$" * anchored
    return "|".join(branch() for _ in range(rng.choice([1, 1, 2, 3])))


def extract(text, names):
    module = "".join(f'@"{name}" = global i8 0\n' for name in names)
    return subprocess.run(["irtx", f"-passes=extract<regex={text}>"], input=module, capture_output=True, text=True,
                          timeout=20)


for _ in range(150):
    text = pattern(2)
    wanted = subprocess.run(["grep", "-E", text], input="\n".join(NAMES), stdout=subprocess.PIPE, text=True,
                            env={**os.environ, "LC_ALL": "C"}).stdout.split()
    assert re.findall(r'(?m)^@"?([^" ]+)', extract(text, NAMES).stdout) == wanted, text

assert "no definition" in extract("^(a*)*(a|aa)+b", ["a" * 100000]).stderr
for text in ["(", "a)", "[a", "[z-a]", "*a", "a{", "a{3,2}", "a{256}", "\\d", "a\\", "[[:word:]]", "(" * 5000,
             "((a{255}){255}){255}"]:
    result = extract(text, ["a"])
    assert result.returncode == 1 and "the regular expression" in result.stderr, text

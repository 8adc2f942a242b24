import pathlib
import random
import re
import subprocess
import sys

generator = random.Random(1)


def printed(text):
    return subprocess.run(["irtx", "-Werror"], input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def parted(text, gap):
    """Puts a gap between the tokens of LLVM's that irtx reads as one."""
    def part(match):
        head = match[1] or match[3]
        return head + gap + (match[2] or "") if head else match[0]

    return re.sub(r'((?<![\w.])c|!)?("[^"]*")|;.*|/\*(?s:.*?)\*/|(!(?=[0-9{])|!\w+(?=\()|#(?=dbg_))', part, text)


for path in sys.argv[1:]:
    text = pathlib.Path(path).read_text()
    for gaps in ([" "], ["\n"], ["\t"], [" ", " ", " ", "\n", "  ", " ; note\n", " /* note */ "]):
        respaced = re.sub(r'("[^"]*"|! [{"][^\n]*)|(?:\s|;.*|/\*(?s:.*?)\*/)+',
                          lambda match: match[1] or generator.choice(gaps), text)
        assert printed(respaced) == printed(text), (path, gaps)
    for gap in (" ", " ; note\n", "/** note */"):
        assert printed(parted(text, gap)) == printed(text), (path, gap)

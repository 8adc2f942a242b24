import pathlib
import random
import re
import subprocess
import sys

generator = random.Random(1)


def printed(text):
    return subprocess.run(["irtx", "-Werror"], input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


for path in sys.argv[1:]:
    text = pathlib.Path(path).read_text()
    for gaps in ([" "], ["\n"], ["\t"], [" ", " ", " ", "\n", "  ", " ; note\n", " /* note */ "]):
        respaced = re.sub(r'("[^"]*"|! [{"][^\n]*)|(?:\s|;.*|/\*(?s:.*?)\*/)+',
                          lambda match: match[1] or generator.choice(gaps), text)
        assert printed(respaced) == printed(text), (path, gaps)

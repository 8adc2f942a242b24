"""Has dot draw the graph on standard input, and lists the edges by the texts in the picture."""
import subprocess
from xml.etree import ElementTree

picture = ElementTree.fromstring(subprocess.check_output(["dot", "-Tsvg"]))
texts = {"node": {}, "edge": {}}
for group in picture.iterfind(".//{*}g"):
    if group.get("class") in texts:
        texts[group.get("class")][group.findtext("{*}title")] = group.findtext("{*}text", "").strip()
lines = []
for title, label in texts["edge"].items():
    source, target = (texts["node"][end] for end in title.split("->"))
    lines.append(f"{source} --{label}--> {target}")
print("\n".join(sorted(lines)))

"""Checks the relative links of each page: check_links.py ROOT."""
import pathlib
import re
import sys

root = pathlib.Path(sys.argv[1])


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text())


def anchors(page):
    """The names that GitHub gives to the page's headings."""
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"(?m)^#+ (.*)", prose(page))}


faults = []
links = 0
for page in [root / "README.md", *sorted(root.glob("docs/*.md"))]:
    for path, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", re.sub(r"`[^`]*`", "", prose(page))):
        links += 1
        target = page.parent / path if path else page
        if not target.exists():
            faults.append(f"{page.name}: there is no {path}")
        elif anchor and anchor not in anchors(target):
            faults.append(f"{page.name}: {target.name} has no heading #{anchor}")
faults += [f"README.md does not link to {page.name}" for page in sorted(root.glob("docs/*.md"))
           if f"](docs/{page.name})" not in prose(root / "README.md")]
sys.exit("\n".join(faults) or not links)

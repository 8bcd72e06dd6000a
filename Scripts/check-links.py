#!/usr/bin/env python3
"""Fails if a Markdown page links to a file or a heading that is not there, or Swift names a page that is not."""
import re
import subprocess
import sys
from pathlib import Path


def tracked(pattern: str) -> list[Path]:
    names: list[str] = subprocess.check_output(["git", "ls-files", pattern], text=True).splitlines()
    return [Path(name) for name in names if not Path(name).is_symlink()]


def prose(page: Path) -> str:
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors(page: Path) -> set[str]:
    headings: list[str] = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def is_broken(link: str, page: Path) -> bool:
    name, _, anchor = link.partition("#")
    target: Path = page.parent / name if name else page
    return not target.exists() or (anchor != "" and anchor not in anchors(target))


broken: list[str] = [
    f"{page}: {link}"
    for page in tracked("*.md")
    for link in re.findall(r"\]\((?!\w+:)([^)]+)\)", prose(page))
    if is_broken(link, page)
] + [
    f"{file}: {link}"
    for file in tracked("*.swift")
    for link in re.findall(r"docs/[\w-]+\.md(?:#[\w-]+)?", file.read_text())
    if is_broken(link, Path("README.md"))
]
sys.exit("\n".join(["These links lead nowhere:", *broken]) if broken else 0)

#!/usr/bin/env python3
"""Type-checks every example in the doc comments of Sources/, in Swift 6 mode.

usage: check-comment-examples.py SWIFTC_FLAGS...

The flags must find the stand-in build's modules. check-doc-examples.sh passes them.

An example is an indented block after an empty comment line, or a fenced block. Fence one that is not Swift as ```text.
IntegrationTests/DocComments declares the names that examples assume.
"""

import itertools
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ASSUMPTIONS = sorted((ROOT / "IntegrationTests/DocComments").glob("*.swift"))
# An example may end with a value that its reader would go on to use. Any other warning fails the check.
UNUSED_VALUE = re.compile(r"warning: .*(is unused|never used|never mutated|never read)")


def doc_comments(path):
    """Yields each doc comment as a list of (line number, text after the slashes)."""
    lines = enumerate((line.strip() for line in path.read_text(encoding="utf-8").split("\n")), start=1)
    for is_comment, group in itertools.groupby(lines, key=lambda line: line[1].startswith("///")):
        if is_comment:
            yield [(number, text[4:]) for number, text in group]


def examples(comment):
    """Yields each Swift example of a comment as a list of (line number, code)."""
    index = 0
    while index < len(comment):
        text = comment[index][1]
        starts_paragraph = index == 0 or not comment[index - 1][1]
        if text.lstrip().startswith("```"):
            block = list(itertools.takewhile(lambda line: line[1].strip() != "```", comment[index + 1 :]))
            if text.strip() != "```text":
                yield block
            index += len(block) + 2
        elif starts_paragraph and text.startswith("    "):
            block = list(itertools.takewhile(lambda line: not line[1][:4].strip(), comment[index:]))
            yield [(number, code[4:]) for number, code in block]
            index += len(block)
        else:
            index += 1


def wrap(example, path, declaration):
    """Makes a type of an example. Declarations that start with an attribute are members, and the rest is a method."""
    members, statements = [], []
    part = statements
    for number, code in example:
        continues_previous_line = not code or code[0] in " })]"
        if not continues_previous_line:
            part = members if code.startswith("@") else statements
        part.append((number, code))

    def located(lines):
        text, next_number = "", None
        for number, code in lines:
            if number != next_number:
                text += f'#sourceLocation(file: "{path}", line: {number})\n'
            text += code + "\n"
            next_number = number + 1
        return text

    return (
        f"@MainActor {declaration} {{\n{located(members)}"
        f"func runExample() async throws {{\n{located(statements)}}}\n}}\n"
    )


def main():
    assumptions = "".join(path.read_text(encoding="utf-8") for path in ASSUMPTIONS)
    contexts = set(re.findall(r"^class (\w+): \w*Context\b", assumptions, re.MULTILINE))
    types = []
    for path in sorted((ROOT / "Sources").rglob("*.swift")):
        context = path.stem.replace("+", "") + "Context"
        for comment in doc_comments(path):
            for example in examples(comment):
                name = f"Example{len(types)}"
                # A struct where possible, so that closures capture `self` implicitly, as they do in a SwiftUI view.
                declaration = f"final class {name}: {context}" if context in contexts else f"struct {name}"
                types.append(wrap(example, path, declaration))
    if not types:
        sys.exit("Found no examples in Sources/.")

    with tempfile.NamedTemporaryFile("w", suffix=".swift", encoding="utf-8") as file:
        file.write("".join(types))
        file.flush()
        # The package name is the stand-in build's, for the examples of `package` declarations.
        command = ["swiftc", "-typecheck", "-swift-version", "6", "-parse-as-library", "-whole-module-optimization"]
        command += ["-module-name", "Examples", "-package-name", "standins", "-diagnostic-style", "llvm"]
        result = subprocess.run([*command, *sys.argv[1:], *ASSUMPTIONS, file.name], stderr=subprocess.PIPE, text=True)

    diagnostics = re.split(r"^(?=.*\b(?:error|warning): )", result.stderr, flags=re.MULTILINE)
    problems = "".join(diagnostic for diagnostic in diagnostics if not UNUSED_VALUE.search(diagnostic))
    if result.returncode != 0 or "warning: " in problems:
        sys.exit(f"{problems}\nThe examples in doc comments do not compile cleanly.")
    print(f"{len(types)} examples in doc comments")


if __name__ == "__main__":
    main()

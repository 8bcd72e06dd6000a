"""usage: check-conformances.py ARCHIVE...

Fails if an object file holds a protocol conformance, but defines neither the conforming type nor the protocol.
A conformance can be looked up only by a program that has both, so beside either one it is always linked in time.
"""
import collections, pathlib, re, subprocess, sys

# The type is Apple's and the protocols are in a module that cannot import UIKit, so no file can hold either with these.
# They are beside `viewModelStore`, the only way to a controller's store. Clients/ControllerContext.swift relies on that.
EXCEPTIONS = {
    ("UIKit.UIViewController", "ReMVVMStore.ViewModelContext"),
    ("UIKit.UIViewController", "ReMVVMStore.ReMVVMDriven"),
}


def run(*command, input=None):
    return subprocess.run(command, input=input, stdout=subprocess.PIPE, text=True, check=True).stdout


def without_generics(name):
    name, count = name.replace("->", "to"), 1
    while count:
        name, count = re.subn(r"<[^<>]*>", "", name)
    return name.strip()


def record_count(archive):
    """The number of entries, of four bytes each, in the table that the runtime searches."""
    return sum(map(int, re.findall(r"^swift5_protocol_conformances +(\d+)", run("size", "-A", archive), re.M))) // 4


def read(archive):
    """Returns each source file's types and protocols, and the conformances as (file, type, protocol)."""
    symbols = run("nm", "--defined-only", "--print-file-name", archive)
    descriptors = "\n".join(re.findall(r"[^:\n]+\.o:\w+ \w \$s\S+M[cnp]$", symbols, re.M))
    defined, conformances = collections.defaultdict(set), []
    for line in run("swift", "demangle", "--compact", "--no-sugar", input=descriptors).splitlines():
        file, kind, name = re.fullmatch(r"(.+?)\.o:\w+ \w (.+?) descriptor for (.+)", line).groups()
        name = without_generics(name)
        if kind == "protocol conformance":
            conformances.append((file, *re.fullmatch(r"(.+) : (.+) in \w+", name).groups()))
        else:
            defined[file].add(name)
    if len(conformances) != record_count(archive):
        sys.exit(f"{archive} has {record_count(archive)} conformance records, but {len(conformances)} were understood.")
    return defined, conformances


homes, misplaced, total = {}, [], 0
for archive in sys.argv[1:]:
    module = pathlib.Path(archive).stem.removeprefix("lib")
    defined, conformances = read(archive)
    homes |= {name: f"{module}/{file}" for file, names in defined.items() for name in names}
    misplaced += [(f"{module}/{file}", *pair) for file, *pair in conformances if defined[file].isdisjoint(pair)]
    total += len(conformances)

offenders = [(file, type, protocol) for file, type, protocol in misplaced if (type, protocol) not in EXCEPTIONS]
for file, type, protocol in sorted(offenders):
    home = homes.get(type) or homes.get(protocol) or "the file of the type or of the protocol"
    print(f"{file}: a static linker can drop `{type}: {protocol}`. Declare it in {home}.")
print(f"{len(offenders)} of {total} conformances can be dropped.")
sys.exit(not total or bool(offenders))

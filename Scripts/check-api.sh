#!/bin/bash
# usage: Scripts/check-api.sh COMMIT
# Fails if the public API has lost or changed anything since COMMIT. A declaration may move to another module.
# It compares symbol graphs, because SwiftPM's own check takes `package` for `public` and cannot see the adapters here.
set -euo pipefail
cd "$(dirname "$0")/.."
if ! git cat-file -e "$1^{commit}"; then
  echo "The API check compares with commit $1, which is not in this checkout." >&2
  echo "In a shallow clone, run 'git fetch --unshallow'. A source archive has no history, so use a clone." >&2
  exit 1
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir "$scratch/ReMVVM"
git archive "$1" | tar -x -C "$scratch/ReMVVM"
# Only declarations are compared, and this option skips function bodies and code generation.
Scripts/extract-symbols.sh "$scratch/ReMVVM" "$scratch/old" --experimental-prepare-for-indexing --quiet >&2
# With the flags of `make test-adapters`, SwiftPM reuses that build.
Scripts/extract-symbols.sh . "$scratch/new" -Xswiftc -warnings-as-errors >&2
python3 Scripts/compare-symbols.py "$scratch/old" "$scratch/new"

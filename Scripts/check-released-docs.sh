#!/bin/bash
# usage: Scripts/check-released-docs.sh COMMIT
# Compiles the Swift in COMMIT's README and manual against today's library.
# A page must fail if, and only if, an upgrade step in CHANGELOG.md names it: <!-- breaks: README.md docs/store.md -->
set -euo pipefail
cd "$(dirname "$0")/.."
release=${1:?usage: Scripts/check-released-docs.sh COMMIT}
if ! git cat-file -e "$release^{commit}" 2>/dev/null; then
  echo "The released manual is read from commit $release, which git cannot find in this checkout." >&2
  echo "In a shallow clone, run 'git fetch --unshallow'. A source archive has no history, so use a clone." >&2
  exit 1
fi
source Scripts/doc-examples.sh
out=.build/released-examples
rm -rf $out && mkdir -p $out

# Prints the pages that the upgrade steps name, one to a line. A marker may be wrapped.
list_excused_pages() {
  [ -f CHANGELOG.md ] || return 0
  tr -s '[:space:]' ' ' <CHANGELOG.md | { grep -oP '<!-- ?breaks:\K.*?(?=-->)' || true; } | tr ' ' '\n' | sed '/^$/d'
}

# usage: still_compiles PAGE FILE
still_compiles() {
  local file=$2 modes=(6) mode
  [ -s "$file" ] || return 0
  if is_for_newcomers "$1"; then modes=("${language_modes[@]}"); fi
  for mode in "${modes[@]}"; do
    compile_examples "$file" "$mode" -suppress-warnings || return 1
  done
}

status=0
complain() {
  echo "error: $*" >&2
  status=1
}

pages=$(git ls-tree --name-only "$release" README.md docs/ | grep '\.md$')
excused=$(list_excused_pages | sort -u)

for page in $pages; do
  echo "$page"
  file=$out/$(basename "$page" .md).swift
  git show "$release:$page" | extract_examples "$release:$page" >"$file"
  if still_compiles "$page" "$file" 2>$out/errors; then
    if grep -qxF "$page" <<<"$excused"; then
      complain "CHANGELOG.md says that $page breaks, but it compiles. Take it out of its marker."
    fi
  elif grep -qxF "$page" <<<"$excused"; then
    echo "  no longer compiles, and CHANGELOG.md gives its upgrade step"
  else
    cat $out/errors >&2
    complain "$page of $release no longer compiles. Mend the library, or give the upgrade step in CHANGELOG.md" \
      "with <!-- breaks: $page -->"
  fi
done

while read -r page; do
  if [ -n "$page" ] && ! grep -qxF -- "$page" <<<"$pages"; then
    complain "CHANGELOG.md says that $page breaks, but the manual of $release has no such page."
  fi
done <<<"$excused"
exit $status

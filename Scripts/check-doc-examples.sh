#!/bin/bash
# Compiles the Swift in the README and the manual, and checks their links, and that the guarantees name real tests.
# The pages that a newcomer copies from are also run, in each language mode that apps use.
# The examples in doc comments are type-checked by check-comment-examples.py.
set -euo pipefail
cd "$(dirname "$0")/.."
Scripts/check-links.py
source Scripts/doc-examples.sh
out=.build/doc-examples
rm -rf $out && mkdir -p $out

# usage: run_in_each_mode FILE
# A page with a `@main` must print what its comments say. Any other runs its tests.
run_in_each_mode() {
  local file=$1 objects mode
  # The names come from the sources, because SwiftPM leaves the object of a renamed file behind.
  mapfile -t objects < <(
    for folder in Sources/ReMVVM{,Signals,Lists,Store,Persistence,SQLite,Sync,Support,Testing,SwiftUI} \
      IntegrationTests/StandIns/Sources/{Network,UIKit,SwiftUI}; do
      find "$folder" -name '*.swift' -printf "$stand_ins/${folder##*/}.build/%f.o\n"
    done
  )
  grep -q '^@main' "$file" ||
    echo '@main enum Tests { static func main() async { await Testing.__swiftPMEntryPoint() as Never } }' >>"$file"
  for mode in "${language_modes[@]}"; do
    swiftc "${example_flags[@]}" "${with_stand_ins[@]}" -swift-version $mode -warnings-as-errors \
      -o $out/example "$file" "${objects[@]}"
    if grep -q '@Test' "$file"; then
      $out/example >$out/log 2>&1 || { cat $out/log >&2; exit 1; }
    else
      diff <(sed -n 's|.*// Prints "\(.*\)"$|\1|p' "$file") <($out/example)
    fi
  done
}

for page in README.md docs/*.md; do
  file=$out/$(basename "$page" .md).swift
  extract_examples "$PWD/$page" <"$page" >"$file"
  [ -s "$file" ] || continue
  echo "$page"
  if ! is_for_newcomers "$page"; then
    compile_examples "$file" 6 -warnings-as-errors
  elif grep -qE '^@main|@Test' "$file"; then
    run_in_each_mode "$file"
  else
    for mode in "${language_modes[@]}"; do compile_examples "$file" "$mode" -warnings-as-errors; done
  fi
done

Scripts/check-comment-examples.py -I Sources/ReMVVMCSQLite "${with_stand_ins[@]}"

for test in $(grep '^|' docs/guarantees.md | cut -d'|' -f3 | grep -oE '`\w+`' | tr -d '`'); do
  grep -rq "func $test(" Tests || { echo "docs/guarantees.md names $test, which is not a test." >&2; exit 1; }
done

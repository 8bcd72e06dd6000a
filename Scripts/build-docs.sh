#!/bin/bash
# Builds one DocC reference for all the products, in .build/ReMVVM.doccarchive. Any warning fails it.
# Apps see the modules as one, so their symbols are gathered under one name; links then resolve across them.
# It also checks the catalog against the umbrella module alone.
set -euo pipefail
cd "$(dirname "$0")/.."
out=.build/reference
rm -rf $out && mkdir -p $out/symbols
Scripts/extract-symbols.sh $out/extracted

for graph in $out/extracted/*.symbols.json; do
  name=$(basename "$graph")
  # DocC has no page on which to put an extension of another library's type.
  [[ $name == *@* && $name != *@ReMVVM* ]] && continue
  sed -E 's/"module":\{"name":"ReMVVM[A-Za-z]*"/"module":{"name":"ReMVVM"/' "$graph" >"$out/symbols/${name//@/+}"
done

catalog=Sources/ReMVVM/ReMVVM.docc
for page in docs/*.md; do
  name=${page##*/}
  [[ $name == architecture.md ]] || { [ -e "$catalog/Manual/$name.md" ] && grep -q "<doc:$name>" $catalog/ReMVVM.md; } ||
    { echo "$page needs a link in $catalog/Manual, and a line in $catalog/ReMVVM.md." >&2; exit 1; }
done

docc convert $catalog --additional-symbol-graph-dir $out/symbols \
  --output-path .build/ReMVVM.doccarchive --warnings-as-errors

# Xcode takes the umbrella's symbols from the compiler, which includes those that it re-exports.
mkdir -p $out/umbrella
swiftc -emit-module -module-name ReMVVM -o $out/ReMVVM.swiftmodule Sources/ReMVVM/Exports.swift \
  -I "$(swift build --package-path IntegrationTests/StandIns --show-bin-path)/Modules" \
  -emit-symbol-graph -emit-symbol-graph-dir $out/umbrella
docc convert $catalog --additional-symbol-graph-dir $out/umbrella --output-path $out/umbrella.doccarchive \
  --warnings-as-errors

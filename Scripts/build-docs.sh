#!/bin/bash
# Builds one DocC reference for all the products, in .build/ReMVVM.doccarchive. Any warning fails it.
# Apps see the modules as one, so their symbols are gathered under one name; links then resolve across them.
set -euo pipefail
cd "$(dirname "$0")/.."
out=.build/reference
rm -rf $out && mkdir -p $out/symbols
# With the flags of `make test-adapters`, SwiftPM reuses that build.
Scripts/extract-symbols.sh . $out/extracted -Xswiftc -warnings-as-errors

for graph in $out/extracted/*.symbols.json; do
  name=$(basename "$graph")
  # DocC has no page on which to put an extension of another library's type.
  [[ $name == *@* && $name != *@ReMVVM* ]] && continue
  sed -E 's/"module":\{"name":"ReMVVM[A-Za-z]*"/"module":{"name":"ReMVVM"/' "$graph" >"$out/symbols/${name//@/+}"
done

docc convert Sources/ReMVVM/ReMVVM.docc --additional-symbol-graph-dir $out/symbols \
  --output-path .build/ReMVVM.doccarchive --warnings-as-errors

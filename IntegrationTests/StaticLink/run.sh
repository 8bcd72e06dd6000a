#!/bin/bash
# Checks that the library works when it is linked from plain static archives, with one object file for each source file.
# A linker takes from an archive only the objects that define a symbol it needs. Swift finds some protocol conformances
# at run time, with no symbol, so an object that holds one can be dropped, and the app then crashes or a cast fails.
set -euo pipefail
cd "$(dirname "$0")/../.."
here=IntegrationTests/StaticLink out=.build/static-link
rm -rf $out && mkdir -p $out

# The stand-ins' package has every module, and is the only one in which the adapters are not empty.
build=(swift build -c release -Xswiftc -warnings-as-errors --package-path IntegrationTests/StandIns)
"${build[@]}"
bin=$("${build[@]}" --show-bin-path)

for folder in Sources/ReMVVM* IntegrationTests/StandIns/Sources/{UIKit,SwiftUI,Network}; do
  [ -f "$folder/module.modulemap" ] && continue
  module=${folder##*/}
  # The names come from the sources, because SwiftPM leaves the object of a renamed file behind.
  find "$folder" -name '*.swift' -printf "$bin/$module.build/%f.o\0" | xargs -0 ar rcs "$out/lib$module.a"
done

status=0
python3 $here/check-conformances.py $out/libReMVVM*.a || status=1

# A group lets the archives come in any order. It does not make the linker keep more of them.
archives=$(printf '%s,' $out/*.a)
for client in "$here"/Clients/*.swift IntegrationTests/Clients/Sources/*; do
  name=$(basename "$client" .swift)
  find "$client" -name '*.swift' -print0 | xargs -0 swiftc -O -wmo -swift-version 6 -parse-as-library \
    -warnings-as-errors -module-name "$name" -I "$bin/Modules" -I Sources/ReMVVMCSQLite -o "$out/$name" \
    -Xclang-linker "-Wl,--start-group,$archives--end-group" -lsqlite3
  echo "$name, from static archives"
  SWIFT_BACKTRACE=enable=no "$out/$name" || status=1
done
exit $status

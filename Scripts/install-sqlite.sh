#!/bin/bash
# Installs SQLite's header on Debian or Ubuntu if it is missing. Every Apple SDK has it.
set -euo pipefail
[ "$(uname)" = Linux ] || exit 0
echo '#include <sqlite3.h>' | clang -fsyntax-only -x c - 2>/dev/null && exit 0
if ! command -v apt-get >/dev/null; then
  echo "The tests need sqlite3.h. Install your system's SQLite development package." >&2
  exit 1
fi
echo "Installing libsqlite3-dev, which the tests need."
sudo=$([ "$(id -u)" = 0 ] || echo sudo)
$sudo apt-get update -qq
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends libsqlite3-dev

#!/bin/bash
# usage: private-display.sh COMMAND...
# Runs a command on a display and a session bus of its own.
set -euo pipefail

# Nothing of the desktop that this runs on may be seen or touched.
XDG_RUNTIME_DIR="$(mktemp -d)"
trap 'rm -rf "$XDG_RUNTIME_DIR"' EXIT
unset WAYLAND_DISPLAY AT_SPI_BUS_ADDRESS NO_AT_BRIDGE
export XDG_RUNTIME_DIR GDK_BACKEND=x11 GSK_RENDERER=cairo GSETTINGS_BACKEND=memory GIO_USE_VFS=local
export ADW_DISABLE_PORTAL=1 LC_ALL=C.UTF-8

xvfb-run --auto-servernum --server-args="-screen 0 1280x900x24 -noreset" dbus-run-session -- "$@"

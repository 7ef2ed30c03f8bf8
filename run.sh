#!/usr/bin/env bash
# Installs what is missing, builds Tilescope and starts it. Arguments go to the program.
set -euo pipefail
root=$(dirname "$(readlink -f "$0")")

"$root/scripts/build" tilescope
exec "$root/build/bin/tilescope" "$@"

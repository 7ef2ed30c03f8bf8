#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests. Arguments go to ctest.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")"

scripts/build
ctest --preset release --parallel "$(nproc)" "$@"

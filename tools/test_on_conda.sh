#!/usr/bin/env bash
# Grades the demo's class, confined, on the newest Python that conda-forge has.
set -euo pipefail
cd "$(dirname "$0")/.."

command -v micromamba >/dev/null || { echo "This needs micromamba." >&2; exit 1; }
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT

micromamba create -qy -p "$home/env" -c conda-forge python uv
python="$home/env/bin/python"
"$python" --version
"$home/env/bin/uv" pip install -q --python "$python" -e ".[test]"

"$python" -P -m bayes_course demo "$home/demo" | tee "$home/told"
grep -q "22 graded" "$home/told"
if grep -q -- --unconfined "$home/told"; then
  echo "The demo could not confine its students' code." >&2
  exit 1
fi
"$python" -m pytest -q -p no:cacheprovider tests/grading/test_notebooks_stand_alone.py

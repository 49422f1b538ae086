#!/usr/bin/env bash
# Gradescope runs this once, to build the image.
set -euo pipefail
if ! command -v apt-get >/dev/null; then
    echo "This autograder needs apt. Choose Ubuntu as its base image, and upload it again." >&2
    exit 1
fi
cd "$(dirname "$0")"
export DEBIAN_FRONTEND=noninteractive

# Gradescope's own scripts use python3, so a newer one goes beside it.
python=python3
python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || python=python3.11
apt-get update
apt-get install -y --no-install-recommends ca-certificates libseccomp2 "$python-venv"

"$python" -m venv /opt/bayes
/opt/bayes/bin/pip install --no-cache-dir -r requirements.txt
packages=$(/opt/bayes/bin/python -c 'import site; print(site.getsitepackages()[0])')
cp -r packages/. "$packages"

# Done now, so that no submission waits for bytecode, the list of fonts or the mirror.
/opt/bayes/bin/python -m compileall -q "$packages/bayes_course" "$packages/coursekit"
/opt/bayes/bin/python -c 'import matplotlib.pyplot'
/opt/bayes/bin/python -m bayes_course.sandbox.mirror /opt/mirror

#!/usr/bin/env bash
# Runs `run.py test-windows` on a real Windows Python under Wine. Arguments go to pytest.
# All that it sets up is kept in .wine/, so that the next run is quicker.
set -euo pipefail
cd "$(dirname "$0")/.."

for program in wine x86_64-w64-mingw32-ld micromamba; do
  if ! command -v "$program" >/dev/null; then
    echo "This needs micromamba and, on Debian: apt-get install wine wine64 binutils-mingw-w64-x86-64" >&2
    exit 1
  fi
done

version=${WINDOWS_PYTHON:-3.11}
export WINEPREFIX="$PWD/.wine/$version" WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEPATH='C:\Python;C:\Python\Library\bin'
# NumPy needs Microsoft's C library, which comes with Python. The other two would ask for downloads.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml="
# Any of these would hide how Windows behaves by default.
unset PYTHONUTF8 PYTHONIOENCODING PYTHONDONTWRITEBYTECODE
disk="$WINEPREFIX/drive_c"

if [ ! -e "$WINEPREFIX/ready" ]; then
  rm -rf "$WINEPREFIX"
  mkdir -p "$WINEPREFIX"
  wine winecfg -v win10
  micromamba create -qy -p "$disk/Python" --platform win-64 -c conda-forge "python=$version" pip
  # micromamba puts pip where Linux would have it.
  cp -r "$disk/Python/lib/python$version/site-packages" "$disk/Python/Lib"
  rm -rf "$disk/Python/lib"
  # Wine 8 crashes in this module, which Python can do without.
  rm -f "$disk/Python/DLLs/_wmi.pyd"
  # It also lacks the library where Rust programs get random numbers, but has an older name for them.
  library="$disk/windows/system32/bcryptprimitives.dll"
  if [ ! -e "$library" ]; then
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$WINEPREFIX/random.def"
    x86_64-w64-mingw32-ld --shared -e 0 "$WINEPREFIX/random.def" -o "$library"
  fi
  touch "$WINEPREFIX/ready"
fi

# A home with a space, and a letter that Windows's western code page lacks.
clone="$disk/Łucja Kowal/bayes-course"
mkdir -p "$clone"
find "$clone" -mindepth 1 -maxdepth 1 ! -name .venv -exec rm -rf {} +
git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$clone"

# From drive C, a certificate's Linux path leads nowhere.
for name in PIP_CERT SSL_CERT_FILE SSL_CERT_DIR REQUESTS_CA_BUNDLE CURL_CA_BUNDLE; do
  if [ -n "${!name:-}" ]; then export "$name=Z:${!name}"; fi
done

cd "$clone"
# Python under Wine cannot use a file of Linux's as a standard stream, but can a pipe.
true | wine 'C:\Python\python.exe' run.py test-windows "$@" 2>&1 | cat

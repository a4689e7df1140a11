#!/bin/bash
# dependencies.sh GROUP...: installs the Debian packages of those groups in packages.txt that are
# missing.
set -euo pipefail

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$1" 2>/dev/null) =~ (^| )installed ]] ||
        { [[ $1 == gnuplot-nox ]] && command -v gnuplot >/dev/null; } # its flavours conflict
}

wanted=()
while read -r group packages; do
    [[ " $* " != *" $group "* ]] || read -r -a wanted <<<"${wanted[*]} $packages"
done <"$(dirname "$0")/packages.txt"

if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get. It needs its own packages for: ${wanted[*]}" >&2
    exit 0
fi

missing=()
for package in "${wanted[@]}"; do
    is_installed "$package" || missing+=("$package")
done
((${#missing[@]})) || exit 0

echo "Installing the missing Debian packages: ${missing[*]}" >&2
apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
        echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    apt=(sudo "${apt[@]}")
fi
"${apt[@]}" update || true # one unreachable source need not stop the others
"${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null

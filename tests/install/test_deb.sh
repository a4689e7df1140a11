#!/bin/bash
# The Debian package names what gclab needs, and holds a gclab that runs.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

expect_exit 0 cpack --config "$BUILD/CPackConfig.cmake" -B "$PWD"
dpkg-deb --field gclab_*.deb Depends | sed 's/, /\n/g' | cut -d' ' -f1 >depends
for package in libpapi libgc1 libhwloc libsqlite3 gnuplot; do
    expect_text depends $package
done
expect_exit 0 xargs --arg-file=depends dpkg-query --show # each is a real package's name

dpkg-deb --extract gclab_*.deb root
expect_equal "$(root/usr/bin/gclab --version)" "gclab $(dpkg-deb --field gclab_*.deb Version)"
expect_exit 0 root/usr/bin/gclab run --json -c sgen -w churn --param ops=1000
expect_json stdout '.status == "ok"'

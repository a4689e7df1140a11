#!/usr/bin/env bash
# A command that waits for another process says how far that is. The slow processes only sleep.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

gclab run -c sgen -w queue --param ops=100k --param length=100 -o small.db >/dev/null

# This gnuplot stops after its first picture, and then draws them all.
mkdir slow
cat >slow/gnuplot <<EOF
#!/bin/bash
sed '/^unset output/q' "\$2" | $(command -v gnuplot) && sleep 2.5 && exec $(command -v gnuplot) "\$@"
EOF
chmod +x slow/gnuplot

PATH=$PWD/slow:$PATH gclab plot small.db -o plots >/dev/null 2>plot.said &
waited=($!)
PATH=$PWD/slow:$PATH gclab report small.db 2>report.said &
waited+=($!)
gclab run -c sgen -w game-loop --param frames=160 >/dev/null 2>run.said
for pid in "${waited[@]}"; do wait "$pid"; done

expect_text plot.said "left] drawing plots"
expect_text report.said "left] drawing plots"
expect_text run.said "s so far] sgen on game-loop"

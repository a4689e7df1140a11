#!/usr/bin/env bash
# A command that waits for another process says how far that is. Each slow process here sleeps until
# gclab has said so, which makes the test independent of the machine's speed.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

work=(-c sgen -w queue --param ops=100k --param length=100)
gclab run "${work[@]}" -o small.db >/dev/null

mkdir slow
cat >slow/await <<'END'
#!/bin/bash
for _ in {1..150}; do grep -qF "$1" "$SAID" && break || sleep 0.2; done
END
# This gnuplot stops after its first picture, and then draws them all.
cat >slow/gnuplot <<END
#!/bin/bash
sed '/^unset output/q' "\$2" | $(command -v gnuplot) >/dev/null
$PWD/slow/await "left] drawing"
exec $(command -v gnuplot) "\$@"
END
cat >slow/sgen.builtin <<END
#!/bin/bash
[[ \$* != *queue* || \$* == *--check* ]] || $PWD/slow/await "so far]"
exec $BUILD/runners/sgen.builtin "\$@"
END
chmod +x slow/*

# slowly NAME ARGUMENT...
slowly() {
    SAID=$PWD/$1.said PATH=$PWD/slow:$PATH GCLAB_PATH=$PWD/slow gclab "$@" >/dev/null 2>"$1.said"
}
slowly plot small.db -o plots &
plot=$!
slowly report small.db &
report=$!
slowly run "${work[@]}"
wait $plot
wait $report

expect_text plot.said "left] drawing plots"
expect_text report.said "left] drawing plots"
expect_text run.said "s so far] sgen on queue"

#!/bin/bash
# shellcheck source=tests/report/results.sh
source "$(dirname "$0")/results.sh"

server='(cell("sgen"; "server"; 1000) + {latency_ms: 2})'
invent old.db "[cell(\"sgen\"; \"churn\"; 100), cell(\"boehm\"; \"churn\"; 200), $server]"

# compare STATUS TEXT CELLS [FLAG]...
compare() {
    rm -f new.db
    invent new.db "[$3]"
    expect_exit "$1" gclab compare old.db new.db "${@:4}"
    cat stdout stderr >said
    expect_text said "$2"
}
compare 0 "no clear difference" 'cell("sgen"; "churn"; 101)'
compare 1 "REGRESSION" 'cell("sgen"; "churn"; 120)'
compare 0 "within the limit" 'cell("sgen"; "churn"; 120)' --fail-above 25%
compare 0 "better" 'cell("sgen"; "churn"; 50)'
compare 1 "REGRESSION" 'cell("sgen"; "churn"; 100) + {rss_mib: 64}' --metric peak-rss
compare 1 "REGRESSION" "$server + {latency_ms: 4}"
compare 0 "no clear difference" "$server + {latency_ms: 1, wall_ms: around(2000)}"
compare 1 "NEW FAILURE: out-of-memory" '{collector: "sgen", workload: "churn", wall_ms: [90, null]}'
expect_exit 0 gclab compare new.db new.db
expect_text stdout "fails as before"
compare 0 "at least two runs" '{collector: "sgen", workload: "churn", wall_ms: [500]}'
compare 2 "no cell in common" 'cell("sgen"; "queue"; 100)'
compare 2 "--fail-above" 'cell("sgen"; "churn"; 100)' --fail-above much

# A figure that was 0 has no ratio, and must still be able to fail.
compare 0 "better" 'cell("sgen"; "churn"; 100) + {collections: 0}' --metric pause-total
expect_exit 1 gclab compare new.db old.db --metric pause-total

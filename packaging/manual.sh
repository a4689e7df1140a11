#!/bin/bash
# manual.sh GCLAB OUTPUT.gz: writes the man page, with commands and flags from gclab's own help.
set -euo pipefail
gclab=$1

# Turns `gclab COMMAND --help` into a subsection. Its paragraphs are usage, summary and flags.
describe() {
    echo ".SS $1"
    "$gclab" "$1" --help | sed -E '
        /^$|^Usage:|Options:$|^  -h, --help/d
        s/ \[OPTION…\]//; s/\\/\\e/g; s/-/\\-/g
        s/^  (gclab .*)/\\fB\1\\fR\n.PP/
        s/^  (\\-([^ ]| [^ ])*) +(.*)/.TP\n\\fB\1\\fR\n\\\&\3/'
}

page() {
    cat <<END
.TH GCLAB 1 "" "$("$gclab" --version)"
.nh
.ad l
END
    cat <<'END'
.SH NAME
gclab \- benchmark, compare and tune garbage collectors
.SH SYNOPSIS
.B gclab
.IR COMMAND " [" ARGUMENTS ]
.br
.BR gclab " " \-\-help " | " \-\-version
.SH DESCRIPTION
gclab runs workloads on interchangeable collectors, each run in a fresh process, and measures
pauses, promotion, survival and cache misses.
Results go to standard output; progress and messages go to standard error.
.SH COMMANDS
END
    "$gclab" --help | awk '/^  [a-z]/ { print $1 }' | while read -r command; do
        describe "$command"
    done
    cat <<'END'
.SH EXIT STATUS
.IP 0
Done.
.IP 1
A run failed, a comparison found a regression, or the work could not be finished.
.IP 2
The command or its input is wrong. Nothing ran and nothing was written.
.SH ENVIRONMENT
.IP GCLAB_PATH
Folders, separated by colons, that hold the runners of your own collectors and workloads.
.IP GCLAB_PYTHON
The Python for \-\-engine matplotlib.
.IP GCLAB_SHARE_CORES
With 1, gclab does not wait for cores that another gclab is using. This spoils times.
.IP DOTNET_ROOT
The folder of dotnet, if it is not on PATH.
.SH FILES
These lie under the prefix that gclab is installed in, such as /usr.
.IP share/doc/gclab
The full manual.
.IP share/gclab/results
Example matrices.
.IP share/gclab/workloads/profiles
Example profiles.
.IP share/gclab/examples
A collector and a workload to copy, and a Slurm job array.
.SH EXAMPLES
.EX
gclab run \-c sgen \-w churn \-\-set nursery\-size=16m
gclab matrix /usr/share/gclab/results/quickstart.yaml \-o results.db
gclab report results.db
gclab tune \-c sgen \-w churn
.EE
END
}

page | gzip -9n >"$2"

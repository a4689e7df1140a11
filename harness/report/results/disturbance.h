/* What a reader is told when other work may have lengthened the times of some runs. */
#pragma once

#include "report/results/entry.h"

#define SHARED_CORES_NOTICE                                                                        \
    "These runs had " SHARED_CORES ", so other work may have disturbed their times."

/* Of the runs whose own times are shown. Start with all 0. */
struct stolen_tally {
    double shares;
    unsigned runs;
};

void stolen_tally_add(struct stolen_tally *tally, const struct entry *entry);
/* An interned sentence, or NULL if the host took little. */
const char *stolen_notice(struct stolen_tally tally);

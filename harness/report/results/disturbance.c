/* Runs on shared cores have a notice already, and predictions do not depend on a run's time. */
#include "report/results/disturbance.h"

#include "base/system/steal.h"

#include <math.h>

void stolen_tally_add(struct stolen_tally *tally, const struct entry *entry) {
    if (entry->cores == CORES_SHARED || entry->predicts)
        return;
    for (unsigned i = 0; i < entry->samples->len; i++) {
        double share = sample_value(entry, sample_at(entry, i), "stolen_share");
        if (!isnan(share))
            *tally = (struct stolen_tally){tally->shares + share, tally->runs + 1};
    }
}

const char *stolen_notice(struct stolen_tally tally) {
    if (!tally.runs || tally.shares / tally.runs < NOTABLE_STOLEN_SHARE)
        return NULL;
    g_autofree char *notice = g_strdup_printf(
        "This virtual machine's host took %.0f%% of the processors' time, so wall times and pauses "
        "are longer than on a quiet machine.",
        100 * tally.shares / tally.runs);
    return g_intern_string(notice);
}

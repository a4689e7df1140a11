/* Progress on standard error: one line that is rewritten on a terminal, else a line per run. */
#pragma once

#include "data/cell/cell.h"

struct progress;

struct progress *progress_new(void);
void progress_free(struct progress *progress);
typedef struct progress Progress;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)

/* Announces more runs of a cell. The total and the time left cover the runs announced. */
void progress_expect(struct progress *progress, const struct cell *cell, unsigned runs);
/* So many of those are in the store already, and will take no time. */
void progress_expect_stored(struct progress *progress, const struct cell *cell, unsigned runs);
/* For a search: it needs about so many more runs, which are as slow as its slowest so far. */
void progress_foresee(struct progress *progress, unsigned runs);
void progress_begin_run(struct progress *progress, const struct cell *cell);
void progress_count_run(struct progress *progress, const struct cell *cell, const json_t *record);
/* Counts it, and says why if it is new and failed. */
void progress_end_run(struct progress *progress, const struct cell *cell, const json_t *record,
                      bool is_new);

/* run_perform for a run that stands alone. A long one says how long it has taken, or how much of
 * its window is left. */
struct run *progress_perform(const struct cell *cell, uint64_t seed, GError **error);

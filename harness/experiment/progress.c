/* Estimates the time left from each cell's own runs. */
#include "experiment/progress.h"

#include "backends/backends.h"
#include "base/system/process.h"
#include "base/system/waiting.h"
#include "data/record/run.h"

#include <stdio.h>
#include <unistd.h>

struct tally {
    unsigned expected, done, stored_ahead;
    double seconds;
};

struct progress {
    GHashTable *tallies; /* by cell id */
    struct tally all;
    unsigned foreseen; /* runs that a search has left; else 0 */
    double slowest_seconds;
    bool on_terminal;
};

struct progress *progress_new(void) {
    struct progress *progress = g_new0(struct progress, 1);
    progress->tallies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    progress->on_terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return progress;
}

static void clear_line(const struct progress *progress) {
    if (progress->on_terminal)
        fputs("\r\033[K", stderr);
}

void progress_free(struct progress *progress) {
    if (!progress)
        return;
    clear_line(progress);
    g_hash_table_unref(progress->tallies);
    g_free(progress);
}

static struct tally *tally_of(struct progress *progress, const struct cell *cell) {
    if (!g_hash_table_contains(progress->tallies, cell->id))
        g_hash_table_insert(progress->tallies, g_strdup(cell->id), g_new0(struct tally, 1));
    return g_hash_table_lookup(progress->tallies, cell->id);
}

void progress_expect(struct progress *progress, const struct cell *cell, unsigned runs) {
    tally_of(progress, cell)->expected += runs;
    progress->all.expected += runs;
}

void progress_expect_stored(struct progress *progress, const struct cell *cell, unsigned runs) {
    tally_of(progress, cell)->stored_ahead += runs;
}

void progress_foresee(struct progress *progress, unsigned runs) {
    progress->foreseen = runs;
}

/* A cell that has not run yet is taken to be like the others. */
static double seconds_left(const struct progress *progress) {
    GHashTableIter iterator;
    double seconds = 0;
    g_hash_table_iter_init(&iterator, progress->tallies);
    for (void *value; g_hash_table_iter_next(&iterator, NULL, &value);) {
        const struct tally *tally = value, *like = tally->done ? tally : &progress->all;
        double to_run = (double)tally->expected - tally->done - tally->stored_ahead;
        seconds += MAX(to_run, 0) * like->seconds / like->done;
    }
    return seconds;
}

static char *position_text(const struct progress *progress) {
    const struct tally *all = &progress->all;
    if (progress->foreseen && all->done) {
        g_autofree char *left = time_left_text(progress->foreseen * progress->slowest_seconds);
        return g_strdup_printf("[%u/about %u, %s]", all->done + 1, all->done + progress->foreseen,
                               left);
    }
    if (all->expected <= all->done)
        return g_strdup_printf("[%u]", all->done + 1);
    if (!all->done)
        return g_strdup_printf("[1/%u]", all->expected);
    g_autofree char *left = time_left_text(seconds_left(progress));
    return g_strdup_printf("[%u/%u, %s]", all->done + 1, all->expected, left);
}

void progress_begin_run(struct progress *progress, const struct cell *cell) {
    g_autofree char *position = position_text(progress), *title = cell_title(cell);
    clear_line(progress);
    /* On a terminal, wrapping is off for this line, so that one carriage return erases it. */
    fprintf(stderr, progress->on_terminal ? "\033[?7l%s %s\033[?7h" : "%s %s\n", position, title);
}

void progress_count_run(struct progress *progress, const struct cell *cell, const json_t *record) {
    struct tally *tallies[] = {tally_of(progress, cell), &progress->all};
    double seconds = json_number_value(json_object_get(record, "elapsed_ns")) / SECOND;
    progress->slowest_seconds = MAX(progress->slowest_seconds, seconds);
    for (size_t i = 0; i < G_N_ELEMENTS(tallies); i++) {
        tallies[i]->done++;
        tallies[i]->seconds += seconds;
    }
}

void progress_end_run(struct progress *progress, const struct cell *cell, const json_t *record,
                      bool is_new) {
    progress_count_run(progress, cell, record);
    if (!is_new) {
        struct tally *tally = tally_of(progress, cell);
        tally->stored_ahead -= tally->stored_ahead > 0;
        return;
    }
    clear_line(progress);
    if (!record_is_ok(record)) {
        g_autofree char *title = cell_title(cell);
        fprintf(stderr, "%s: %s: %s\n", title, record_text(record, "status"),
                record_text(record, "cause"));
    }
}

struct lone_run {
    struct waiting waiting;
    uint64_t window_us; /* with its warm-up; 0 if the run lasts until its work is done */
};

static void look_at_clock(void *data) {
    struct lone_run *run = data;
    waiting_update(&run->waiting, g_get_monotonic_time() - run->waiting.began_us, run->window_us);
}

struct run *progress_perform(const struct cell *cell, uint64_t seed, GError **error) {
    g_autofree char *title = cell_title(cell);
    const struct program *program = &cell->program;
    uint64_t window_ns = program->duration_ns ? program->warmup_ns + program->duration_ns : 0;
    struct lone_run lone = {waiting_begin(title), window_ns / 1000};
    process_look_while_waiting(look_at_clock, &lone);
    struct run *run = run_perform(cell, seed, error);
    process_look_while_waiting(NULL, NULL);
    return run;
}

/* Performs each run of the suite, and judges its status and checksum. */
#include "experiment/check/trial.h"

#include "backends/backends.h"
#include "data/record/run.h"

#include <inttypes.h>
#include <stdio.h>

static void print_settings(const char *flag, const struct gc_option *rows,
                           const struct settings *settings) {
    for (unsigned i = 0; rows[i].name; i++) {
        if (!settings->given[i])
            continue;
        g_autofree char *text = option_text(&rows[i], settings->values[i]);
        printf(" %s %s=%s", flag, rows[i].name, text);
    }
}

static void print_command(const struct cell *cell, uint64_t seed) {
    printf("  gclab run -c %s -w %s", cell->collector->name, cell->workload->name);
    print_settings("--set", cell->collector->options, &cell->options);
    print_settings("--param", cell->workload->params, &cell->params);
    printf(" --seed %" PRIu64 " --threads %u", seed, cell->threads);
    if (cell->heap_limit)
        printf(" --heap-limit %" PRIu64, cell->heap_limit);
    if (cell->stress)
        printf(" --stress %u", cell->stress);
    puts(cell->verify ? " --verify" : "");
    fflush(stdout);
}

static bool exceeds(uint64_t part, uint64_t whole) {
    return part != GC_UNKNOWN && part > whole;
}

/* What cannot be true of a collector's reports, or NULL. */
static const char *fault_in_events(const struct cell *cell, const struct run *run) {
    if (cell->stress && cell->collector->generations && run->collections->len == 0)
        return "it did not collect under stress";
    for (unsigned i = 0; i < run->collections->len; i++) {
        const struct gc_collection *event = run_collection(run, i);
        if (cell->heap_limit && exceeds(event->committed_bytes, cell->heap_limit))
            return "a collection left the heap over its limit";
        if (exceeds(event->largest_free_bytes, event->free_bytes))
            return "the largest free block is larger than all free memory";
        if (exceeds(event->used_after_bytes, event->committed_bytes))
            return "more bytes are in use than are committed";
    }
    return NULL;
}

static void count_collections(const struct cell *cell, const struct run *run, struct tally *tally) {
    tally->collections += run->collections->len;
    tally->verified += cell->verify ? run->collections->len : 0;
    for (unsigned i = 0; i < run->collections->len; i++)
        if (run_collection(run, i)->flags & GC_CONCURRENT)
            tally->concurrent++;
}

bool trial_perform(struct cell *cell, uint64_t seed, bool verbose, struct tally *tally,
                   GError **error) {
    g_autoptr(GError) refusal = NULL;
    if (!cell_prepare(cell, &refusal)) {
        if (!g_error_matches(refusal, GCLAB_ERROR, ERROR_INPUT)) {
            g_propagate_error(error, g_steal_pointer(&refusal));
            return false;
        }
        tally->refused++;
        if (verbose) {
            printf("refused: %s\n", refusal->message);
            print_command(cell, seed);
        }
        return true;
    }
    cell->cores = CORES_UNPINNED; /* nothing is timed, and races want a free scheduler */
    g_autoptr(Run) run = run_perform(cell, seed, error);
    if (!run)
        return false;
    const char *fault = run->status == RUN_OK ? fault_in_events(cell, run) : run->cause;
    bool passed = run->status == RUN_OK && !fault;
    if (passed) {
        tally->passed++;
        count_collections(cell, run, tally);
        if (verbose)
            printf("ok: %u collections in %.0f ms\n", run->collections->len,
                   json_number_value(json_object_get(run->record, "elapsed_ns")) / MILLISECOND);
    } else {
        tally->failed++;
        printf("FAILED, %s: %s\n",
               run_status_names[run->status == RUN_OK ? RUN_WRONG_RESULT : run->status], fault);
    }
    if (verbose || !passed)
        print_command(cell, seed);
    return true;
}

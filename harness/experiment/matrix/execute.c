/* Carries out a matrix. */
#include "base/values/digest.h"
#include "data/catalog/judging.h"
#include "experiment/heap_multiple.h"
#include "experiment/matrix/matrix.h"
#include "experiment/repeats.h"
#include "experiment/rounds.h"

#include <math.h>
#include <stdio.h>

struct execution {
    struct matrix *matrix;
    struct store *store;
    GPtrArray *native, *simulated; /* the matrix's cells */
    struct progress *progress;
    unsigned new_runs, old_runs;
    unsigned rounds_done;
    double spent_ns;
    double (*pilot)[PILOT_ROUNDS]; /* by native cell, while there is a pilot */
};

/* What a heap multiple comes to is known only now. A heap that the collector refuses, or a workload
 * without a minimum heap, fails that cell alone. */
static bool resolve_heap(const struct execution *execution, struct cell *cell, GError **error) {
    g_autoptr(json_t) build = json_incref(cell->build);
    if (heap_multiple_resolve(execution->store, cell, execution->matrix->seed, error))
        return true;
    if (g_error_matches(*error, GCLAB_ERROR, ERROR_INTERRUPTED))
        return false;
    g_autoptr(GError) cause = g_steal_pointer(error);
    json_decref(cell->build);
    cell->build = g_steal_pointer(&build);
    cell->doom = g_strdup(cause->message);
    cell->doom_status = cell->heap_limit ? RUN_OUT_OF_MEMORY : RUN_CRASHED;
    cell_rename(cell);
    return true;
}

/* Two labels for one configuration are measured separately, as in an A/A test. */
static bool resolve_cells(struct execution *execution, GError **error) {
    const struct matrix *matrix = execution->matrix;
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < matrix->cells->len; i++) {
        struct cell *cell = matrix->cells->pdata[i];
        if (!resolve_heap(execution, cell, error))
            return false;
        while (g_hash_table_contains(ids, cell->id)) {
            cell->twin++;
            cell_rename(cell);
        }
        g_hash_table_add(ids, cell->id);
        g_ptr_array_add(cell->counters == COUNTERS_SIM ? execution->simulated : execution->native,
                        cell);
    }
    return true;
}

static bool store_matrix(const struct matrix *matrix, struct store *store, GError **error) {
    g_autoptr(json_t) descriptions = json_array();
    g_autoptr(GHashTable) profiles = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < matrix->cells->len; i++) {
        const struct cell *cell = matrix->cells->pdata[i];
        if (cell->profile_path && g_hash_table_add(profiles, cell->profile_path) &&
            !keep_profile(store, cell, error))
            return false;
        json_t *description = cell_describe(cell);
        json_object_set_new(description, "position",
                            json_integer(g_array_index(matrix->positions, unsigned, i)));
        json_array_append_new(descriptions, description);
    }
    g_autofree char *name = g_filename_display_basename(matrix->document->path);
    g_autofree char *part = matrix->shards > 1
                                ? g_strdup_printf("%s %u/%u", name, matrix->shard, matrix->shards)
                                : g_strdup(name);
    unsigned superseded = store_superseded_runs(store);
    if (!store_add_note(store, "matrix", matrix->document->path, matrix->document->text, error) ||
        !store_set_cells(store, part, descriptions, error))
        return false;
    mention_superseded(store, superseded);
    return true;
}

static void note_record(unsigned cell_index, const json_t *record, bool is_new, void *data) {
    struct execution *execution = data;
    (*(is_new ? &execution->new_runs : &execution->old_runs))++;
    execution->spent_ns += json_number_value(json_object_get(record, "elapsed_ns"));
    if (!execution->pilot)
        return;
    execution->pilot[cell_index][execution->rounds_done] =
        metric_value(metric_default(record), record);
}

static bool expect(struct execution *execution, const GPtrArray *cells, unsigned first,
                   unsigned count, GError **error) {
    for (unsigned i = 0; i < cells->len; i++) {
        const struct cell *cell = cells->pdata[i];
        struct run_counts counts;
        if (!store_count_runs(execution->store, cell->id, execution->matrix->seed, first,
                              first + count, &counts, error))
            return false;
        progress_expect(execution->progress, cell, count);
        progress_expect_stored(execution->progress, cell, counts.stored);
    }
    return true;
}

static bool run_rounds(struct execution *execution, const GPtrArray *cells, unsigned first,
                       unsigned count, GError **error) {
    struct rounds rounds = {.cells = cells,
                            .first = first,
                            .count = count,
                            .seed = execution->matrix->seed,
                            .outlives_refusals = true,
                            .progress = execution->progress,
                            .on_record = note_record,
                            .data = execution};
    return rounds_run(execution->store, &rounds, error);
}

static double affordable_rounds(const struct execution *execution) {
    return floor((double)execution->matrix->budget_ns * execution->rounds_done /
                 execution->spent_ns);
}

/* The choice depends only on stored runs, so a resumed matrix makes the same one. */
static bool run_pilot(struct execution *execution, GError **error) {
    struct matrix *matrix = execution->matrix;
    g_autofree void *samples = g_malloc0_n(execution->native->len, sizeof *execution->pilot);
    execution->pilot = samples;
    do {
        if (!expect(execution, execution->native, execution->rounds_done, 1, error) ||
            !run_rounds(execution, execution->native, execution->rounds_done, 1, error))
            return false;
    } while (++execution->rounds_done < PILOT_ROUNDS &&
             affordable_rounds(execution) > execution->rounds_done);
    unsigned done = execution->rounds_done, needed = PILOT_ROUNDS;
    for (unsigned i = 0; i < execution->native->len; i++)
        needed = MAX(needed, repeats_needed(execution->pilot[i], done, matrix->precision));
    execution->pilot = NULL;
    matrix->repeats = MAX(done, MIN(MIN(needed, MAX_AUTO_ROUNDS), affordable_rounds(execution)));
    if (matrix->repeats < needed)
        fprintf(stderr, "repeats: %u, %s; a precision of %g%% would take %s%u\n", matrix->repeats,
                matrix->repeats == MAX_AUTO_ROUNDS ? "the most that `auto` makes"
                                                   : "all that the budget allows",
                matrix->precision * 100, done < PILOT_ROUNDS ? "at least " : "", needed);
    else
        fprintf(stderr, "repeats: %u, for a precision of %g%%\n", matrix->repeats,
                matrix->precision * 100);
    return true;
}

/* From the store, since a later run can put an earlier one's checksum in doubt. */
static bool count_failures(const struct execution *execution, unsigned *failures, GError **error) {
    const struct matrix *matrix = execution->matrix;
    for (unsigned i = 0; i < matrix->cells->len; i++) {
        const struct cell *cell = matrix->cells->pdata[i];
        struct run_counts counts;
        if (!store_count_runs(execution->store, cell->id, matrix->seed, 0,
                              matrix_repeats(matrix, cell), &counts, error))
            return false;
        *failures += counts.failed;
    }
    return true;
}

static bool run_all(struct execution *execution, GError **error) {
    const struct matrix *matrix = execution->matrix;
    g_autoptr(Progress) progress = progress_new();
    execution->progress = progress;
    if (matrix->auto_repeats && execution->native->len && !run_pilot(execution, error))
        return false;
    unsigned left = matrix->repeats - execution->rounds_done;
    return expect(execution, execution->native, execution->rounds_done, left, error) &&
           expect(execution, execution->simulated, 0, 1, error) &&
           run_rounds(execution, execution->native, execution->rounds_done, left, error) &&
           run_rounds(execution, execution->simulated, 0, 1, error);
}

static bool enter_experiment(const struct document *document, struct store *store, GError **error) {
    g_autofree char *name = g_filename_display_basename(document->path);
    g_autofree char *key = digest_text(document->text);
    return store_enter(store, &(struct experiment){EXPERIMENT_MATRIX, name, key, document->path},
                       error);
}

bool matrix_run(struct matrix *matrix, struct store *store, unsigned *failures, GError **error) {
    g_autoptr(GPtrArray) native = g_ptr_array_new(), simulated = g_ptr_array_new();
    struct execution execution = {
        .matrix = matrix, .store = store, .native = native, .simulated = simulated};
    *failures = 0;
    if (!enter_experiment(matrix->document, store, error) || !resolve_cells(&execution, error) ||
        !store_matrix(matrix, store, error) || !run_all(&execution, error) ||
        !count_failures(&execution, failures, error))
        return false;
    fprintf(stderr, "%u new runs, %u already stored\n", execution.new_runs, execution.old_runs);
    return true;
}

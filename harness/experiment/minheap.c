/* The reference collector needs its live bytes and little more, so one run that counts those gives
 * its minimum. Any other collector's is found by trial, with runs that thrash near the edge. */
#include "experiment/minheap.h"

#include "backends/backends.h"
#include "base/system/machine.h"
#include "base/values/json.h"
#include "experiment/heap_edge.h"
#include "experiment/progress.h"

#include <inttypes.h>

/* Counting marks the heap twice a collection, so it is given room to collect less often. */
#define COUNTING_GROWTH "3"
#define FIRST_TRIAL (16 * MIB) /* the least heap that Mono takes */
#define PRECISION 0.01
/* Wider, since a trial takes as many collections as its room is small. */
#define COUNTED_PRECISION 0.03

struct search {
    struct cell *cell;
    uint64_t seed;
    struct progress *progress;
    struct heap_edge edge;
    uint64_t peak_live_bytes; /* 0 unless they were counted */
    bool needs_trial;
};

static struct run *perform(const struct search *search, const struct cell *cell, uint64_t seed,
                           GError **error) {
    progress_begin_run(search->progress, cell);
    struct run *run = run_perform(cell, seed, error);
    if (run)
        progress_count_run(search->progress, cell, run->record);
    return run;
}

/* Running out of time depends on the machine's load, so it counts only if the user asked for that.
 */
static bool run_with_limit(uint64_t limit, unsigned runs_left, bool *passed, void *data,
                           GError **error) {
    struct search *search = data;
    struct cell *cell = search->cell;
    cell->heap_limit = limit;
    g_autoptr(GError) refusal = NULL;
    *passed = false;
    if (!cell_prepare(cell, &refusal)) {
        if (refusal->code == ERROR_INPUT)
            return true; /* a real runtime refuses a limit that is below its nursery */
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    progress_foresee(search->progress, runs_left);
    g_autoptr(Run) run = perform(search, cell, search->seed, error);
    if (!run)
        return false;
    *passed = run->status == RUN_OK;
    return *passed || run->status == RUN_OUT_OF_MEMORY ||
           (run->status == RUN_TIMEOUT && cell->timeout_given) ||
           fail_run(error, "with a limit of %" PRIu64 " bytes: %s: %s", limit,
                    run_status_names[run->status], run->cause);
}

static bool is_reference(const struct cell *cell) {
    return g_str_equal(cell->collector->name, MINHEAP_REFERENCE);
}

static bool allows_count(const struct cell *cell) {
    for (unsigned i = 0; cell->collector->options[i].name; i++)
        if (cell->options.values[i] != cell->collector->options[i].initial)
            return false;
    return is_reference(cell) && !cell->stress && !cell->verify &&
           (cell->threads == 1 || cell->workload->separable);
}

/* The greatest answer that is close enough to a limit that fails. */
static uint64_t widest_above(uint64_t failed_bytes) {
    uint64_t widest = (uint64_t)((double)failed_bytes / (1 - COUNTED_PRECISION));
    return MAX(widest - widest % HEAP_STEP, failed_bytes - failed_bytes % HEAP_STEP + HEAP_STEP);
}

/* Threads are counted one by one and added up: whether their peaks meet is the scheduler's choice.
 */
static bool count_live_bytes(struct search *search, GError **error) {
    g_autoptr(Cell) cell = cell_copy(search->cell);
    cell->finds_live_peak = true;
    cell->threads = 1;
    if (!cell_set_option(cell, "heap-growth", COUNTING_GROWTH, error) ||
        !cell_set_option(cell, "initial-heap-size", "64k", error) || !cell_prepare(cell, error))
        return false;
    g_free(cell->label);
    cell->label = g_strdup("counting live bytes");
    for (unsigned thread = 0; thread < search->cell->threads; thread++) {
        progress_foresee(search->progress, search->cell->threads - thread);
        g_autoptr(Run) run = perform(search, cell, search->seed + thread, error);
        if (!run)
            return false;
        if (run->status != RUN_OK)
            return fail_run(error, "%s: %s", run_status_names[run->status], run->cause);
        const json_t *found = json_object_get(run->record, "workload_metrics");
        search->peak_live_bytes += json_integer_value(json_object_get(found, "peak_live_bytes"));
        uint64_t enough = json_integer_value(json_object_get(found, "enough_heap_bytes"));
        uint64_t too_little = json_integer_value(json_object_get(found, "too_little_heap_bytes"));
        search->edge.bytes += enough;
        search->edge.failed_bytes = MAX(search->edge.failed_bytes, too_little);
        search->needs_trial |= json_integer_value(json_object_get(found, "needs_trial")) != 0;
        search->edge.runs++;
    }
    search->edge.bytes = search->edge.lucky_bytes = whole_heap_steps((double)search->edge.bytes);
    search->edge.failed_bytes -= search->edge.failed_bytes % HEAP_STEP;
    return true;
}

static bool find_edge(struct search *search, GError **error) {
    const struct cell *cell = search->cell;
    bool has_count = allows_count(cell);
    if (has_count && !count_live_bytes(search, error))
        return false;
    if (has_count && !search->needs_trial)
        return true;
    uint64_t ceiling = cell->memory_limit ? cell->memory_limit : machine_memory_bytes();
    struct heap_edge counted = search->edge;
    struct edge_search trials = {run_with_limit,         search,
                                 .first = FIRST_TRIAL,   .ceiling = ceiling - ceiling % HEAP_STEP,
                                 .precision = PRECISION, .confirms = true};
    if (has_count) {
        trials.fails = counted.failed_bytes;
        trials.first = MAX(counted.bytes, widest_above(counted.failed_bytes));
        trials.precision = COUNTED_PRECISION;
        trials.confirms = cell->threads > 1;
    }
    bool found = heap_edge_find(&trials, &search->edge, error);
    search->edge.runs += counted.runs;
    return found;
}

static json_t *answer_json(const struct search *search) {
    g_autoptr(json_t) description = cell_describe(search->cell);
    const struct heap_edge *edge = &search->edge;
    json_t *json = json_object();
    const char *const copied[] = {"collector", "workload", "workload_label",
                                  "options",   "params",   "threads"};
    for (size_t i = 0; i < G_N_ELEMENTS(copied); i++)
        json_object_set(json, copied[i], json_object_get(description, copied[i]));
    json_t *live =
        search->peak_live_bytes ? json_integer((json_int_t)search->peak_live_bytes) : json_null();
    json_object_update_new(json,
                           json_pack("{s:I,s:I,s:I,s:I,s:o,s:i}", "seed", (json_int_t)search->seed,
                                     "min_heap_bytes", (json_int_t)edge->bytes, "failed_bytes",
                                     (json_int_t)edge->failed_bytes, "least_passed_bytes",
                                     (json_int_t)edge->lucky_bytes, "peak_live_bytes", live, "runs",
                                     edge->runs));
    return json;
}

static json_t *search_for(const struct cell *cell, uint64_t seed, GError **error) {
    g_autoptr(Cell) probed = cell_copy(cell);
    g_autoptr(Progress) progress = progress_new();
    struct search search = {.cell = probed, .seed = seed, .progress = progress};
    probed->heap_multiple = 0;
    cell_set_counters(probed, COUNTERS_OFF);
    if (find_edge(&search, error))
        return answer_json(&search);
    g_prefix_error(error, "no minimum heap for %s on %s: ", cell->label, cell->workload_label);
    return NULL;
}

/* The cell's id covers the work, the options and the runner's binary. */
static char *cache_path(const struct cell *cell, uint64_t seed) {
    g_autofree char *name = g_strdup_printf("%s-%" PRIu64 ".json", cell->id, seed);
    return g_build_filename(g_get_user_cache_dir(), "gclab", "minheap", name, NULL);
}

/* A cache that cannot be written costs only time. */
static void remember(const char *path, const json_t *answer) {
    g_autofree char *folder = g_path_get_dirname(path), *text = json_dumps(answer, JSON_COMPACT);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents(path, text, -1, NULL);
}

json_t *minheap_find(const struct cell *cell, uint64_t seed, GError **error) {
    bool is_kept = is_reference(cell) && !cell->timeout_given;
    g_autofree char *path = cache_path(cell, seed);
    json_t *answer = is_kept ? json_load_file(path, 0, NULL) : NULL;
    if (answer) {
        json_object_set_new(answer, "workload_label", json_text(cell->workload_label));
        return answer;
    }
    answer = search_for(cell, seed, error);
    if (answer && is_kept)
        remember(path, answer);
    return answer;
}

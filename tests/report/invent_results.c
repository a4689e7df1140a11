/* invent-results FILE.db < CELLS.json stores made-up runs. A cell is an object of:
 *   collector, workload, label, generations, stage
 *   options, params    {name: text}, as after --set and --param
 *   settings           {name: text}: threads, heap-limit, counters
 *   wall_ms            one figure for each run; null is a run that was out of memory
 *   pause_share, rss_mib, collections, survival, misses, latency_ms
 *   experiment         a matrix's name; a cell with a stage is of a tuning job
 *   record             members that replace the record's own; `rounds` has such members for each
 * run concurrent, imported, bare (it reports no events) */
#include "data/cell/cell.h"
#include "data/record/counters.h"
#include "data/store/store.h"

#include <math.h>

static const char *const fits[] = {"first", "best", NULL};
static const struct gc_option options[] = {
    {.name = "nursery-size", .kind = OPTION_BYTES, .initial = 4 * MIB, .max = GIB},
    {.name = "los-threshold", .kind = OPTION_BYTES, .initial = 8000, .max = GIB},
    {.name = "fit", .kind = OPTION_CHOICE, .choices = fits},
    {0}};
static const struct gc_option params[] = {
    {.name = "survival", .kind = OPTION_SHARE, .initial = 0.1, .max = 1}, {0}};

static double number(const json_t *spec, const char *name, double otherwise) {
    const json_t *value = json_object_get(spec, name);
    return value ? json_number_value(value) : otherwise;
}

static bool flag(const json_t *spec, const char *name) {
    return json_is_true(json_object_get(spec, name));
}

/* Every tenth collection is of the oldest generation and takes eleven times as long as another.
 * One in four of those is started by the old generation's growth, the rest by large allocations. */
static void add_collection(struct run *run, const json_t *spec, unsigned index, unsigned count,
                           unsigned generations) {
    bool major = index % 10 == 9;
    double slot = (double)run->end.wall_ns / count, survival = number(spec, "survival", 0.1);
    double length = number(spec, "pause_share", 0.1) * slot * (major ? 5.5 : 0.5);
    uint64_t start = (index - index % 10 * 0.5) * slot, end = start + llround(length);
    unsigned generation = major ? generations - 1 : 0;
    struct gc_collection collection = run_blank_collection();
    collection.start_ns = start;
    collection.end_ns = end;
    collection.generation = generation;
    collection.reason = !major             ? GC_REASON_ALLOCATION
                        : index % 40 == 39 ? GC_REASON_OLD_GROWTH
                                           : GC_REASON_LARGE_ALLOCATION;
    if (major && flag(spec, "concurrent")) {
        collection.flags = GC_CONCURRENT;
        collection.end_ns = start + 4 * slot;
    }
    for (unsigned condemned = 0; condemned <= generation; condemned++) {
        collection.condemned_bytes[condemned] = 4 * MIB;
        collection.survived_bytes[condemned] = 4 * MIB * (condemned ? 0.5 : survival);
    }
    collection.promoted_bytes = collection.survived_bytes[0];
    collection.used_before_bytes = (12 + index % 10) * MIB;
    collection.used_after_bytes = (major ? 8 : 9 + index % 10) * MIB;
    collection.committed_bytes = 24 * MIB;
    collection.free_bytes = 2 * MIB;
    collection.largest_free_bytes = 256 * KIB;
    collection.phase_ns[major ? GC_PHASE_MARK : GC_PHASE_COPY] = end - start;
    struct gc_pause pause = {start, start, end, generation};
    g_array_append_val(run->collections, collection);
    g_array_append_val(run->pauses, pause);
}

static void add_counters(struct run *run, const struct cell *cell, uint64_t misses) {
    struct counter_message counters[STANDARD_COUNTERS];
    counters_blank(counters, "this machine has no counters");
    for (int figure = COUNTER_L1D_MISSES; misses && figure <= COUNTER_LLC_MISSES; figure += 2) {
        struct counter_message *counter = &counters[figure];
        memset(counter->counts, 0, sizeof counter->counts);
        g_strlcpy(counter->source, cell->counters == COUNTERS_SIM ? "simulated" : "papi",
                  sizeof counter->source);
        counter->counts[ACCOUNT_MUTATOR] = misses / 2;
        counter->counts[COLLECTOR_ACCOUNT(0, GC_PHASE_COPY)] = misses / 10 * 3;
        counter->counts[COLLECTOR_ACCOUNT(0, GC_PHASE_MARK)] = misses / 5;
    }
    counters[0].by_phase = true;
    json_object_set_new(
        run->extra, "counters",
        counters_json(counters, STANDARD_COUNTERS, run, cell->collector->generations));
}

static void invent_run(struct run *run, const struct cell *cell, const json_t *spec,
                       double wall_ms) {
    unsigned count = flag(spec, "bare") ? 0 : number(spec, "collections", 40);
    run->end.wall_ns = run->end.cpu_ns = llround(wall_ms * MILLISECOND);
    run->stolen_share = number(spec, "stolen", NAN);
    run->end.allocated_bytes = 4 * MIB * count;
    run->end.peak_rss_bytes = number(spec, "rss_mib", 32) * MIB;
    run->end.baseline_rss_bytes = 2 * MIB;
    for (unsigned i = 0; i < count; i++)
        add_collection(run, spec, i, count, cell->collector->generations);
    for (unsigned i = 1; cell->workload->paced && i <= 100; i++) {
        double latency = number(spec, "latency_ms", 0) * wall_ms / 1000 * MILLISECOND;
        struct latency request = {0, llround(latency * pow(i / 99.0, 4)), 0};
        g_array_append_val(run->latencies, request);
    }
    add_counters(run, cell, number(spec, "misses", 0));
    if (flag(spec, "bare"))
        run->no_collections = run->no_pauses = "this runtime reports no events";
    if (flag(spec, "imported")) {
        run->end.wall_ns = run->end.cpu_ns = run->end.peak_rss_bytes = GC_UNKNOWN;
        json_object_set_new(run->extra, "imported", json_object());
    }
}

static bool apply(struct cell *cell, const json_t *spec, const char *table,
                  bool (*set)(struct cell *, const char *, const char *, GError **),
                  GError **error) {
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(spec, table), name, value) {
        if (!set(cell, name, json_string_value(value), error))
            return false;
    }
    return true;
}

static bool enter_experiment(struct store *store, const json_t *spec, GError **error) {
    struct experiment experiment = {.kind = EXPERIMENT_RUNS};
    const char *name = record_text(spec, "experiment");
    if (record_text(spec, "stage"))
        experiment =
            (struct experiment){.kind = EXPERIMENT_TUNE, .name = "tuning", .key = "tuning"};
    else if (name)
        experiment = (struct experiment){.kind = EXPERIMENT_MATRIX, .name = name, .key = name};
    return store_enter(store, &experiment, error);
}

static bool store_cell(struct store *store, const json_t *spec, unsigned index, GError **error) {
    unsigned generations = number(spec, "generations", 2);
    const struct collector_info collector = {.name = record_text(spec, "collector"),
                                             .options = generations > 1 ? options : options + 2,
                                             .generations = generations};
    const struct workload_info workload = {.name = record_text(spec, "workload"),
                                           .params = params,
                                           .paced = json_object_get(spec, "latency_ms") != NULL};
    g_autoptr(Cell) cell = cell_of(&collector, &workload);
    cell->given_label = g_strdup(record_text(spec, "label"));
    cell->twin = index;
    if (!apply(cell, spec, "options", cell_set_option, error) ||
        !apply(cell, spec, "params", cell_set_param, error) ||
        !apply(cell, spec, "settings", cell_set, error) || !cell_prepare(cell, error) ||
        !enter_experiment(store, spec, error))
        return false;
    size_t round;
    json_t *wall_ms;
    json_array_foreach(json_object_get(spec, "wall_ms"), round, wall_ms) {
        g_autoptr(Run) run = run_new();
        run->seed = round;
        if (json_is_null(wall_ms))
            run_fail(run, RUN_OUT_OF_MEMORY, "the heap is full");
        else
            invent_run(run, cell, spec, json_number_value(wall_ms));
        run_record(run, cell);
        json_object_update(run->record, json_object_get(spec, "record"));
        json_object_update(run->record, json_array_get(json_object_get(spec, "rounds"), round));
        const char *stage = record_text(spec, "stage");
        if (!store_add_run(store, run, stage ? stage : "", round, error))
            return false;
    }
    return true;
}

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) cells = json_loadf(stdin, 0, NULL);
    g_autoptr(Store) store = argc == 2 && cells ? store_open(argv[1], STORE_WRITE, &error) : NULL;
    bool done = store != NULL;
    for (unsigned i = 0; done && i < json_array_size(cells); i++)
        done = store_cell(store, json_array_get(cells, i), i, &error);
    if (!done)
        g_printerr("%s\n", error ? error->message : "usage: invent-results FILE.db < CELLS.json");
    return !done;
}

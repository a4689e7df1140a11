/* Turns a cell into a runner's command line, and its messages into a run. */
#include "backends/runner/runner.h"

#include "backends/runner/messages.h"
#include "backends/simulation/simulation.h"
#include "base/system/machine.h"
#include "base/system/process.h"
#include "base/values/digest.h"
#include "data/cell/cell.h"
#include "data/profile/recording.h"
#include "data/record/counters.h"

#include <inttypes.h>

#define CHECK_TIMEOUT (60 * SECOND) /* it takes a millisecond, so this ends only a hang */
#define REFUSED 2                   /* the exit status, by runner/protocol.h */

#define add_word(argv, ...) g_ptr_array_add(argv, g_strdup_printf(__VA_ARGS__))

static void add_values(GPtrArray *argv, const char *flag, const struct settings *settings,
                       const struct gc_option *rows) {
    for (unsigned i = 0; rows[i].name; i++)
        add_word(argv, "--%s=%s=%.17g", flag, rows[i].name, settings->values[i]);
}

static void add_recording(GPtrArray *argv, const json_t *recording) {
    add_word(argv, "--instant-cycles=%.0f",
             recording_cost(recording, "allocated-per-background-mib", 0));
    struct gc_recorded recorded = recording_prices(recording, 0);
    double numbers[sizeof recorded / sizeof(double)];
    memcpy(numbers, &recorded, sizeof numbers);
    GString *word = g_string_new("--recorded");
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        g_string_append_printf(word, "%c%.17g", i ? ',' : '=', numbers[i]);
    g_ptr_array_add(argv, g_string_free(word, false));
}

static void add_request(GPtrArray *argv, const struct cell *cell, uint64_t cache_bytes) {
    add_word(argv, "%s", cell->workload->runner);
    add_word(argv, "--workload=%s", cell->workload->name);
    add_values(argv, "set", &cell->options, cell->collector->options);
    add_values(argv, "param", &cell->params, cell->workload->params);
    add_word(argv, "--threads=%u", cell->threads);
    add_word(argv, "--heap-limit=%" PRIu64, cell->heap_limit);
    if (cell_heap_size(cell))
        add_word(argv, "--fill-heap");
    add_word(argv, "--memory-limit=%" PRIu64, cell->memory_limit);
    add_word(argv, "--stress=%u", cell->stress);
    add_word(argv, "--cache-bytes=%" PRIu64, cache_bytes);
    add_word(argv, "--counters=%s", counters_mode_names[cell->counters]);
    if (cell->data)
        add_word(argv, "--data=%s", cell->data);
    if (cell->events)
        add_word(argv, "--events=%s", cell->events);
    if (cell_predicts(cell))
        add_recording(argv, cell->recording);
    if (cell->container_bytes)
        add_word(argv, "--container=%" PRIu64, cell->container_bytes);
    if (cell->verify)
        add_word(argv, "--verify");
    if (cell->sizes)
        add_word(argv, "--sizes");
    if (cell->finds_live_peak)
        add_word(argv, "--live-peak");
}

/* The caches that the collector is told of: those that are simulated, or else the machine's. */
static bool find_caches(const struct cell *cell, struct geometry *geometry, GError **error) {
    if (cell->counters == COUNTERS_SIM)
        return simulation_available(error) &&
               geometry_resolve(topology_get(), cell->cache, geometry, error);
    geometry->llc = topology_last_cache(topology_get());
    return !cell->cache ||
           fail_input(error, "cache is for simulation; it needs counters set to sim");
}

static bool read_verdict(struct cell *cell, const struct outcome *outcome, GError **error) {
    if (!outcome_succeeded(outcome)) {
        bool refused = outcome->end == PROCESS_EXITED && outcome->code == REFUSED;
        g_autofree char *cause = refused ? outcome_errors(outcome) : outcome_text(outcome);
        return refused ? fail_input(error, "%s", cause)
                       : fail_run(error, "the runner %s failed: %s", cell->workload->runner, cause);
    }
    size_t size;
    const char *text = g_bytes_get_data(outcome->output, &size);
    g_autoptr(json_t) verdict = json_loadb(text, size, 0, NULL);
    if (json_is_integer(json_object_get(verdict, "cpus")))
        cell->cores = json_integer_value(json_object_get(verdict, "cpus"));
    const json_t *generations = json_object_get(verdict, "generations");
    if (json_is_integer(generations))
        cell->generations =
            MIN((unsigned)json_integer_value(generations), cell->collector->generations);
    return true;
}

/* Both are remembered, and together take as long as the runner's check. */
static void identify_build_and_machine(void *cell) {
    digest_file(((const struct cell *)cell)->workload->runner, NULL);
    machine_description();
}

static bool ask_runner(struct cell *cell, GPtrArray *argv, GError **error) {
    add_word(argv, "--check");
    g_auto(Outcome) outcome = {0};
    struct launch launch = {.argv = (const char *const *)argv->pdata,
                            .timeout_ns = CHECK_TIMEOUT,
                            .query = true,
                            .meanwhile = identify_build_and_machine,
                            .data = cell};
    return launch_run(&launch, &outcome, error) && read_verdict(cell, &outcome, error);
}

static char *request_without(const GPtrArray *argv, const char *const *prefixes) {
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < argv->len; i++) {
        const char *const *prefix = prefixes;
        while (*prefix && !g_str_has_prefix(argv->pdata[i], *prefix))
            prefix++;
        if (!*prefix)
            g_string_append_c(g_string_append(text, argv->pdata[i]), '\n');
    }
    return g_string_free(text, false);
}

/* The collector checks its options and the workload its parameters, and neither sees the other's.
 * So a matrix needs a process for each collector and each workload, and not for each pair. */
static bool check_request(struct cell *cell, GPtrArray *argv, GError **error) {
    static GHashTable
        *accepted; /* a collector's half, to the cores that it wants; or a workload's */
    if (!accepted)
        accepted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *collector =
        request_without(argv, (const char *[]){"--workload=", "--param=", "--data=", NULL});
    g_autofree char *workload = request_without(argv, (const char *[]){"--set=", NULL});
    unsigned cores = GPOINTER_TO_UINT(g_hash_table_lookup(accepted, collector));
    if (cores && g_hash_table_contains(accepted, workload)) {
        cell->cores = cores;
        return true;
    }
    if (!ask_runner(cell, argv, error))
        return false;
    g_hash_table_insert(accepted, g_steal_pointer(&collector), GUINT_TO_POINTER(cell->cores));
    g_hash_table_add(accepted, g_steal_pointer(&workload));
    return true;
}

static bool prepare(struct cell *cell, GError **error) {
    struct geometry geometry;
    if (!find_caches(cell, &geometry, error))
        return false;
    g_autoptr(GPtrArray) argv = g_ptr_array_new_null_terminated(0, g_free, true);
    add_request(argv, cell, geometry.llc.bytes);
    if (!check_request(cell, argv, error))
        return false;
    const char *id = digest_file(cell->workload->runner, error);
    if (!id)
        return false;
    cell->build = json_copy(cell->workload->build);
    json_object_set_new(cell->build, "id", json_string(id));
    return true;
}

static void add_place(GPtrArray *argv, const struct run *run) {
    add_word(argv, "--seed=%" PRIu64, run->seed);
    add_word(argv, "--fd=%d", LAUNCH_CHANNEL_FD);
    for (unsigned i = 0; i < run->cpus->len; i++)
        add_word(argv, "--cpus=%u", g_array_index(run->cpus, unsigned, i));
}

static void read_outcome(const struct outcome *outcome, struct run *run, GArray *counters) {
    bool complete = messages_read(outcome->channel, run, counters);
    if (complete && outcome_succeeded(outcome))
        return;
    g_autofree char *cause = outcome_text(outcome);
    run_fail(run,
             outcome->end == PROCESS_TIMED_OUT       ? RUN_TIMEOUT
             : outcome->end == PROCESS_OUT_OF_MEMORY ? RUN_OUT_OF_MEMORY
                                                     : RUN_CRASHED,
             "%s%s", outcome_succeeded(outcome) ? "the runner's messages are incomplete; it " : "",
             cause);
}

static void put_counters(const struct cell *cell, const struct geometry *geometry,
                         const GArray *counters, struct run *run) {
    if (counters->len < STANDARD_COUNTERS)
        return;
    json_t *json = counters_json((const struct counter_message *)counters->data, counters->len, run,
                                 cell->generations);
    if (cell->counters == COUNTERS_SIM)
        json_object_set_new(json, "caches", geometry_json(geometry));
    json_object_set_new(run->extra, "counters", json);
}

static bool is_unchanged(const struct cell *cell, GError **error) {
    return !g_strcmp0(digest_file(cell->workload->runner, NULL), record_text(cell->build, "id")) ||
           fail_run(error, "%s was rebuilt meanwhile; give the same command again",
                    cell->workload->runner);
}

static bool perform(const struct cell *cell, struct run *run, GError **error) {
    struct geometry geometry;
    struct simulation *simulation = NULL;
    g_autoptr(GPtrArray) argv = g_ptr_array_new_null_terminated(0, g_free, true);
    if (!is_unchanged(cell, error) || !find_caches(cell, &geometry, error) ||
        (cell->counters == COUNTERS_SIM &&
         !(simulation = simulation_begin(&geometry, argv, error))))
        return false;
    add_request(argv, cell, geometry.llc.bytes);
    add_place(argv, run);
    g_auto(GStrv) environment = environment_with(g_get_environ(), cell->env);
    g_auto(Outcome) outcome = {0};
    /* The runner keeps its heap under the memory limit itself; this catches a faulty one. */
    struct launch launch = {.argv = (const char *const *)argv->pdata,
                            .envp = (const char *const *)environment,
                            .timeout_ns = cell->timeout_ns,
                            .memory_limit = cell->memory_limit ? cell->memory_limit + GIB : 0,
                            .channel = true};
    g_autoptr(GArray) counters = g_array_new(false, true, sizeof(struct counter_message));
    bool ran = launch_run(&launch, &outcome, error);
    if (ran)
        read_outcome(&outcome, run, counters);
    if (simulation) {
        g_array_set_size(counters, STANDARD_COUNTERS);
        if (!simulation_finish(simulation, (struct counter_message *)counters->data) &&
            run->status == RUN_OK)
            run_fail(run, RUN_CRASHED, "callgrind's output holds no cache simulation");
    }
    put_counters(cell, &geometry, counters, run);
    return ran;
}

const struct backend runner_backend = {prepare, perform};

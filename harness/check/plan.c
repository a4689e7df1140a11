#include "check/plan.h"

#include "check/setups.h"

#define GC_SHARED_CODE
#include "collector.h"

#include <math.h>

#define TIMEOUT (300 * SECOND)
#define HEAP_LIMIT (16 * MIB)
#define TEN_MILLION 1e7

/* How a run is watched. */
enum { PLAIN = 0, STRESS = 1, VERIFY = 2, WATCH_COUNT = 4 };

static const unsigned thread_counts[] = {1, 2, 4, 16};

struct planner {
    const struct collector_info *collector;
    enum check_level level;
    double scale;          /* of the work in a run */
    struct settings setup; /* of the runs being added */
    unsigned turn;         /* rotates threads and watching where not every pair is tried */
    GPtrArray *cells;
};

static void set_param(struct cell *cell, const char *name, double value) {
    const struct gc_option *rows = cell->workload->params;
    size_t index = option_find(rows, "parameter", name, NULL) - rows;
    cell->params.values[index] = ceil(value);
    cell->params.given[index] = true;
}

static struct cell *add(struct planner *p, const char *workload, unsigned threads, unsigned watch) {
    struct cell *cell = cell_of(p->collector, catalog_workload(p->collector, workload, NULL));
    for (unsigned i = 0; i < MAX_OPTIONS; i++) {
        if (p->setup.given[i]) {
            cell->options.values[i] = p->setup.values[i];
            cell->options.given[i] = true;
        }
    }
    cell->threads = p->collector->lacks & GC_THREADS ? 1 : threads;
    cell->stress = watch & STRESS ? 4 : 0;
    cell->verify = watch & VERIFY;
    cell->counters = COUNTERS_OFF;
    cell->timeout_ns = TIMEOUT;
    g_ptr_array_add(p->cells, cell);
    return cell;
}

/* Threads share the work, so that a run costs about the same with any number of them. */
static void add_random(struct planner *p, unsigned threads, unsigned watch) {
    struct cell *cell = add(p, "check-random", threads, watch);
    double ops = watch & STRESS ? 1500 : watch & VERIFY ? 15000 : 40000;
    set_param(cell, "ops", MAX(p->scale * ops / threads, 60));
    set_param(cell, "slots", (watch & STRESS ? 100.0 : 2000.0) / threads);
    set_param(cell, "collect-every", watch & STRESS ? 100 : 2000);
}

/* Unless under stress, a concurrent cycle starts only once the old generation has several MiB. */
static void add_hiding(struct planner *p, unsigned threads, unsigned watch) {
    struct cell *cell = add(p, "check-hiding", threads, watch);
    double ops = watch & STRESS ? 4000 : watch & VERIFY ? 100000 : 500000;
    set_param(cell, "ops", p->scale * ops / threads);
    bool costly = watch & VERIFY && p->level != CHECK_FULL;
    set_param(cell, "holders", (watch & STRESS ? 200.0 : costly ? 5000.0 : 45000.0) / threads);
}

static struct cell *add_shape(struct planner *p, const char *name, double size, unsigned threads,
                              unsigned watch) {
    struct cell *cell = add(p, "check-shapes", threads, watch);
    cell_set_param(cell, "case", name, NULL);
    set_param(cell, "size", size);
    return cell;
}

static void add_full_heap(struct planner *p, unsigned threads, unsigned watch) {
    add_shape(p, "full-heap", HEAP_LIMIT, threads, watch)->heap_limit = HEAP_LIMIT;
}

static void add_edges(struct planner *p, unsigned threads, unsigned watch) {
    static const char *const shapes[] = {"cycles", "list", "array", "empty"};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++)
        add_shape(p, shapes[i], p->scale * 15000 / threads, threads, watch);
    add_shape(p, "sizes", p->scale * 128 * KIB, 1, p->level == CHECK_FULL ? watch : PLAIN);
    add_shape(p, "safepoints", 2, MAX(threads, 2), watch);
    if (!(p->collector->lacks & GC_PINNING))
        set_param(add(p, "check-pinned", threads, watch), "size", p->scale * 4000 / threads);
    if (!(p->collector->lacks & GC_FINALIZERS))
        add(p, "check-finalizers", MIN(threads, 4), watch);
}

/* Over four turns, each thread count meets each way of watching. */
static void add_rotated(struct planner *p, unsigned count) {
    for (unsigned i = 0; i < count; i++, p->turn++)
        add_random(p, thread_counts[p->turn % 4], (p->turn + p->turn / 4 + 3) % WATCH_COUNT);
}

static void add_every_pair(struct planner *p) {
    for (size_t i = 0; i < G_N_ELEMENTS(thread_counts); i++) {
        for (unsigned watch = 0; watch < WATCH_COUNT; watch++) {
            add_random(p, thread_counts[i], watch);
            add_hiding(p, thread_counts[i], watch);
        }
    }
    add_edges(p, 1, VERIFY);
    add_edges(p, 4, PLAIN);
    add_full_heap(p, 1, VERIFY);
    add_full_heap(p, 4, PLAIN);
}

/* False if the collector has no such option, or the setup has set it already. */
static bool use_collector_threads(struct planner *p, unsigned count) {
    struct settings serial = p->setup;
    setup_prefer(&p->setup, p->collector, "gc-threads", count);
    return memcmp(serial.given, p->setup.given, sizeof serial.given) != 0;
}

static void add_mode_in_full(struct planner *p, unsigned index) {
    (void)index;
    add_every_pair(p);
    add_shape(p, "list", TEN_MILLION, 1, PLAIN);
    add_shape(p, "array", TEN_MILLION, 1, PLAIN);
    add_shape(p, "sizes", 16 * MIB + 16, 1, PLAIN);
    struct settings serial = p->setup;
    for (size_t i = 1; i < G_N_ELEMENTS(thread_counts); i++) {
        p->setup = serial;
        if (use_collector_threads(p, thread_counts[i]))
            add_every_pair(p);
    }
}

static void add_mode(struct planner *p, unsigned index) {
    bool quick = p->level == CHECK_QUICK;
    add_rotated(p, quick ? 4 : 2);
    add_hiding(p, 2, quick ? STRESS | VERIFY : STRESS);
    if (quick || index == 0) {
        add_hiding(p, 1, VERIFY);
        add_edges(p, 1 + index % 2, VERIFY);
        add_full_heap(p, 1 + index % 2, PLAIN);
    }
    if (use_collector_threads(p, 2))
        add_rotated(p, 1);
    add_hiding(p, thread_counts[index % 4], PLAIN);
}

static void add_brief(struct planner *p, unsigned index) {
    add_rotated(p, p->level == CHECK_FULL ? 4 : 1);
    if (p->level == CHECK_FULL) {
        add_hiding(p, thread_counts[index % 4], PLAIN);
        add_edges(p, 1 + index % 2, VERIFY);
    }
}

static void add_soak(struct planner *p, unsigned index) {
    (void)index;
    unsigned threads = thread_counts[p->turn % 4];
    add_hiding(p, threads, p->turn / 4 % WATCH_COUNT);
    add_rotated(p, 3);
}

/* Frees the setups. */
static void add_each(struct planner *p, GArray *setups,
                     void (*add_runs)(struct planner *, unsigned)) {
    for (unsigned i = 0; i < setups->len; i++) {
        p->setup = g_array_index(setups, struct settings, i);
        add_runs(p, i);
    }
    g_array_unref(setups);
}

static struct planner planner_of(const struct collector_info *collector, enum check_level level) {
    static const double scales[] = {[CHECK_SMOKE] = 0.25, [CHECK_QUICK] = 1, [CHECK_FULL] = 4};
    return (struct planner){.collector = collector,
                            .level = level,
                            .scale = scales[level],
                            .cells = g_ptr_array_new_with_free_func((GDestroyNotify)cell_free)};
}

GPtrArray *plan_suite(const struct collector_info *collector, enum check_level level,
                      uint64_t seed) {
    static const unsigned mixes[] = {[CHECK_SMOKE] = 2, [CHECK_QUICK] = 8, [CHECK_FULL] = 16};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    struct planner p = planner_of(collector, level);
    add_random(&p, 1, VERIFY); /* with every option at its default */
    add_each(&p, setups_modes(collector), level == CHECK_FULL ? add_mode_in_full : add_mode);
    if (level != CHECK_SMOKE)
        add_each(&p, setups_ends(collector), add_brief);
    add_each(&p, setups_mixes(collector, mixes[level], random), add_brief);
    return p.cells;
}

GPtrArray *plan_soak(const struct collector_info *collector, uint64_t seed, unsigned round) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GArray) modes = setups_modes(collector);
    struct planner p = planner_of(collector, CHECK_QUICK);
    p.turn = g_rand_int_range(random, 0, 16);
    p.setup = g_array_index(modes, struct settings, round % modes->len);
    add_soak(&p, 0);
    add_each(&p, setups_mixes(collector, 1, random), add_soak);
    return p.cells;
}

/* A matrix file, checked and expanded into cells. docs/matrix.md describes the file. */
#pragma once

#include "experiment/cell.h"
#include "input/yaml.h"
#include "store/store.h"

#define MAX_CELLS 20000

struct plan {
    struct document *document;
    GPtrArray *cells;   /* prepared, but for heap multiples; a simulated one runs only once */
    GPtrArray *skipped; /* of char *: why a collector and a workload do not go together */
    uint64_t seed;
    unsigned repeats;
    bool auto_repeats;
    double precision;
    uint64_t budget_ns;
    unsigned shard, shards; /* counted from 1 */
    GArray *positions;      /* of unsigned: each cell's place in the whole matrix */
};

struct plan *plan_read(const char *path, GError **error);
void plan_free(struct plan *plan);
typedef struct plan Plan;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

unsigned plan_repeats(const struct plan *plan, const struct cell *cell);

/* Keeps the cells of shard "K/N". Workloads are dealt out in turn, each with all its cells. */
bool plan_keep_shard(struct plan *plan, const char *shard, GError **error);

/* Performs the runs that the store does not hold yet, and counts the plan's runs that failed. */
bool plan_run(struct plan *plan, struct store *store, unsigned *failures, GError **error);

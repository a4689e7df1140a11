/* What .NET does when memory is short or is to be conserved: near a heap limit, in a container that
 * is nearly full, and under ConserveMemory. The numbers are .NET's, from generation_to_condemn. */
#include "dotnet.h"

#include <math.h>

/* Memory loads, as shares of the container. */
#define AIMED_LOAD 0.85
#define HIGH_LOAD 0.90
#define VERY_HIGH_LOAD 0.97
#define UNTRIMMED_GEN0_BYTES (16 * MIB) /* for each heap */
#define SKIPPED_GEN2S 5                 /* after one that was of no use */
#define LEAST_CONTAINER_LIMIT (20 * MIB)
#define DATAS_CONSERVE_LEVEL 5

static double entry_load;
static unsigned skips_left;

unsigned conserve_level(void) {
    return options.conserve ? (unsigned)options.conserve : has_datas() ? DATAS_CONSERVE_LEVEL : 0;
}

void pressure_start(void) {
    if (settings.container_bytes && !settings.heap_limit)
        settings.heap_limit = max_size(settings.container_bytes / 4 * 3, LEAST_CONTAINER_LIMIT);
}

/* A heap size is there to be filled, so it exerts no pressure. */
static size_t hard_limit(void) {
    return settings.fills_heap ? 0 : settings.heap_limit;
}

static size_t process_bytes(void) {
    return (size_t)settings.recorded.outside_heap_bytes + memory_committed();
}

static double memory_load(void) {
    return settings.container_bytes ? (double)process_bytes() / (double)settings.container_bytes
                                    : 0;
}

size_t pressure_available_bytes(void) {
    size_t container = settings.container_bytes;
    return container ? container - min_size(container, process_bytes()) : SIZE_MAX / 2;
}

size_t pressure_trim_gen0(size_t bytes) {
    size_t untrimmed = UNTRIMMED_GEN0_BYTES * heap.in_use;
    double container = (double)settings.container_bytes, room = AIMED_LOAD - memory_load();
    if (!settings.container_bytes || bytes <= untrimmed)
        return bytes;
    return min_size(
        bytes, (size_t)(room > 0 ? room * container : fmax(container / 100, (double)untrimmed)));
}

static size_t gen2_free_bytes(void) {
    return spanned_bytes(2) - min_size(spanned_bytes(2), heap.bytes[2]);
}

/* What generation 2 must give back under a high load for a compaction to be worth its pause. */
static size_t worthwhile_bytes(void) {
    if (entry_load < VERY_HIGH_LOAD)
        return min_size(pressure_available_bytes(), 256 * MIB);
    return min_size(spanned_bytes(2) / 10, settings.container_bytes / 100 * 3);
}

bool pressure_compacts(size_t freed_bytes, bool compacts_anyway) {
    bool compacts =
        compacts_anyway || (entry_load >= HIGH_LOAD && freed_bytes > worthwhile_bytes());
    skips_left = entry_load >= HIGH_LOAD && !compacts ? SKIPPED_GEN2S : 0;
    return compacts;
}

static bool gen2_looks_wasteful(void) {
    size_t gaps = gen2_free_bytes();
    return gaps + (entry_load >= VERY_HIGH_LOAD ? budget_expected_garbage(2) : 0) >=
           worthwhile_bytes();
}

/* The load is read only once generation 1 is condemned. */
static void heed_load(struct verdict *verdict) {
    entry_load = verdict->generation > 0 ? memory_load() : 0;
    if (entry_load < HIGH_LOAD || verdict->oldest_allowed < 2) {
        skips_left = 0;
        return;
    }
    bool is_wasteful = gen2_looks_wasteful();
    if (!is_wasteful && budget_left(2) >= (ptrdiff_t)(budget_bytes(2) / 10 * 9))
        return;
    if (skips_left > 0 && verdict->generation < 2) {
        skips_left--;
        return;
    }
    verdict_raise(verdict, 2, GC_REASON_HEAP_LIMIT);
    verdict->blocks |= is_wasteful;
}

static void heed_limit(struct verdict *verdict) {
    size_t limit = hard_limit();
    if (!limit || options.loh_compaction == LOH_NEVER || memory_committed() < limit / 10 * 9 ||
        area_free_bytes(&heap.large) + budget_expected_garbage(LOH) < limit / 8)
        return;
    verdict_raise(verdict, 2, GC_REASON_HEAP_LIMIT);
    verdict->blocks = verdict->compacts_large = true;
}

static void conserve(struct verdict *verdict) {
    double allowed = 1 - conserve_level() / 10.0,
           large = (double)span_bytes(area_span(&heap.large));
    double large_gaps = (double)area_free_bytes(&heap.large);
    if (!conserve_level() || verdict->generation < 2 || large == 0 ||
        large_gaps + (double)gen2_free_bytes() <= allowed * (large + (double)spanned_bytes(2)))
        return;
    verdict->blocks = true;
    verdict->compacts_large |= large_gaps > allowed * large;
}

void pressure_judge(struct verdict *verdict) {
    if (hard_limit() && memory_committed() + 2 * budget_least_bytes(0) > hard_limit()) {
        verdict_raise(verdict, 1, GC_REASON_HEAP_LIMIT);
        verdict->promotes = true;
    }
    heed_load(verdict);
    if (verdict->generation == 1 && budget_is_spent(2))
        verdict_raise(verdict, 2, GC_REASON_OLD_GROWTH);
    if (verdict->oldest_allowed < 2)
        return;
    heed_limit(verdict);
    conserve(verdict);
}

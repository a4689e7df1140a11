/* What dotnet's files share. The large-object heap (LOH) and the pinned-object heap (POH) have the
 * lower half of the address range. The upper half holds one small-object heap, or in server mode
 * one a core; in each, generation 2 lies at the bottom and generation 0 at the top. */
#pragma once

#include "algorithms/slide.h"
#include "plans/cycle.h"

/* The LOH and the POH are collected with generation 2, but have budgets of their own. */
#define LOH LARGE_SPACE
#define POH (LOH + 1)
#define BUDGETS (POH + 1)
#define QUANTUM_BYTES (8 * KIB)    /* what .NET gives a thread at a time */
#define GEN1_MIN_BYTES (256 * KIB) /* .NET's least budget, for each heap */

#define REGION_BYTES (4 * MIB) /* .NET's */

enum { GEN2_AUTO, GEN2_SWEEP, GEN2_COMPACT };
enum { BATCH, INTERACTIVE, LOW_LATENCY, SUSTAINED_LOW_LATENCY };
enum { LOH_NEVER, LOH_ONCE, LOH_ALWAYS };

extern struct dotnet_options {
    uint64_t nursery_bytes, los_threshold, young_copies, gen2, loh_compaction, concurrent, server;
    uint64_t datas, conserve, latency;
} options;

GC_INLINE bool has_datas(void) {
    return options.server && options.datas;
}

GC_INLINE bool may_use_background(void) {
    return options.concurrent &&
           (options.latency == INTERACTIVE || options.latency == SUSTAINED_LOW_LATENCY);
}

GC_INLINE size_t clamp(size_t value, size_t least, size_t most) {
    return min_size(max_size(value, least), most);
}

struct small_heap {
    struct area area;     /* its free list is generation 0's */
    char *floor[2];       /* where generations 0 and 1 begin, at a chunk's border */
    struct holes free[2]; /* of generations 1 and 2 */
    ptrdiff_t left;       /* its share of generation 0's budget */
};

extern struct dotnet_heap {
    struct small_heap small[MAX_WORKERS];
    unsigned count;
    /* The heaps that .NET would have now, and at most. They set the budgets, which the `count`
     * heaps that are really there share out. */
    unsigned in_use, most;
    struct area large, pinned;
    size_t bytes[3]; /* in small objects, by generation; the youngest as of the last collection */
    size_t reused_bytes[3]; /* taken from each generation's free list since it was built */
    bool large_compaction_asked;
} heap;

#define FOR_EACH_HEAP(name)                                                                        \
    for (struct small_heap * (name) = heap.small; (name) < heap.small + heap.count; (name)++)

GC_INLINE struct span generation_span(const struct small_heap *small, unsigned generation) {
    return (struct span){generation == 2 ? small->area.start : small->floor[generation],
                         generation == 0 ? small->area.top : small->floor[generation - 1]};
}

GC_INLINE struct span heap_slice(const struct small_heap *small) {
    return (struct span){small->area.start, small->area.end};
}

GC_INLINE void count_spaces(size_t *bytes) {
    memcpy(bytes, heap.bytes, sizeof heap.bytes);
    bytes[LOH] = heap.large.used_bytes;
}

/* What a collection found, by generation and LOH, in bytes of objects. */
struct outcome {
    struct census bytes;
    size_t promoted_in[BUDGETS];
    size_t pinned_before; /* the POH's; afterwards it has heap.pinned.used_bytes */
    bool promotes;
    size_t gen2_free_bytes;
    const struct card_finds *cards; /* NULL if none were scanned */
};

/* What the next collection is to do. Each rule may only raise it. */
struct verdict {
    unsigned generation, oldest_allowed;
    enum gc_reason reason;
    bool promotes, blocks, compacts_large;
};

/* budget.c */

void budgets_start(void);
ptrdiff_t budget_left(unsigned which);
void budget_charge(unsigned which, size_t bytes);
size_t budget_bytes(unsigned which);
size_t budget_least_bytes(unsigned which);
/* What its next collection would free, if as large a share survived as in the last one. */
size_t budget_expected_garbage(unsigned which);
/* For generation 0, whose heaps test their own shares, this is only whether its time is up. */
bool budget_is_spent(unsigned which);
void verdict_raise(struct verdict *verdict, unsigned generation, enum gc_reason reason);
/* Applies the rules of the budgets, the clock and the last collection. */
void budgets_judge(struct verdict *verdict);
bool worth_promoting(unsigned generation, const struct outcome *outcome);
bool worth_compacting(unsigned generation, size_t freed_bytes, size_t used_bytes);
/* After generations `youngest` to `oldest` were collected. */
void budgets_update(unsigned youngest, unsigned oldest, struct outcome outcome);

/* clock.c */

bool clock_is_recorded(void);
double clock_ns(void); /* in a pause */
double clock_ns_to_allocate(size_t bytes);
/* Prices a blocking collection and moves the clock on by that, which it returns. */
double clock_add_pause(unsigned generation, const struct census *bytes);

/* datas.c */

struct datas_choice {
    size_t gen0_bytes; /* over the heaps that are in use now */
    unsigned heaps;
};
/* After every blocking collection, with the budget that survival alone would give. */
struct datas_choice datas_choose(size_t by_survival, size_t least_per_heap, double pause_ns,
                                 size_t survived_bytes);
/* `stable_bytes` is what generation 2 will hold when its new budget is spent. */
void datas_note_gen2(size_t stable_bytes, bool in_background);
bool datas_wants_gen2(void);

/* pressure.c */

/* Before any table is mapped: a container implies a heap limit. */
void pressure_start(void);
unsigned conserve_level(void); /* 0 for none */
void pressure_judge(struct verdict *verdict);
/* The last word on whether a blocking gen2 compacts. */
bool pressure_compacts(size_t freed_bytes, bool compacts_anyway);
size_t pressure_trim_gen0(size_t bytes);
size_t pressure_available_bytes(void);

/* fragmentation.c: of generation 1 or 2. */

size_t spanned_bytes(unsigned generation);
size_t listed_bytes(unsigned generation);
bool is_fragmented(unsigned generation);

/* compact.c and copying.c: the two ways to collect. Each fills in the record and the outcome. */

bool gen2_compacts(enum gc_reason reason, size_t freed_bytes, size_t used_bytes);
bool large_compacts(enum gc_reason reason);
/* Once a collection of generation 2 has marked. */
void sweep_pinned_heap(void);
gc_ref allocate_pinned(struct gc_thread *thread, size_t bytes);
void collect_by_compacting(struct gc_collection *collection, struct outcome *outcome);
void collect_by_copying(struct gc_collection *collection, struct outcome *outcome);
/* Tells the zones and the barrier where the generations now lie. */
void publish_floors(void);

/* background.c */

/* A cycle begins, and finishes marking, right after a young collection. */
extern const struct cycle_steps background_steps;
void background_finish_marking(void);
/* While marking: these objects have just been moved into generation 2's free space, and are live.
 */
void background_adopt(const span_list *promoted);

/* Allocation against the budgets, and the choice of what a pause does. */
#include "dotnet.h"

#include "algorithms/copy.h"
#include "plans/generations.h"
#include "threads/world.h"

#define CARD_BYTES 256               /* .NET's */
#define PINNED_SPACE_BYTES (2 * GIB) /* of the address range */
/* .NET keeps room for a free object after each quantum, and pads each large object. */
#define QUANTUM_OVERHEAD_BYTES 24
#define LARGE_OVERHEAD_BYTES 32
#define LEAST_HOLE_BYTES 64 /* .NET does not list a gap under two of its smallest objects */
/* A generation 2 and LOH that are no larger than this are collected in the pause. */
#define BLOCKING_BYTES (4 * MIB)

struct dotnet_heap heap;
static bool last_resort;
static _Thread_local bool wants_pinned; /* for the allocation under way */

/* A replay is there for its counts, so one heap serves it, whatever machine it runs on. */
static void count_heaps(void) {
    size_t processors =
        settings.recorded.processors ? (size_t)settings.recorded.processors : settings.cpus;
    heap.most = options.server ? (unsigned)max_size(processors, 1) : 1;
    heap.in_use = has_datas() ? 1 : heap.most;
    heap.count = settings.instant_cycles ? 1 : (unsigned)min_size(heap.most, MAX_WORKERS);
    if (options.server)
        worker_count = heap.count;
}

static void start(void) {
    pressure_start();
    cards_start(CARD_BYTES);
    if (options.concurrent)
        cards_start_mod_union();
    livemap_start();
    slide_start();
    count_heaps();
    area_start(&heap.large, 0, SPACE_BYTES - PINNED_SPACE_BYTES);
    area_start(&heap.pinned, SPACE_BYTES - PINNED_SPACE_BYTES, PINNED_SPACE_BYTES);
    zones_set_generations(whole_heap(), NOWHERE, NOWHERE);
    size_t slice_bytes = SPACE_BYTES / (options.young_copies ? 2 : heap.count) & ~(ZONE_BYTES - 1);
    FOR_EACH_HEAP (small) {
        area_start(&small->area, SPACE_BYTES + (size_t)(small - heap.small) * slice_bytes,
                   slice_bytes);
        small->floor[0] = small->floor[1] = small->area.start;
        small->free[0].least_bytes = small->free[1].least_bytes = LEAST_HOLE_BYTES;
    }
    if (options.young_copies)
        generations_start(&heap.small[0].area, &heap.large);
    else
        publish_floors();
    large_from_bytes = options.los_threshold;
    budgets_start();
}

bool gen2_compacts(enum gc_reason reason, size_t freed_bytes, size_t used_bytes) {
    if (options.gen2 != GEN2_AUTO)
        return options.gen2 == GEN2_COMPACT || last_resort;
    return pressure_compacts(freed_bytes, reason == GC_REASON_HEAP_LIMIT ||
                                              worth_compacting(2, freed_bytes, used_bytes));
}

bool large_compacts(enum gc_reason reason) {
    bool asked = heap.large_compaction_asked;
    heap.large_compaction_asked = false;
    return options.loh_compaction == LOH_ALWAYS ||
           (options.loh_compaction == LOH_ONCE && (asked || reason == GC_REASON_HEAP_LIMIT));
}

void sweep_pinned_heap(void) {
    area_settle(&heap.pinned, area_plan(&heap.pinned, false), false);
}

/* The record counts the POH with the large objects. */
static void record_census(struct gc_collection *collection, struct census census, unsigned youngest,
                          size_t pinned_before) {
    census.before[LOH] += pinned_before;
    census.survived[LOH] += heap.pinned.used_bytes;
    census.after[LOH] += heap.pinned.used_bytes;
    collection_record_census(collection, &census, youngest);
}

/* Only the generations from `youngest` up get new budgets. */
static void collect_in_pause(struct gc_collection *collection, unsigned youngest,
                             struct outcome outcome) {
    collection->heaps = heap.in_use;
    heap.bytes[0] += births.young_bytes;
    outcome.pinned_before = heap.pinned.used_bytes;
    count_spaces(outcome.bytes.before);
    if (options.young_copies)
        collect_by_copying(collection, &outcome);
    else
        collect_by_compacting(collection, &outcome);
    outcome.bytes.survived[LOH] = outcome.bytes.after[LOH] = heap.large.used_bytes;
    memcpy(heap.bytes, outcome.bytes.after, sizeof heap.bytes);
    record_census(collection, outcome.bytes, youngest, outcome.pinned_before);
    collection->tenured_bytes = outcome.promoted_in[2];
    memory_refit(collection->generation == 2);
    budgets_update(youngest, collection->generation, outcome);
    for (unsigned which = 0; which < LOH; which++)
        collection->budget_bytes[which] = budget_bytes(which);
    collection_end(collection);
}

static void collect_blocking(struct verdict verdict) {
    heap.large_compaction_asked |= verdict.compacts_large;
    collect_in_pause(collection_begin(verdict.generation, verdict.reason), 0,
                     (struct outcome){.promotes = verdict.promotes});
}

static struct verdict judge(unsigned generation, enum gc_reason reason, unsigned oldest_allowed) {
    struct verdict verdict = {
        .generation = generation, .oldest_allowed = oldest_allowed, .reason = reason};
    if (reason == GC_REASON_EXPLICIT)
        return verdict;
    budgets_judge(&verdict);
    /* Low latency leaves generation 2 alone until it is asked for or the heap is full. */
    if (options.latency == LOW_LATENCY && generation < 2) {
        verdict.generation = (unsigned)min_size(verdict.generation, 1);
        return verdict;
    }
    pressure_judge(&verdict);
    if (datas_wants_gen2())
        verdict_raise(&verdict, 2, GC_REASON_OTHER);
    verdict.blocks |= verdict.generation == 2 && reason != GC_REASON_STRESS &&
                      options.latency != SUSTAINED_LOW_LATENCY && is_fragmented(2);
    return verdict;
}

/* The whole of a background collection in one pause: it marks every generation, sweeps, and
 * promotes nothing. */
static void collect_instantly(enum gc_reason reason) {
    struct gc_collection *collection = collection_begin(2, reason);
    collection->flags |= GC_CONCURRENT;
    collect_in_pause(collection, 2, (struct outcome){0});
    cycle_linger(heap.bytes[0] + heap.bytes[1] + heap.bytes[2]);
}

/* .NET first collects the young generations whose budgets are spent. A cycle needs generation 0
 * collected in any case. */
static void start_background(enum gc_reason first_reason, enum gc_reason reason, bool promotes) {
    bool is_due = first_reason == GC_REASON_ALLOCATION;
    if (is_due && budget_left(1) <= 0)
        collect_blocking((struct verdict){1, .reason = GC_REASON_OLD_GROWTH, .promotes = promotes});
    else if (is_due || !settings.instant_cycles)
        collect_blocking((struct verdict){0, .reason = first_reason, .promotes = promotes});
    if (settings.instant_cycles)
        collect_instantly(reason);
    else
        cycle_begin(&background_steps, reason);
}

static bool goes_to_background(enum gc_reason reason) {
    size_t largest =
        max_size(heap.bytes[2], max_size(heap.large.used_bytes, heap.pinned.used_bytes));
    return may_use_background() && !heap.large_compaction_asked &&
           (reason == GC_REASON_STRESS || reason == GC_REASON_OTHER ||
            largest > BLOCKING_BYTES * heap.in_use);
}

/* A young collection, after which the marking ends if it is done or must be. */
static unsigned collect_beside_background(unsigned generation, enum gc_reason reason, bool finish) {
    struct verdict verdict = judge((unsigned)min_size(generation, 1), reason, 1);
    collect_blocking(verdict);
    if (cycle.stage != CYCLE_MARKING || (background_busy() && !finish))
        return verdict.generation;
    background_finish_marking();
    return 2;
}

static unsigned collect(unsigned generation, enum gc_reason reason) {
    bool forced =
        generation == 2 && (reason == GC_REASON_EXPLICIT || reason == GC_REASON_HEAP_LIMIT);
    bool hurry = forced || cycle_is_outrun();
    unsigned oldest = cycle_end_sweep(hurry) ? 2 : 0;
    if (cycle.stage != CYCLE_IDLE) {
        oldest = collect_beside_background(forced ? 0 : generation, reason, hurry);
        if (!forced)
            return oldest;
        cycle_end_sweep(true);
    }
    struct verdict verdict = judge(generation, reason, cycle_is_busy() ? 1 : 2);
    if (verdict.generation == 2 && !forced && !verdict.blocks &&
        goes_to_background(verdict.reason)) {
        start_background(reason, verdict.reason, verdict.promotes);
        return 2;
    }
    collect_blocking(verdict);
    if (options.young_copies && copying.lacked_room && verdict.generation < 2) {
        collect_blocking((struct verdict){2, .reason = GC_REASON_HEAP_LIMIT, .promotes = true});
        return 2;
    }
    return (unsigned)max_size(oldest, verdict.generation);
}

/* A thread keeps to its own heap while that has budget, and then takes the one with most. */
static struct small_heap *heap_for(const struct gc_mutator *mutator) {
    struct small_heap *best = &heap.small[mutator->index % heap.count];
    if (best->left <= 0)
        FOR_EACH_HEAP (small)
            best = small->left > best->left ? small : best;
    return best;
}

static void *take_quantum(struct gc_mutator *mutator, GC_UNUSED size_t ref_count, size_t bytes) {
    struct small_heap *small = heap_for(mutator);
    struct area *area = options.young_copies ? &generations.eden : &small->area;
    size_t quantum = bump_buffer_bytes(QUANTUM_BYTES, budget_bytes(0)) - QUANTUM_OVERHEAD_BYTES;
    small->left += (ptrdiff_t)area_give_back(area, (struct span){mutator->cursor, mutator->end});
    bump_retire(mutator);
    if (small->left > 0)
        quantum = min_size(quantum, (size_t)small->left & ~(size_t)7);
    if (!area_refill(area, mutator, bytes, quantum))
        return NULL;
    small->left -= mutator->end - mutator->cursor + QUANTUM_OVERHEAD_BYTES;
    return mutator->cursor;
}

/* Near the heap limit, whether a young collection has left too little to go on with. */
static bool cramped(void) {
    size_t taken = span_bytes(area_span(&heap.large)) + span_bytes(area_span(&heap.pinned));
    FOR_EACH_HEAP (small)
        taken += span_bytes(area_span(&small->area));
    return taken + min_size(budget_bytes(0), memory_capacity() / 8) / 2 > memory_capacity();
}

static void *take_within_budget(struct gc_mutator *mutator, size_t ref_count, size_t bytes) {
    return heap_for(mutator)->left > 0 && !budget_is_spent(0)
               ? take_quantum(mutator, ref_count, bytes)
               : NULL;
}

static void *take_unless_cramped(struct gc_mutator *mutator, size_t ref_count, size_t bytes) {
    return cramped() ? NULL : take_quantum(mutator, ref_count, bytes);
}

static void *take_large(struct gc_mutator *mutator, size_t ref_count, size_t bytes) {
    struct area *area = wants_pinned ? &heap.pinned : &heap.large;
    void *memory = area_allocate(area, bytes);
    if (!memory)
        return NULL;
    livemap_note_slots(gc_object_init(memory, ref_count, bytes));
    area->used_bytes += bytes;
    budget_charge(wants_pinned ? POH : LOH, bytes + (wants_pinned ? 0 : LARGE_OVERHEAD_BYTES));
    count_birth(mutator, bytes, BORN_LARGE);
    return memory;
}

/* New objects cannot use the gaps that a sweep leaves in generation 2, so gen2=sweep compacts once
 * before it calls a heap full that may be nearly empty. */
static void *compact_and_take(struct gc_mutator *mutator, size_t ref_count, size_t bytes) {
    if (options.gen2 != GEN2_SWEEP)
        return NULL;
    last_resort = true;
    collect_now(mutator, 2, GC_REASON_HEAP_LIMIT);
    last_resort = false;
    return wants_pinned || bytes >= large_from_bytes ? take_large(mutator, ref_count, bytes)
                                                     : take_quantum(mutator, ref_count, bytes);
}

static void *allocate_small(struct gc_mutator *mutator, size_t ref_count, size_t bytes) {
    static const struct rung ladder[] = {{.source = take_within_budget},
                                         {take_unless_cramped, AFTER_YOUNG, GC_REASON_ALLOCATION},
                                         {take_quantum, AFTER_FULL, GC_REASON_HEAP_LIMIT},
                                         {.source = compact_and_take},
                                         {0}};
    return climb_ladder(ladder, mutator, ref_count, bytes);
}

static void *allocate_large(struct gc_mutator *mutator, size_t ref_count, size_t bytes) {
    static const struct rung ladder[] = {{.source = take_large},
                                         {take_large, AFTER_FULL, GC_REASON_HEAP_LIMIT},
                                         {.source = compact_and_take},
                                         {0}};
    cycle_poll_sweep();
    if (budget_is_spent(wants_pinned ? POH : LOH) && !cycle_keeps_up())
        collect_now(mutator, 0, GC_REASON_LARGE_ALLOCATION);
    return climb_ladder(ladder, mutator, ref_count, bytes);
}

static void *allocate(struct gc_mutator *mutator, size_t ref_count, size_t bytes) {
    if (GC_LIKELY(!wants_pinned))
        return bump_allocate(mutator, ref_count, bytes, allocate_small, allocate_large);
    heap_lock(mutator);
    void *memory = allocate_large(mutator, ref_count, bytes);
    heap_unlock();
    return memory;
}

/* young=copy has no such heap, and its large objects may slide, so there it is an ordinary object.
 */
gc_ref allocate_pinned(struct gc_thread *thread, size_t bytes) {
    wants_pinned = !options.young_copies;
    gc_ref object = gc_alloc_slow(thread, 0, bytes);
    wants_pinned = false;
    return object;
}

static void shrink(void) {
    area_trim(&heap.large);
    area_trim(&heap.pinned);
    FOR_EACH_HEAP (small)
        area_trim(&small->area);
    if (options.young_copies) {
        area_trim(&generations.eden);
        area_trim(&generations.survivors[0]);
        area_trim(&generations.survivors[1]);
    }
}

static void request_large_compaction(void) {
    heap.large_compaction_asked = options.loh_compaction == LOH_ONCE;
}

static bool holds(gc_ref object) {
    if (options.young_copies)
        return generations_hold(object);
    bool held = area_holds(&heap.large, object) || area_holds(&heap.pinned, object);
    FOR_EACH_HEAP (small)
        held |= area_holds(&small->area, object);
    return held;
}

const struct policy policy = {
    .has_large_space = true,
    .start = start,
    .allocate = allocate,
    .collect = collect,
    .holds = holds,
    .shrink = shrink,
    .request_large_compaction = request_large_compaction,
};

/* Background collection of generation 2 and the LOH. It condemns what was in them at its start, and
 * never moves an object. Every small object above that counts as live, so its slots are roots: the
 * thread scans them as they are promoted, and the finishing pause scans the rest. */
#include "dotnet.h"

#include "common/roots.h"
#include "common/world.h"

#define STEP_BYTES (64 * CHUNK_BYTES)

enum background_state background_state;

static struct {
    struct gc_collection *collection;
    char *ceiling[ZONE_COUNT]; /* objects below it are condemned */
    struct {
        struct span condemned;
        char *scanned; /* while marking: slots from the ceiling to here have been roots */
        char *swept, *gap;
        struct holes free;
    } heaps[MAX_WORKERS];
    struct outcome outcome;
} cycle;

GC_INLINE bool is_condemned(const void *address) {
    return address && !reaches(address, cycle.ceiling[zone_of(address) - zones]);
}

GC_INLINE void visit(struct tracing *tracing, gc_ref *slot, gc_ref object) {
    (void)slot;
    if (is_condemned(object) && claim_bit(&chunk_of(object)->marks, word_in_chunk(object)))
        trace_push(tracing, object);
}

GC_INLINE size_t enter(struct tracing *tracing, gc_ref object, bool first) {
    (void)tracing;
    if (first)
        livemap_mark_words(object_span(object));
    return object->ref_count;
}

SERIAL_TRACE_KIND(marking, TRACE_PREFETCHED | TRACE_BESIDE_MUTATORS, enter, visit);

static void mark_from_slots(const slot_list *slots) {
    marking.visit(BACKGROUND_TRACER, slots->items, slots->count);
}

static void mark_from_span(struct span span) {
    struct tracing tracing = tracing_open(BACKGROUND_TRACER, TRACE_BESIDE_MUTATORS);
    for (char *at = chunk_address(chunk_of(span.start)); at < span.end; at += CHUNK_BYTES)
        for (uint64_t slots = chunk_of(at)->slots; slots; slots &= slots - 1) {
            gc_ref *slot = (gc_ref *)at + __builtin_ctzll(slots);
            visit(&tracing, slot, trace_load(&tracing, slot));
        }
    tracing_close(BACKGROUND_TRACER, &tracing);
}

static bool mark_step(void) {
    if (marking.step(BACKGROUND_TRACER, MARKING_STEP_WORK))
        return true;
    for (unsigned i = 0; i < heap.count; i++) {
        struct span fresh = {cycle.heaps[i].scanned, heap.small[i].floor[1]};
        if (fresh.start == fresh.end)
            continue;
        fresh.end = cycle.heaps[i].scanned += min_size(span_bytes(fresh), STEP_BYTES);
        mark_from_span(fresh);
        return true;
    }
    return false;
}

void background_adopt(const span_list *promoted) {
    for (size_t i = 0; i < promoted->count; i++) {
        struct span span = promoted->items[i];
        if (is_condemned(span.start)) {
            livemap_mark_words(span);
            cycle.outcome.before[2] += span_bytes(span);
        }
        mark_from_span(span);
    }
}

/* The young collection just before has left slot bits on all that is young. */
static void mark_from_roots(void) {
    mark_from_slots(&roots.slots);
    for (unsigned i = 0; i < heap.count; i++)
        mark_from_span((struct span){cycle.heaps[i].scanned, heap.small[i].area.top});
}

static void set_ceiling(struct span span, char *ceiling) {
    for (char *at = span.start; at < span.end; at += ZONE_BYTES)
        cycle.ceiling[zone_of(at) - zones] = ceiling;
}

void background_begin(enum gc_reason reason) {
    cycle.collection = collection_open(2, reason);
    cycle.collection->flags |= GC_CONCURRENT;
    enter_phase(cycle.collection, GC_PHASE_ROOTS);
    cycle.outcome = (struct outcome){.before[2] = heap.bytes[2]};
    set_ceiling((struct span){heap.large.start, heap.large.end}, NOWHERE);
    for (unsigned i = 0; i < heap.count; i++) {
        struct span condemned = cycle.heaps[i].condemned = generation_span(&heap.small[i], 2);
        cycle.heaps[i].scanned = condemned.end;
        set_ceiling(heap_slice(&heap.small[i]), condemned.end);
    }
    cards_begin_mod_union();
    roots_gather(GC_FULL);
    mark_from_roots();
    background_state = BACKGROUND_MARKING;
    background_run(mark_step, cycle.collection, GC_PHASE_MARK);
}

/* Cards hold the young collections' notes too, so every card that is taken goes back. */
static void sift_live(struct card_finds *finds, gc_ref *strip, uint64_t candidates) {
    const struct chunk *chunk = chunk_of(strip);
    uint64_t slots = chunk->slots & (is_condemned(strip) ? chunk->marks : ~UINT64_C(0));
    card_dirty(&gc_barrier.table, strip);
    for (candidates &= slots >> word_in_chunk(strip); candidates; candidates &= candidates - 1)
        finds->slots.items[finds->slots.count++] = strip + __builtin_ctzll(candidates);
}

static void drain(const struct trace_kind *kind) {
    trace_drain(kind);
    while (kind->step(BACKGROUND_TRACER, PTRDIFF_MAX))
        continue;
}

static gc_ref survivor(gc_ref object) {
    return !is_condemned(object) || is_marked(object) ? object : NULL;
}

static void record_sweep(void) {
    struct gc_collection *collection = cycle.collection;
    size_t largest = 0, span = 0;
    for (unsigned i = 0; i < heap.count; i++) {
        largest = max_size(largest, holes_largest(&cycle.heaps[i].free));
        span += span_bytes(cycle.heaps[i].condemned);
    }
    collection->condemned_bytes[2] = cycle.outcome.before[2] + cycle.outcome.before[LOH];
    collection->survived_bytes[2] = cycle.outcome.survived[2] + cycle.outcome.survived[LOH];
    collection->used_after_bytes = collection->used_before_bytes - collection->condemned_bytes[2] +
                                   collection->survived_bytes[2];
    collection->free_bytes = cycle.outcome.gen2_free_bytes = span - cycle.outcome.survived[2];
    collection->largest_free_bytes = largest;
}

static bool sweep_step(void) {
    for (unsigned i = 0; i < heap.count; i++) {
        struct span rest = {cycle.heaps[i].swept, cycle.heaps[i].condemned.end};
        if (rest.start == rest.end)
            continue;
        struct span part = {rest.start,
                            cycle.heaps[i].swept += min_size(span_bytes(rest), STEP_BYTES)};
        cycle.outcome.survived[2] += livemap_marked_bytes(part);
        livemap_sweep(part, &cycle.heaps[i].gap, &cycle.heaps[i].free);
        if (part.end == rest.end)
            holes_add(&cycle.heaps[i].free, (struct span){cycle.heaps[i].gap, rest.end});
        return true;
    }
    record_sweep();
    observer_collection_end(cycle.collection);
    return false;
}

/* The sweep will find the holes below the floor again, joined with the new ones. */
static void keep_holes_above(struct holes *free, const char *floor) {
    size_t count = free->spans.count;
    holes_clear(free);
    for (size_t i = 0; i < count; i++)
        if (free->spans.items[i].start >= floor)
            holes_add(free, free->spans.items[i]);
}

static void begin_sweep(void) {
    struct gc_collection *collection = cycle.collection;
    enter_phase(collection, GC_PHASE_SWEEP);
    collection->used_before_bytes =
        heap.bytes[0] + heap.bytes[1] + heap.bytes[2] + heap.large.used_bytes;
    collection->promoted_bytes = collection->promoted_objects = 0;
    collection->condemned_bytes[0] = collection->survived_bytes[0] = 0;
    collection->condemned_bytes[1] = collection->survived_bytes[1] = 0;
    cycle.outcome.before[LOH] = heap.large.used_bytes;
    area_settle(&heap.large, area_plan(&heap.large, false), false);
    cycle.outcome.survived[LOH] = heap.large.used_bytes;
    for (unsigned i = 0; i < heap.count; i++) {
        cycle.heaps[i].swept = cycle.heaps[i].gap = cycle.heaps[i].condemned.start;
        cycle.heaps[i].free.least_bytes = heap.small[i].free[1].least_bytes;
        holes_clear(&cycle.heaps[i].free);
        keep_holes_above(&heap.small[i].free[1], cycle.heaps[i].condemned.end);
    }
}

void background_finish_marking(void) {
    struct gc_collection *collection = cycle.collection;
    background_cancel();
    collection_prepare(collection, false);
    mark_from_roots();
    enter_phase(collection, GC_PHASE_CARDS);
    cards_end_mod_union();
    mark_from_slots(&cards_scan(heap_base, sift_live, &collection->dirty_cards)->slots);
    enter_phase(collection, GC_PHASE_MARK);
    drain(&marking);
    roots_settle(&marking, drain, survivor);
    begin_sweep();
    collection_complete(collection);
    background_state = BACKGROUND_SWEEPING;
    background_run(sweep_step, collection, GC_PHASE_SWEEP);
}

/* What the young collections added to the list meanwhile lies above all that was swept. */
static void adopt_free_list(struct holes *free, struct holes *swept) {
    for (size_t i = 0; i < free->spans.count; i++)
        holes_add(swept, free->spans.items[i]);
    struct holes spare = *free;
    *free = *swept;
    *swept = spare;
}

bool background_finish_sweep(bool wait) {
    if (background_state != BACKGROUND_SWEEPING || (!wait && background_busy()))
        return false;
    bool swept_here = background_finish();
    for (unsigned i = 0; i < heap.count; i++)
        adopt_free_list(&heap.small[i].free[1], &cycle.heaps[i].free);
    heap.bytes[2] -= cycle.outcome.before[2] - cycle.outcome.survived[2];
    cycle.outcome.after[2] = heap.bytes[2];
    cycle.outcome.after[LOH] = heap.large.used_bytes;
    budgets_update(2, 2, cycle.outcome);
    background_state = BACKGROUND_IDLE;
    return swept_here;
}

void background_abandon(void) {
    if (background_state == BACKGROUND_MARKING ||
        (background_state == BACKGROUND_SWEEPING && background_busy()))
        observer_collection_end(cycle.collection);
}

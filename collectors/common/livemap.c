#include "livemap.h"

#include "roots.h"

struct chunk *chunks;
/* The difference of two is a run of bits, for less than shifts cost. The last is 0. */
static uint64_t single_bits[65];

void livemap_start(void) {
    for (unsigned bit = 0; bit < 64; bit++)
        single_bits[bit] = UINT64_C(1) << bit;
    uintptr_t table = (uintptr_t)memory_map_table(sizeof *chunks, CHUNK_BYTES);
    chunks = (struct chunk *)(table - (uintptr_t)heap_base / CHUNK_BYTES * sizeof *chunks);
}

enum bitmap { MARKS, SLOTS };

static void set_range(enum bitmap bitmap, const void *start, size_t words) {
    struct chunk *chunk = chunk_of(start);
    for (size_t first = word_in_chunk(start); words; chunk++, first = 0) {
        size_t here = min_size(words, 64 - first);
        *(bitmap == MARKS ? &chunk->marks : &chunk->slots) |= low_bits(here) << first;
        words -= here;
    }
}

void livemap_mark_words(struct span objects) {
    set_range(MARKS, objects.start, span_bytes(objects) / 8);
}

void livemap_note_slots(gc_ref object) {
    set_range(SLOTS, object->refs, object->ref_count);
}

/* With one heap, every zone has the same floors, but for those that are not condemned at all. */
static char *condemned_floor, *young_floor;

/* Finding an object sets its first bit; the others wait until its header has been prefetched. */
GC_INLINE void find(struct tracing *tracing, gc_ref object, char *floor) {
    if (reaches(object, floor) && claim_bit(&chunk_of(object)->marks, word_in_chunk(object)))
        trace_push(tracing, object);
}

/* Objects that reach into another shard's stripe, and so get their other bits after the trace. */
static VECTOR(gc_ref) straddlers;

static void mark_later(gc_ref object) {
    workers_lock();
    VECTOR_PUSH(straddlers, object);
    workers_unlock();
}

GC_INLINE void mark_whole(gc_ref object) {
    livemap_mark_words(object_span(object));
    livemap_note_slots(object);
}

GC_INLINE void mark_rest(struct tracing *tracing, gc_ref object, char *youngest_floor) {
    size_t words = object->bytes / 8, count = object->ref_count, at = word_in_chunk(object);
    tracing->tally.young_objects += reaches(object, youngest_floor);
    if (GC_UNLIKELY(at + words > 64)) {
        if (tracing->style & TRACE_SHARDED && !same_stripe(object, object_span(object).end - 1))
            mark_later(object);
        else
            mark_whole(object);
        return;
    }
    struct chunk *chunk = chunk_of(object);
    const uint64_t *first = &single_bits[at];
    chunk->marks |= first[words] - first[0];
    chunk->slots |= first[2 + count] - first[2];
}

GC_INLINE void visit_one_heap(struct tracing *tracing, gc_ref *slot, gc_ref object) {
    (void)slot;
    find(tracing, object, condemned_floor);
}

GC_INLINE size_t enter_one_heap(struct tracing *tracing, gc_ref object, bool first) {
    size_t count = object->ref_count;
    if (first)
        mark_rest(tracing, object, young_floor);
    return count;
}

GC_INLINE void visit_by_zone(struct tracing *tracing, gc_ref *slot, gc_ref object) {
    (void)slot;
    find(tracing, object, zone_of(object)->condemned_floor);
}

GC_INLINE size_t enter_by_zone(struct tracing *tracing, gc_ref object, bool first) {
    if (first)
        mark_rest(tracing, object, zone_of(object)->generation_floor[0]);
    return object->ref_count;
}

GC_INLINE bool is_condemned(gc_ref object) {
    return reaches(object, zone_of(object)->condemned_floor);
}

GC_INLINE void prefetch_marks(struct edge edge) {
    __builtin_prefetch(chunk_of(edge.target), 1);
}

TRACE_KIND(depth_first, TRACE_PREFETCHED, enter_one_heap, visit_one_heap, is_condemned,
           prefetch_marks);
SERIAL_TRACE_KIND(breadth_first, TRACE_BREADTH_FIRST, enter_one_heap, visit_one_heap);
TRACE_KIND(several_heaps, TRACE_PREFETCHED, enter_by_zone, visit_by_zone, is_condemned,
           prefetch_marks);
const struct trace_kind *const mark_depth_first = &depth_first;
const struct trace_kind *const mark_breadth_first = &breadth_first;
const struct trace_kind *const mark_several_heaps = &several_heaps;

static gc_ref marked_survivor(gc_ref object) {
    return !is_condemned(object) || is_marked(object) ? object : NULL;
}

void livemap_mark(struct gc_collection *collection, const struct trace_kind *kind,
                  const slot_list *card_slots) {
    enter_phase(collection, GC_PHASE_MARK);
    const struct zone *upper_half = zone_of(heap_base + SPACE_BYTES);
    condemned_floor = reaches(heap_base, zone_of(heap_base)->condemned_floor)
                          ? heap_base
                          : upper_half->condemned_floor;
    young_floor = upper_half->generation_floor[0];
    trace_slots(kind, &roots.slots);
    if (card_slots)
        trace_slots(kind, card_slots);
    trace_drain(kind);
    roots_settle(kind, trace_drain, marked_survivor);
    while (straddlers.count)
        mark_whole(straddlers.items[--straddlers.count]);
}

size_t livemap_marked_bytes(struct span span) {
    size_t words = 0;
    for (struct chunk *chunk = chunk_of(span.start), *end = chunk_after(span); chunk < end; chunk++)
        words += (size_t)__builtin_popcountll(chunk->marks);
    return words * 8;
}

gc_ref livemap_next(char *from, char *end) {
    for (; from < end; from = align_up(from + 1, CHUNK_BYTES)) {
        uint64_t marks = chunk_of(from)->marks >> word_in_chunk(from);
        if (marks)
            return (gc_ref)(from + 8 * (size_t)__builtin_ctzll(marks));
    }
    return NULL;
}

void livemap_sweep(struct span span, char **gap, struct holes *holes) {
    char *address = span.start, *open = *gap;
    for (struct chunk *chunk = chunk_of(address), *end = chunk_after(span); chunk < end;
         chunk++, address += CHUNK_BYTES) {
        uint64_t marks = chunk->marks;
        *chunk = (struct chunk){.slots = chunk->slots & marks};
        while (marks) {
            uint64_t after_plug = marks + (marks & -marks); /* the carry runs through the plug */
            char *plug = address + 8 * (size_t)__builtin_ctzll(marks);
            if (plug != open)
                holes_add(holes, (struct span){open, plug});
            open = address + (after_plug ? 8 * (size_t)__builtin_ctzll(after_plug) : CHUNK_BYTES);
            marks &= after_plug;
        }
    }
    *gap = open;
}

void livemap_drop_dead(struct span span) {
    for (struct chunk *chunk = chunk_of(span.start), *end = chunk_after(span); chunk < end; chunk++)
        *chunk = (struct chunk){.slots = chunk->slots & chunk->marks};
}

void livemap_clear_marks(struct span span) {
    for (struct chunk *chunk = chunk_of(span.start), *end = chunk_after(span); chunk < end; chunk++)
        chunk->marks = 0;
}

void livemap_forget(struct span span) {
    struct chunk *first = chunk_of(span.start);
    memset(first, 0, (size_t)(chunk_after(span) - first) * sizeof *first);
}

static unsigned condemned_generation;

static void sift_younger(struct card_finds *finds, gc_ref *strip, uint64_t candidates) {
    unsigned holder = zone_generation(strip), condemned = condemned_generation;
    if (holder <= condemned)
        return;
    candidates &= chunk_of(strip)->slots >> word_in_chunk(strip);
    gc_ref **out = finds->slots.items + finds->slots.count;
    size_t cross = 0, useful = 0;
    for (; candidates; candidates &= candidates - 1) {
        gc_ref *slot = strip + __builtin_ctzll(candidates);
        unsigned target = zone_generation(*slot);
        out[useful] = slot;
        useful += target <= condemned;
        cross += target < holder;
    }
    size_t half = heap_offset(strip) / SPACE_BYTES;
    finds->slots.count += useful;
    finds->useful[half] += useful;
    finds->cross[half] += cross;
    if (cross > useful)
        card_dirty(&gc_barrier.table, strip);
}

const struct card_finds *livemap_scan_cards(struct gc_collection *collection, unsigned condemned,
                                            char *floor) {
    enter_phase(collection, GC_PHASE_CARDS);
    condemned_generation = condemned;
    return cards_scan(floor, sift_younger, &collection->dirty_cards);
}

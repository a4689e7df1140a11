/* The three kinds of trace that mark, from one pair of inline functions. */
#include "algorithms/mark.h"

#include "algorithms/marking.h"
#include "roots/roots.h"

/* With one heap, every zone has the same floors, but for those that are not condemned at all. */
static char *condemned_floor, *young_floor;

GC_INLINE void find(struct tracing *tracing, gc_ref object, char *floor) {
    if (reaches(object, floor))
        mark_first_word(tracing, object);
}

/* Objects that reach into another shard's stripe, and so get their other bits after the trace. */
static VECTOR(gc_ref) straddlers;

void mark_later(gc_ref object) {
    workers_lock();
    VECTOR_PUSH(straddlers, object);
    workers_unlock();
}

GC_INLINE void mark_rest(struct tracing *tracing, gc_ref object, char *youngest_floor) {
    tracing->tally.objects++;
    tracing->tally.young_objects += reaches(object, youngest_floor);
    mark_other_words(tracing, object);
}

GC_INLINE void visit_one_heap(struct tracing *tracing, gc_ref *slot, gc_ref object) {
    if (!is_near_leaf(tracing, slot, object))
        find(tracing, object, condemned_floor);
    else if (reaches(object, condemned_floor) && !is_marked(object))
        mark_rest(tracing, object, young_floor);
}

GC_INLINE size_t enter_one_heap(struct tracing *tracing, gc_ref object, bool first) {
    size_t count = object->ref_count;
    if (first)
        mark_rest(tracing, object, young_floor);
    return count;
}

GC_INLINE void visit_by_zone(struct tracing *tracing, GC_UNUSED gc_ref *slot, gc_ref object) {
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

TRACE_KIND(depth_first, TRACE_PREFETCHED | TRACE_FORESEEING, enter_one_heap, visit_one_heap,
           is_condemned, prefetch_marks);
SERIAL_TRACE_KIND(breadth_first, TRACE_BREADTH_FIRST, enter_one_heap, visit_one_heap);
TRACE_KIND(several_heaps, TRACE_PREFETCHED, enter_by_zone, visit_by_zone, is_condemned,
           prefetch_marks);
const struct trace_kind *const mark_depth_first = &depth_first;
const struct trace_kind *const mark_breadth_first = &breadth_first;
const struct trace_kind *const mark_several_heaps = &several_heaps;

static gc_ref marked_survivor(gc_ref object) {
    return !is_condemned(object) || is_marked(object) ? object : NULL;
}

struct tally livemap_mark(struct gc_collection *collection, const struct trace_kind *kind,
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
    struct tally tally = trace_take_tally();
    collection->marked_objects = tally.objects;
    return tally;
}

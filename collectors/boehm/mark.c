/* Conservative marking: any word that looks like a reference is taken for one. */
#include "boehm.h"

#include "common/roots.h"
#include "common/world.h"

/* The cycle in which a false reference last pointed into each block. Workers race to store the
 * same number, as relaxed atomics. */
static uint32_t *blacklist;
static uint32_t cycle = 2;

void marking_start(void) {
    blacklist = memory_map_table(sizeof *blacklist, BLOCK_BYTES);
}

void marking_begin_cycle(void) {
    cycle++;
}

uint32_t last_blacklisted(uint32_t block, size_t length) {
    while (length--)
        if (blacklist[block + length] + 1 >= cycle)
            return block + (uint32_t)length;
    return NO_BLOCK;
}

/* For a word in the heap's range that may point inside an object, or at none. Returns the object
 * if it is newly marked and must be scanned. */
static __attribute__((noinline)) gc_ref mark_inexact(const void *address, bool interior) {
    struct slot_place place = blocks_locate(&heap.blocks, address, BLOCK_SHIFT);
    if (!place.object || !interior) {
        __atomic_store_n(&blacklist[block_number(address, BLOCK_SHIFT)], cycle, __ATOMIC_RELAXED);
        return NULL;
    }
    bool found =
        claim_bit(&(struct tracing){.style = TRACE_PARALLEL},
                  block_word(heap.blocks.marks, place.block, place.slot, BLOCK_SHIFT), place.slot);
    return found && !(heap.blocks.heads[place.block].flags & BLOCK_POINTER_FREE) ? place.object
                                                                                 : NULL;
}

GC_INLINE void visit(struct tracing *tracing, gc_ref *slot, gc_ref object) {
    (void)slot;
    size_t at = heap_offset(object);
    if (at >= heap.extent_bytes)
        return;
    size_t block = at >> BLOCK_SHIFT, offset = at % BLOCK_BYTES;
    const struct block_head *head = &heap.blocks.heads[block];
    /* One product gives the slot and, in its low half, whether the offset is a whole slot's. The
     * padding after the last slot passes for one more, which the sweep ignores. */
    uint64_t product = offset * head->reciprocal;
    if (GC_UNLIKELY((uint32_t)product >= head->reciprocal)) {
        object = mark_inexact(object, options.interior_pointers);
        if (object)
            trace_push(tracing, object);
        return;
    }
    size_t index = product >> 32;
    if (claim_bit(tracing, block_word(heap.blocks.marks, block, index, BLOCK_SHIFT), index) &&
        !(head->flags & BLOCK_POINTER_FREE))
        trace_push(tracing, object);
}

/* The size comes from the block: the collector knows nothing of an object but where it starts. */
GC_INLINE size_t enter(struct tracing *tracing, gc_ref object, bool first) {
    (void)tracing, (void)first;
    size_t block = heap_offset(object) >> BLOCK_SHIFT, bytes = heap.blocks.heads[block].slot_bytes;
    if (GC_UNLIKELY(!bytes))
        bytes = heap.blocks.infos[block].bytes;
    return (bytes - GC_HEADER_BYTES) / sizeof(gc_ref);
}

TRACE_KIND(marking, TRACE_PREFETCHED, enter, visit);
const struct trace_kind *const conservative_marking = &marking;

/* Reads whole frames, padding and all, and those of a blocked thread while it runs. */
static __attribute__((no_sanitize("address", "thread"))) void
mark_stack(struct gc_mutator *mutator) {
    for (void *const volatile *word = mutator->stack_top; (void *)word < mutator->stack_base;
         word++) {
        void *address = *word;
        gc_ref object =
            heap_offset(address) < heap.extent_bytes ? mark_inexact(address, true) : NULL;
        if (object)
            *tracers[0].top++ = object;
    }
}

void mark_roots(void) {
    FOR_EACH_MUTATOR (mutator)
        if (mutator->stack_base)
            mark_stack(mutator);
    trace_slots(&marking, &roots.slots);
}

void mark_dirty_block(char *block) {
    struct tracing tracing = tracing_open(&tracers[0], 0);
    for (char *at = block, *end = block + BLOCK_BYTES; at < end;) {
        struct slot_place place = blocks_locate(&heap.blocks, at, BLOCK_SHIFT);
        if (!place.object || (char *)place.object + place.bytes <= at)
            break;
        char *stop =
            at + min_size((size_t)((char *)place.object + place.bytes - at), (size_t)(end - at));
        if (place_has_bit(heap.blocks.marks, place, BLOCK_SHIFT))
            for (gc_ref *slot = (gc_ref *)at; slot < (gc_ref *)stop; slot++)
                visit(&tracing, slot, *slot);
        at = stop;
    }
    tracing_close(&tracers[0], &tracing);
}

#ifdef GCLAB_SANITIZED
/* AddressSanitizer would otherwise move locals off the stack, where no scan finds them. */
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "detect_stack_use_after_return=0";
}
#endif

/* Allocation by bumping a pointer through a thread's buffer. */
#pragma once

#include "mutator.h"

/* No collector's large objects are smaller than this. */
#define MIN_LARGE_BYTES 256

/* Objects of this size and up bypass the buffers. */
extern size_t large_from_bytes;

GC_INLINE bool bump_fits(const struct gc_mutator *mutator, size_t bytes) {
    return bytes <= (size_t)(mutator->limit - mutator->cursor);
}

GC_INLINE void *bump_take(struct gc_mutator *mutator, size_t bytes) {
    char *memory = mutator->cursor;
    mutator->cursor = memory + bytes;
    return memory;
}

GC_INLINE gc_ref bump_alloc(struct gc_thread *thread, size_t ref_count, size_t bytes) {
    struct gc_mutator *mutator = mutator_of(thread);
    bool surely_small = __builtin_constant_p(bytes) && bytes < MIN_LARGE_BYTES;
    if (GC_UNLIKELY(!bump_fits(mutator, bytes) || (!surely_small && bytes >= large_from_bytes)))
        return gc_alloc_slow(thread, ref_count, bytes);
    return gc_object_init(bump_take(mutator, bytes), ref_count, bytes);
}

/* The slow path. */

/* Takes the object from the part of the buffer that is not zeroed yet; NULL if it does not fit. */
void *bump_extend(struct gc_mutator *mutator, size_t bytes);
/* Called with the heap lock. Returns zeroed and counted memory for the object; or the mutator's
 * cursor, having installed a buffer that holds it; or NULL if the heap is full. */
typedef void *bump_source(struct gc_mutator *mutator, size_t ref_count, size_t bytes);
/* A whole policy.allocate: tries the buffer, and then the source for objects of this size. */
void *bump_allocate(struct gc_mutator *mutator, size_t ref_count, size_t bytes, bump_source *small,
                    bump_source *large);

/* The source for a nursery of `nursery_bytes`. If islands leave it no room even after a collection,
 * a nursery's worth of objects come from `old` before the next try. */
void *bump_young_or_old(struct gc_mutator *mutator, size_t ref_count, size_t bytes,
                        bump_source *young, bump_source *old, size_t nursery_bytes);
/* What is left of that nursery's worth. Every collection ends it. */
extern size_t bypass_bytes;

void bump_install(struct gc_mutator *mutator, char *start, char *end);
/* Counts the bytes in the buffer, and drops the rest of it. */
void bump_retire(struct gc_mutator *mutator);
/* `usual` bytes for a lone thread; several take more at a time, so that they seldom meet at the
 * heap lock, but no more than a small share of `space_bytes`. */
size_t bump_buffer_bytes(size_t usual, size_t space_bytes);

/* Allocation by bumping a pointer through a thread's buffer. */
#pragma once

#include "threads/mutator.h"

/* No collector's large objects are smaller than this. */
#define MIN_LARGE_BYTES 256

/* Small enough to be in the first-level cache when the objects are written. */
#define ZEROING_BYTES 8192
/* Each allocation fetches a line of what is zeroed next, so that the misses overlap the program. */
#define BUMP_PREFETCH_BYTES (ZEROING_BYTES + ZEROING_BYTES / 4)

/* Objects of this size and up bypass the buffers. */
extern size_t large_from_bytes;

GC_INLINE bool bump_fits(const struct gc_mutator *mutator, size_t bytes) {
    return bytes <= (size_t)(mutator->limit - mutator->cursor);
}

GC_INLINE void *bump_take(struct gc_mutator *mutator, size_t bytes) {
    char *memory = mutator->cursor;
    mutator->cursor = memory + bytes;
    __builtin_prefetch((void *)((uintptr_t)memory + BUMP_PREFETCH_BYTES), 0, 2);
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
/* Set where most buffers are given back early, so that little is zeroed ahead. */
extern bool bump_buffers_are_fleeting;

void bump_install(struct gc_mutator *mutator, char *start, char *end);
/* Counts the bytes in the buffer, and drops the rest of it. */
void bump_retire(struct gc_mutator *mutator);
/* `usual` bytes for a lone thread; several take more at a time, so that they seldom meet at the
 * heap lock, but no more than a small share of `space_bytes`. */
size_t bump_buffer_bytes(size_t usual, size_t space_bytes);

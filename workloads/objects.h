/* The shapes of object that the built-in workloads share. */
#pragma once

#include "workload.h"

/* Arrays are laid out as Mono's are: 32 bytes beside their elements. */
#define ARRAY_HEADER_BYTES ((size_t)32)
#define MIN_BUFFER_BYTES (ARRAY_HEADER_BYTES + 8)
#define MAX_BUFFER_BYTES GIB
#define MAX_SLOTS ((GC_MAX_OBJECT_BYTES - ARRAY_HEADER_BYTES) / 8)
#define MAX_OPS 1e15

GC_INLINE uint64_t round_up_8(uint64_t bytes) {
    return (bytes + 7) & ~UINT64_C(7);
}

GC_INLINE uint64_t *words_of(gc_ref object, size_t ref_count) {
    return gc_data(object, ref_count);
}

/* A buffer has no references. Its first element is a stamp, for checksums. */
GC_INLINE uint64_t *stamp_of(gc_ref buffer) {
    return words_of(buffer, 0) + (ARRAY_HEADER_BYTES - GC_HEADER_BYTES) / 8;
}

GC_INLINE uint64_t stamp_or_0(gc_ref buffer) {
    return buffer ? *stamp_of(buffer) : 0;
}

GC_INLINE gc_ref new_buffer(struct gc_thread *gc, size_t bytes, uint64_t stamp) {
    gc_ref buffer = gc_alloc(gc, 0, bytes);
    *stamp_of(buffer) = stamp;
    return buffer;
}

GC_INLINE gc_ref new_table(struct gc_thread *gc, size_t slots) {
    return gc_alloc(gc, slots, ARRAY_HEADER_BYTES + 8 * slots);
}

/* Puts a buffer in a slot, and returns the stamp of the one that was there. */
GC_INLINE uint64_t replace_buffer(struct gc_thread *gc, gc_ref table, size_t slot, gc_ref buffer) {
    gc_ref old = gc_load(gc, table, slot);
    gc_store(gc, table, slot, buffer);
    return stamp_or_0(old);
}

#include "bump.h"

#include "collection.h"
#include "vector.h"
#include "world.h"

#include <string.h>

/* Small enough to be in the first-level cache when the objects are written. */
#define ZEROING_BYTES 8192
#define STRESS_ZEROING_BYTES 128
#define SHARED_BUFFER_BYTES (128 * KIB)

size_t large_from_bytes = SIZE_MAX, bypass_bytes;

void *bump_extend(struct gc_mutator *mutator, size_t bytes) {
    size_t room = (size_t)(mutator->end - mutator->cursor);
    if (bytes > room)
        return NULL;
    size_t ahead = settings.on_birth ? 0 : settings.stress ? STRESS_ZEROING_BYTES : ZEROING_BYTES;
    if (policy.buffers_are_fleeting)
        ahead = min_size(ahead, (size_t)(mutator->cursor - mutator->start));
    char *limit = mutator->cursor + min_size(bytes + ahead, room);
    if (limit > mutator->limit) {
        memset(mutator->limit, 0, (size_t)(limit - mutator->limit));
        mutator->limit = limit;
    }
    return bump_take(mutator, bytes);
}

void *bump_allocate(struct gc_mutator *mutator, size_t ref_count, size_t bytes, bump_source *small,
                    bump_source *large) {
    bool is_large = bytes >= large_from_bytes;
    void *memory = is_large ? NULL : bump_extend(mutator, bytes);
    if (memory)
        return memory;
    heap_lock(mutator);
    memory = (is_large ? large : small)(mutator, ref_count, bytes);
    heap_unlock();
    /* A new buffer is zeroed outside the lock. */
    return memory && memory == mutator->cursor ? bump_extend(mutator, bytes) : memory;
}

void *bump_young_or_old(struct gc_mutator *mutator, size_t ref_count, size_t bytes,
                        bump_source *young, bump_source *old, size_t nursery_bytes) {
    void *memory = young(mutator, ref_count, bytes);
    if (!memory && bypass_bytes == 0) {
        collect_now(mutator, 0, GC_REASON_ALLOCATION);
        memory = young(mutator, ref_count, bytes);
        bypass_bytes = memory ? 0 : nursery_bytes;
    }
    if (memory)
        return memory;
    bypass_bytes -= min_size(bypass_bytes, bytes);
    return old(mutator, ref_count, bytes);
}

void bump_install(struct gc_mutator *mutator, char *start, char *end) {
    bump_retire(mutator);
    mutator->start = mutator->cursor = mutator->limit = start;
    mutator->end = end;
}

void bump_retire(struct gc_mutator *mutator) {
    mutator->allocated_bytes += (size_t)(mutator->cursor - mutator->start);
    mutator->start = mutator->cursor = mutator->limit = mutator->end = NULL;
}

size_t bump_buffer_bytes(size_t usual, size_t space_bytes) {
    if (settings.threads == 1)
        return usual;
    size_t share = space_bytes / 16 / settings.threads & ~(size_t)7;
    return max_size(usual, min_size(SHARED_BUFFER_BYTES, share));
}

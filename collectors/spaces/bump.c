/* A buffer is zeroed a little at a time, just ahead of the cursor. */
#include "spaces/bump.h"

#include "base/bits.h"
#include "base/settings.h"

#include <string.h>

#define STRESS_ZEROING_BYTES 128        /* so that a slow path comes every few objects */
#define SHARED_BUFFER_BYTES (128 * KIB) /* beyond this, threads meet at the lock no less */

size_t large_from_bytes = SIZE_MAX;
bool bump_buffers_are_fleeting;

void *bump_extend(struct gc_mutator *mutator, size_t bytes) {
    size_t room = (size_t)(mutator->end - mutator->cursor);
    if (bytes > room)
        return NULL;
    size_t ahead = settings.on_birth ? 0 : settings.stress ? STRESS_ZEROING_BYTES : ZEROING_BYTES;
    if (bump_buffers_are_fleeting)
        ahead = min_size(ahead, (size_t)(mutator->cursor - mutator->start));
    char *limit = mutator->cursor + min_size(bytes + ahead, room);
    if (limit > mutator->limit) {
        memset(mutator->limit, 0, (size_t)(limit - mutator->limit));
        mutator->limit = limit;
    }
    return bump_take(mutator, bytes);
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

/* Parallel tracing. The heap's stripes are dealt out to shards, and an object is marked, copied and
 * scanned only by its own shard; a reference to another stripe is sent there. So no object is
 * claimed atomically, and workers do not take a bitmap's cache lines from each other.
 *
 * Shards are played in rounds, and read in one round what was sent in the one before. A worker
 * plays its own shards first, and then steals those that nobody has begun. */
#pragma once

#include "vector.h"
#include "workers.h"

/* Wide enough that the marks of two stripes share no cache line. */
#define STRIPE_SHIFT 18
#define DEALT_STRIPES 256 /* after these, the deal repeats */
#define MAIL_PREFETCH_DISTANCE 128
#define SHARDS_PER_WORKER 2
#define MAX_SHARDS (SHARDS_PER_WORKER * MAX_WORKERS)

/* Without a slot, the target is a stack entry. */
struct edge {
    gc_ref *slot, target;
};

extern unsigned shard_count;
extern uint8_t stripe_shards[DEALT_STRIPES];

GC_INLINE unsigned shard_of(const void *address) {
    return stripe_shards[((uintptr_t)address >> STRIPE_SHIFT) % DEALT_STRIPES];
}

GC_INLINE bool same_stripe(const void *address, const void *other) {
    return ((uintptr_t)address ^ (uintptr_t)other) >> STRIPE_SHIFT == 0;
}

/* `outboxes` has the end of what is being sent to each shard. */
GC_INLINE void shard_send(struct edge **outboxes, const void *address, struct edge edge) {
    struct edge *end = outboxes[shard_of(address)]++;
    __builtin_prefetch(end + MAIL_PREFETCH_DISTANCE, 1);
    *end = edge;
}

struct trace_kind;

void shards_start(void);
/* These do what trace_slots and trace_drain do, on all workers. */
void shards_visit(const struct trace_kind *kind, const slot_list *slots);
void shards_drain(const struct trace_kind *kind);

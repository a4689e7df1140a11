/* What immix's files share. From the bottom up, the heap holds the blocks of lines, the
 * large-object space, and the nursery that copying generations have. */
#pragma once

#include "large.h"
#include "plans/cycle.h"
#include "spaces/area.h"
#include "trace/trace.h"

enum { GENERATIONAL_ADAPTIVE, GENERATIONAL_OFF, GENERATIONAL_STICKY, GENERATIONAL_COPYING };

extern struct immix_options {
    uint64_t generational, concurrent, nursery_bytes, los_threshold, line_bytes, evacuation;
    uint64_t initial_bytes;
    double growth;
} options;

extern struct immix_heap {
    struct area nursery;
    /* With a nursery: small objects are born old, in lines. */
    bool pretenures;
    /* Whether new old objects have their slots noted in the live map, as cards need. If
     * not, the nursery is empty, and stays so until a full trace has noted the slots. */
    bool remembers;
    size_t young_bytes;   /* that the last collection left in the nursery */
    uint64_t freed_bytes; /* by all collections */
    uint64_t evacuated_bytes, lines_recycled, overflow_bytes;
} heap;

#define SNAPSHOT_BUFFER_ENTRIES 256 /* so that threads seldom meet at the queue's lock */

/* A thread's blocks of one kind. */
struct stream {
    struct hold hold; /* of the buffer, if that lies in lines */
    struct run overflow;
    char *cursor_at_overflow;
};

struct immix_mutator {
    struct immix_buffers buffers;
    struct stream streams[BLOCK_KINDS];
    uint64_t overflow_bytes;
    struct span unzeroed; /* of the large object that is being allocated */
    size_t kept_count;
    gc_ref kept[SNAPSHOT_BUFFER_ENTRIES];
};

GC_INLINE struct immix_mutator *immix_mutator(struct gc_mutator *mutator) {
    return (struct immix_mutator *)mutator;
}

GC_INLINE bool is_sticky(void) {
    return options.generational == GENERATIONAL_STICKY;
}

GC_INLINE bool has_nursery(void) {
    return options.generational != GENERATIONAL_OFF && !is_sticky();
}

GC_INLINE unsigned oldest_generation(void) {
    return options.generational != GENERATIONAL_OFF;
}

GC_INLINE bool in_nursery(const void *address) {
    return reaches(address, heap.nursery.start);
}

GC_INLINE bool is_young(gc_ref object) {
    return lines.old_grains ? in_young_line(object) : in_nursery(object);
}

/* immix.c */

/* Makes stores dirty cards unless there can be no young object to point at. */
void set_barrier(void);

/* allocate.c */

void *immix_allocate(struct gc_mutator *mutator, size_t ref_count, size_t bytes);
void immix_retire(struct gc_mutator *mutator);

/* trace.c */

/* What a trace found alive. */
struct survivors {
    uint64_t objects, copied_bytes;
    uint64_t marked_bytes; /* by a full trace: all that it found, but what only the sweep sizes */
    uint64_t promoted_bytes, promoted_objects;
    uint64_t aged_bytes; /* of those, the ones from the half of the nursery that was filled first */
    uint64_t island_bytes; /* young objects that stay in the nursery */
    bool lacked_room;      /* for one of those */
};
/* These trace from the gathered roots, settle the weak references, and reset the nursery. */
struct survivors trace_young(struct gc_collection *collection);
struct survivors trace_all(struct gc_collection *collection, bool evacuates);
/* Lets go of the blocks that survivors are copied into. */
void retire_copy_runs(void);
/* Marks old objects, and ignores young ones. Its tally has their bytes in `slot_bytes`. */
extern const struct trace_kind *const snapshot_marking;

/* collect.c */

unsigned immix_collect(unsigned generation, enum gc_reason reason);
/* Returns whether every survivor found room. */
bool collect_young(enum gc_reason reason);
/* In objects. Buffers must have been retired. */
size_t used_bytes(void);
/* After collection_prepare: adds the new objects, and fills in the sizes before a collection. */
void count_before(struct census *census);

/* A collection of the whole heap, from when its marks are complete. */
struct major {
    struct gc_collection *collection;
    struct census census;
    size_t live_bytes, live_objects;
    size_t large_free_bytes, narrow_young_bytes;
};
/* Sweeps the large objects, and leaves the blocks to sweep_step. */
void major_begin_sweep(struct major *major);
/* Once it is known how many bytes of the condemned ones were dead. */
void major_count_dead(struct major *major, size_t dead_bytes);
/* Reads only what the sweep writes, so the background thread may call it. */
void major_record(const struct major *major);

/* snapshot.c */

/* In a pause: begins a cycle, or does what the present one needs next. */
void snapshot_advance(enum gc_reason reason);
/* In a pause: takes the present cycle, if any, to its end. */
pause_work snapshot_finish;
/* With the heap lock: whether the present cycle needs a pause. */
bool snapshot_wants_pause(void);

/* sizing.c */

extern struct sizing {
    size_t heap_bytes;    /* of all spaces, at which the whole heap is collected */
    size_t room_bytes;    /* what the last such collection left of that */
    size_t nursery_bytes; /* allocated between two minors */
    size_t burst_bytes;   /* born old before that nursery is used */
    size_t handed_at_collection;
} sizing;

void sizing_start(void);
/* What the old generation can still take before the whole heap should be collected. */
size_t old_room(void);
/* What a nursery could have: all that is not in the old generation's blocks. */
size_t empty_room(void);
/* Whether a mutator may take this many more bytes in empty blocks. */
bool may_take(size_t bytes);
bool major_is_due(void);
/* As a full collection begins: chooses the blocks to empty, and says if there are any. */
bool plan_evacuation(bool urgent);
/* After it: whether the room is still in holes that the last allocations could not use. */
bool is_starved(bool urgent);
void size_for_cycle(void);
void size_after_minor(const struct gc_collection *collection, const struct survivors *survivors);
/* Once the blocks are relisted; after a cycle that is with the heap lock, and not in a pause. */
void size_after_major(const struct major *major);

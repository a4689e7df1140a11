/* Objects that were drawn from a real program's allocations, and followed until they died. Times
 * are on the clock of bytes that the whole process had allocated. No object's contents are kept. */
#pragma once

#include "base/values/error.h"

#define REFERENCES_UNKNOWN UINT32_MAX

struct life {
    uint32_t type;       /* from lives_type */
    uint32_t references; /* its slots, or REFERENCES_UNKNOWN; 0 if the collector never scans it */
    uint64_t bytes;      /* as the runtime counts them, header and rounding included */
    uint64_t weight;     /* the allocated bytes that it stands for */
    uint64_t born;
    uint64_t alive_at; /* the last collection that condemned and kept it; `born` if none did */
    uint64_t dead_at;  /* the collection that freed it; GC_UNKNOWN if none did */
    bool is_pinned;    /* in some collection */
    bool is_in_pinned_heap;
    bool is_finalizable;
};

struct lives {
    GArray *samples;  /* of struct life, in any order */
    GPtrArray *types; /* their names */
    GHashTable *type_numbers;
    uint64_t offered, stride; /* for lives_add */
    uint64_t allocated_bytes; /* the clock at the end */
    unsigned threads;         /* that allocated; 0 if unknown */
    /* For each of the run's collections, in order of start: the clock then, the part of its
     * pause that went into following the samples, and the part that went into marking from stacks
     * and handles (0 if unknown). Each may be left empty. */
    GArray *clocks, *overheads_ns, *roots_ns;
    /* What following the samples added outside pauses, in the measured time; GC_UNKNOWN if it is
     * much and cannot be told. */
    uint64_t mutator_overhead_ns;
};

/* The clock at a collection that has one. */
static inline uint64_t lives_clock(const struct lives *lives, unsigned collection) {
    return g_array_index(lives->clocks, uint64_t, collection);
}

struct lives *lives_new(void);
void lives_free(struct lives *lives);
/* Adds a sample whose fate is known. Past a few hundred thousand, fewer stand for more. */
void lives_add(struct lives *lives, struct life life);
/* The number of the type with this name, which is added if it is new. */
uint32_t lives_type(struct lives *lives, const char *name);

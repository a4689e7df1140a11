/* A copy of the object graph in plain memory, and the audit that compares the heap with it. */
#pragma once

#include "expect.h"

#include <stdlib.h>

/* How the audit reached a shadow, strongest first. */
enum reach {
    REACH_NONE,
    REACH_MAIN,       /* from the mutator's roots and strong handles, as ever since its birth */
    REACH_RESCUED,    /* from an object that came back through a weak handle or a finalizer */
    REACH_FINALIZED,  /* from an object that left the queue since the last audit */
    REACH_REGISTERED, /* from an object that awaits finalization */
    REACH_WEAK,       /* from a weak handle: the collector may or may not have freed it */
};

/* An object's first plain word points at its shadow. The second, if it has one, is a decoy: a
 * number that looks like a reference and must not be updated. The others hold the pattern of `key`.
 */
struct shadow {
    struct shadow *next, *next_to_visit;
    gc_ref seen_at; /* during an audit */
    uint64_t key, decoy;
    uint32_t bytes, ref_count;
    enum reach reach;
    bool registered, suppressed, finalized, newly_finalized;
    struct shadow *refs[];
};

/* Valid until the object may move. Both are NULL, or neither. */
struct pair {
    gc_ref object;
    struct shadow *shadow;
};

static inline struct shadow **shadow_word(gc_ref object) {
    return gc_data(object, object->ref_count);
}

SUITE_HELPER struct pair pair_of(gc_ref object, struct shadow *shadow) {
    EXPECT(!object == !shadow, "a reference %s NULL", object ? "should be" : "became");
    EXPECT(!object || (object->ref_count == shadow->ref_count && *shadow_word(object) == shadow),
           "a reference leads to another object than the one stored");
    return (struct pair){object, shadow};
}

static inline struct pair pair_child(struct gc_thread *gc, struct pair parent, size_t slot) {
    return pair_of(gc_load(gc, parent.object, slot), parent.shadow->refs[slot]);
}

SUITE_HELPER void pair_store(struct gc_thread *gc, struct pair to, size_t slot, struct pair value) {
    gc_store(gc, to.object, slot, value.object);
    to.shadow->refs[slot] = value.shadow;
}

static inline void pair_expect_intact(struct pair pair) {
    expect_pattern(pair.object, pair.shadow->ref_count, pair.shadow->bytes, pair.shadow->key, 2);
    EXPECT(plain_words(pair.object) < 2 ||
               words_of(pair.object, pair.shadow->ref_count)[1] == pair.shadow->decoy,
           "a plain word that looks like a reference was changed");
}

SUITE_HELPER void pair_write(struct pair pair, gc_ref decoy) {
    write_pattern(pair.object, ++pair.shadow->key);
    *shadow_word(pair.object) = pair.shadow;
    if (plain_words(pair.object) >= 2)
        words_of(pair.object, pair.shadow->ref_count)[1] = pair.shadow->decoy = (uintptr_t)decoy;
}

SUITE_HELPER struct pair pair_new(struct gc_thread *gc, struct shadow **all, size_t ref_count,
                                  size_t words, uint64_t key) {
    size_t bytes = GC_HEADER_BYTES + 8 * (ref_count + 1 + words);
    struct shadow *shadow = calloc(1, sizeof *shadow + ref_count * sizeof shadow);
    if (!shadow)
        observer_out_of_memory("no memory for the shadow graph");
    *shadow = (struct shadow){.next = *all, .key = key, .bytes = bytes, .ref_count = ref_count};
    *all = shadow;
    struct pair pair = {new_patterned(gc, ref_count, bytes, key), shadow};
    pair_write(pair, pair.object);
    return pair;
}

static inline void audit_visit(struct pair pair, enum reach reach, struct shadow **to_visit) {
    if (!pair.shadow)
        return;
    if (pair.shadow->reach) {
        EXPECT(!pair.object || pair.object == pair.shadow->seen_at, "an object has two addresses");
        return;
    }
    EXPECT(reach != REACH_MAIN || !pair.shadow->finalized, "a reachable object was finalized");
    pair.shadow->reach = reach;
    pair.shadow->seen_at = pair.object;
    pair.shadow->next_to_visit = *to_visit;
    *to_visit = pair.shadow;
}

/* Marks all that the shadow reaches. With an object, compares the heap on the way. */
SUITE_HELPER void audit_from(struct gc_thread *gc, struct pair start, enum reach reach) {
    struct shadow *to_visit = NULL;
    audit_visit(start, reach, &to_visit);
    while (to_visit) {
        struct pair at = {to_visit->seen_at, to_visit};
        to_visit = to_visit->next_to_visit;
        if (at.object)
            pair_expect_intact(at);
        for (size_t slot = 0; slot < at.shadow->ref_count; slot++)
            audit_visit(at.object ? pair_child(gc, at, slot)
                                  : (struct pair){NULL, at.shadow->refs[slot]},
                        reach, &to_visit);
    }
}

/* Frees the shadows that the audit did not reach, and returns how many are left. */
SUITE_HELPER size_t audit_sweep(struct shadow **link) {
    size_t count = 0;
    while (*link) {
        struct shadow *shadow = *link;
        if (shadow->reach) {
            shadow->reach = REACH_NONE;
            shadow->newly_finalized = false;
            link = &shadow->next;
            count++;
        } else {
            *link = shadow->next;
            free(shadow);
        }
    }
    return count;
}

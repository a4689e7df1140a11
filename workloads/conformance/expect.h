/* What the conformance workloads share: objects whose every plain word can be checked. */
#pragma once

#include "objects.h"
#include "observer.h"

/* The suite is compiled for every collector and is not timed, so it is kept small. */
#define SUITE_HELPER static __attribute__((noinline, unused))

#define EXPECT(condition, ...) (GC_LIKELY(condition) ? (void)0 : observer_wrong_result(__VA_ARGS__))

static inline bool collector_has(enum gc_feature feature) {
    return !(gc_collector.lacks & feature);
}

/* Whether a full collection must find every dead object. */
static inline bool collector_is_exact(void) {
    return gc_collector.generations > 0 && !gc_collector.conservative;
}

static inline size_t plain_words(gc_ref object) {
    return (object->bytes - GC_HEADER_BYTES) / 8 - object->ref_count;
}

static inline uint64_t pattern_word(uint64_t key, size_t index) {
    return (key + 1) * UINT64_C(0x9E3779B97F4A7C15) + index * UINT64_C(0xBF58476D1CE4E5B9);
}

SUITE_HELPER void write_pattern(gc_ref object, uint64_t key) {
    uint64_t *words = words_of(object, object->ref_count);
    for (size_t i = 0, count = plain_words(object); i < count; i++)
        words[i] = pattern_word(key, i);
}

/* Plain words before `first` are the caller's own. */
SUITE_HELPER void expect_pattern(gc_ref object, size_t ref_count, size_t bytes, uint64_t key,
                                 size_t first) {
    EXPECT(object, "a reference to a live object became NULL");
    EXPECT(object->bytes == bytes && object->ref_count == ref_count,
           "an object of %zu bytes and %zu references now has %u and %u", bytes, ref_count,
           object->bytes, object->ref_count);
    const uint64_t *words = words_of(object, ref_count);
    for (size_t i = first, count = plain_words(object); i < count; i++)
        EXPECT(words[i] == pattern_word(key, i), "plain word %zu of a live %zu-byte object changed",
               i, bytes);
}

SUITE_HELPER gc_ref adopt(gc_ref object, size_t ref_count, size_t bytes, uint64_t key) {
    EXPECT((uintptr_t)object % 8 == 0 && object->bytes == bytes && object->ref_count == ref_count,
           "a new object of %zu bytes has a wrong address or header", bytes);
    const uint64_t *words = words_of(object, 0);
    uint64_t bits = 0;
    for (size_t i = 0; i < (bytes - GC_HEADER_BYTES) / 8; i++)
        bits |= words[i];
    EXPECT(!bits, "a new object of %zu bytes is not zeroed", bytes);
    write_pattern(object, key);
    return object;
}

SUITE_HELPER gc_ref new_patterned(struct gc_thread *gc, size_t ref_count, size_t bytes,
                                  uint64_t key) {
    return adopt(gc_alloc(gc, ref_count, bytes), ref_count, bytes, key);
}

/* Collects each generation, youngest first and twice, so that survivors age and move. The garbage
 * in between overwrites memory that was freed by mistake. */
SUITE_HELPER void shake(struct gc_thread *gc) {
    for (unsigned i = 0; i < 2 * gc_generation_count(gc); i++) {
        gc_collect(gc, i / 2);
        for (size_t j = 0; j < 512; j++)
            new_patterned(gc, j & 1, 24 + 8 * (j / 2 % 8), ~j);
    }
}

/* Singly linked lists of cells. A cell has one reference, then a stamp, and any size. */
#pragma once

#include "objects.h"

enum { NEXT_CELL = 0, MIN_CELL_BYTES = 32 };
#define CELL_RANGE .min = MIN_CELL_BYTES, .max = MAX_BUFFER_BYTES

GC_INLINE uint64_t cell_stamp(gc_ref cell) {
    return *words_of(cell, 1);
}

GC_INLINE gc_ref new_cell(struct gc_thread *gc, size_t bytes, uint64_t stamp) {
    gc_ref cell = gc_alloc(gc, 1, bytes);
    *words_of(cell, 1) = stamp;
    return cell;
}

/* Cells of random sizes and stamps, until they add up to `bytes`. */
static inline gc_ref new_list(struct gc_thread *gc, uint64_t *random, struct size_range sizes,
                              uint64_t bytes) {
    uint64_t state = *random;
    struct gc_root list;
    gc_push_root(gc, &list, NULL);
    for (uint64_t made = 0, size; made < bytes; made += size) {
        size = random_size(&state, sizes);
        gc_ref cell = new_cell(gc, size, state);
        gc_store(gc, cell, NEXT_CELL, list.ref);
        list.ref = cell;
    }
    gc_pop_root(gc, &list);
    *random = state;
    return list.ref;
}

/* Polls, so objects may move. */
static inline uint64_t sum_list(struct gc_thread *gc, gc_ref list) {
    uint64_t sum = 0;
    struct gc_root cell;
    gc_push_root(gc, &cell, list);
    for (; cell.ref; cell.ref = gc_load(gc, cell.ref, NEXT_CELL)) {
        sum += cell_stamp(cell.ref);
        gc_poll(gc);
    }
    gc_pop_root(gc, &cell);
    return sum;
}

/* What ordinary code leaves behind: small objects that are made, read once and dropped. */
static inline uint64_t use_temporaries(struct gc_thread *gc, uint64_t *random, uint64_t bytes) {
    return sum_list(gc, new_list(gc, random, sizes_between(MIN_CELL_BYTES, 128), bytes));
}

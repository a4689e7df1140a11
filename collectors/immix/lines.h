/* The Immix space: blocks of lines, in the lower half of the heap. Objects may span lines but not
 * blocks. A line is free if the last sweep found no marked word in it, and a hole is a run of free
 * lines, through which an allocator bumps. */
#pragma once

#include "spaces/livemap.h"

#define BLOCK_SHIFT 15 /* 32 KiB, as in Blackburn and McKinley's paper */
#define BLOCK_BYTES ((size_t)1 << BLOCK_SHIFT)
/* The shortest line, and the unit of a block's bitmap: it is one byte of the live map's marks. */
#define GRAIN_BYTES ((size_t)64)
#define BLOCK_GRAINS (BLOCK_BYTES / GRAIN_BYTES)
#define BLOCK_WORDS (BLOCK_GRAINS / 64)
/* A larger object that does not fit goes to the overflow hole, so that holes are not skipped. */
#define MAX_SMALL_BYTES 256

/* A block that is not empty holds one kind of object. Leaves are those without references. */
enum block_kind { HOLDERS, LEAVES, BLOCK_KINDS };

enum block_flag {
    BLOCK_EVACUATING = 1, /* the present trace empties it */
    /* Its leaves are marked unread, by their first words. The live map's slots hold the last
     * word of each. */
    BLOCK_UNREAD = 2,
};

struct block {
    uint64_t free[BLOCK_WORDS]; /* a bit for each grain that has not been handed out */
    struct block *next;         /* in a bin */
    uint16_t free_grains, longest_grains, holes; /* when it was last measured */
    uint16_t live_words; /* at the last sweep of the whole space, plus those handed out since */
    uint8_t kind;
    bool resident, owned;
    bool shunned;   /* its holes are too narrow to be worth using */
    bool has_young; /* it was handed out since the last sweep */
    bool condemned; /* it waits for a sweep of the whole space */
};

/* An allocator's hold on a block, whose holes it takes in order and without a lock. */
struct hold {
    struct block *block;
    size_t grain;          /* where the search goes on */
    size_t recycled_bytes; /* taken from holes beside older objects, and not counted yet */
    bool recycles;
};

/* A hole that is being bumped through, and its block. */
struct run {
    struct span hole;
    struct hold hold;
};

/* Bin i has the blocks whose longest hole is 2^i grains or more; this one would have empty ones. */
#define EMPTY_BIN 9

extern struct lines {
    struct block *blocks, *top; /* blocks from the top up have never been used */
    uint8_t *flags;             /* by block, for the whole heap */
    /* With sticky generations, a bit for each grain that an old object touches; relaxed atomics. */
    uint8_t *old_grains;
    struct block *bins[BLOCK_KINDS][EMPTY_BIN], *empty, *released;
    size_t bin_bytes[EMPTY_BIN];
    size_t used_blocks;  /* all but the empty ones */
    size_t handed_bytes; /* a clock: free bytes that allocators have been given */
    size_t line_bytes;
    bool leaves_unread;
    bool allocates_black; /* holes are whole chunks of the live map, and are marked when taken */
    char *prepared;       /* for memory_prepare */
    uint64_t recycled_bytes;
} lines;

GC_INLINE bool in_lines(const void *address) {
    return heap_offset(address) < SPACE_BYTES;
}

GC_INLINE enum block_kind kind_for(size_t ref_count) {
    return ref_count ? HOLDERS : LEAVES;
}

GC_INLINE size_t block_number(const void *address) {
    return heap_offset(address) >> BLOCK_SHIFT;
}

GC_INLINE struct span block_span(const struct block *block) {
    char *start = heap_base + (size_t)(block - lines.blocks) * BLOCK_BYTES;
    return (struct span){start, start + BLOCK_BYTES};
}

GC_INLINE bool block_is_empty(const struct block *block) {
    return block->free_grains == BLOCK_GRAINS && !block->owned;
}

/* For a leaf in a block with BLOCK_UNREAD. */
GC_INLINE void note_leaf_end(const void *leaf, size_t bytes) {
    const char *last = (const char *)leaf + bytes - 8;
    chunk_of(last)->slots |= single_bits[word_in_chunk(last)];
}

/* With sticky generations. Young objects lie only in lines that were free, so lines tell ages. */
GC_INLINE bool in_young_line(gc_ref object) {
    size_t grain = heap_offset(object) / GRAIN_BYTES;
    return in_lines(object) &&
           !(__atomic_load_n(&lines.old_grains[grain / 8], __ATOMIC_RELAXED) >> grain % 8 & 1);
}

/* Sets all the bits of each line of which one is set. */
GC_INLINE uint64_t widen_to_lines(uint64_t grains, size_t line_bytes) {
    for (size_t width = 1; width * GRAIN_BYTES < line_bytes; width *= 2) {
        uint64_t lower_halves = UINT64_MAX / ((UINT64_C(1) << width) + 1);
        grains |= (grains & lower_halves) << width | (grains >> width & lower_halves);
    }
    return grains;
}

/* lines.c */

void lines_start(size_t line_bytes, bool sticky, bool leaves_unread);
bool lines_hold(gc_ref object);
/* Sets the block's counts from its bitmap. */
void block_measure(struct block *block);
/* The next hole of the held block that fits `bytes`; empty if it has none. Not zeroed. */
struct span hold_next_hole(struct hold *hold, size_t bytes);
/* Frees the whole lines at the unused end of the last hole. */
void hold_return(struct hold *hold, struct span unused);
/* Does both for a run. False if the block has no more holes that fit. */
bool run_next_hole(struct run *run, size_t bytes);

/* The rest need the heap lock, or the workers'. */

void run_retire(struct run *run);
void hold_release(struct hold *hold);
/* Moves on to a block with a hole for `bytes`, and returns that hole. It takes an empty block only
 * if `may_open`. */
struct span hold_next_block(struct hold *hold, enum block_kind kind, size_t bytes, bool may_open);
/* Bins every block that is neither held, condemned, shunned nor to be evacuated. */
void lines_relist(void);
/* Gives empty blocks back to the kernel, up to about this many bytes. Returns how many. */
size_t lines_release(size_t bytes);

/* sweep.c */

/* What a sweep of the whole space found. */
extern struct sweep {
    struct block *next, *end;
    char *last_end;                  /* of the highest marked object so far */
    size_t wide_bytes, widest_bytes; /* gaps of WIDE_HOLE_BYTES and up, and the widest of all */
    size_t unread_bytes;             /* in the leaves that were marked unread */
} sweep;

/* Completes the marks of unread leaves. No block may be held. Until the sweep ends and lines_relist
 * follows, only empty blocks serve. */
void sweep_begin(void);
/* Returns whether any blocks are left after this many. */
bool sweep_step(size_t count);
/* With sticky generations: makes old the lines that a minor has marked, and frees the others. */
void sweep_young(bool keeps_marks);

/* Hands out blocks and their holes. */
#include "lines.h"

#include <string.h>

/* An overflow hole is at least this long if the heap has one, so that it serves several objects. */
#define OVERFLOW_HOLE_BYTES 2048

#define PREFETCHED_GRAINS 12 /* a few short holes */

struct lines lines;

void lines_start(size_t line_bytes, bool sticky, bool leaves_unread) {
    lines.leaves_unread = leaves_unread;
    lines.blocks = lines.top = memory_map_table(sizeof *lines.blocks, BLOCK_BYTES);
    lines.flags = memory_map_table(1, BLOCK_BYTES);
    lines.old_grains = sticky ? memory_map_table(1, 8 * GRAIN_BYTES) : NULL;
    lines.line_bytes = line_bytes;
    lines.prepared = heap_base;
}

bool lines_hold(gc_ref object) {
    const struct block *block = &lines.blocks[block_number(object)];
    size_t grain = heap_offset(object) % BLOCK_BYTES / GRAIN_BYTES;
    return block < lines.top && !(block->free[grain / 64] >> grain % 64 & 1);
}

/* BLOCK_GRAINS if all from `grain` on are free. */
GC_INLINE size_t next_used_grain(const struct block *block, size_t grain) {
    for (; grain < BLOCK_GRAINS; grain = (grain | 63) + 1) {
        uint64_t used = ~block->free[grain / 64] >> grain % 64;
        if (used)
            return grain + (size_t)__builtin_ctzll(used);
    }
    return BLOCK_GRAINS;
}

GC_INLINE void flip_grains(struct block *block, size_t first, size_t end) {
    for (; first < end; first = (first | 63) + 1)
        block->free[first / 64] ^= low_bits(end - first) << first % 64;
}

/* Keeps the bits of `runs` that have another `distance` above them. False if none would be left. */
GC_INLINE bool lengthen_runs(uint64_t *runs, size_t distance) {
    uint64_t longer[BLOCK_WORDS], any = 0;
    const uint64_t *above = runs + distance / 64;
    for (size_t i = 0, shift = distance % 64; i < BLOCK_WORDS; i++)
        any |= longer[i] = runs[i] & (above[i] >> shift | above[i + 1] << 1 << (63 - shift));
    if (any)
        memcpy(runs, longer, sizeof longer);
    return any;
}

/* By halving and doubling, since a loop over the holes would mispredict each of them. */
static size_t longest_hole(const struct block *block) {
    uint64_t runs[2 * BLOCK_WORDS] = {0}; /* a bit where `length` free grains begin */
    memcpy(runs, block->free, sizeof block->free);
    size_t length = 1;
    while (lengthen_runs(runs, length))
        length *= 2;
    for (size_t more = length / 2; more; more /= 2)
        length += lengthen_runs(runs, more) ? more : 0;
    return length;
}

void block_measure(struct block *block) {
    size_t free = 0, holes = 0;
    uint64_t below = 0;
    for (size_t i = 0; i < BLOCK_WORDS; below = block->free[i++] >> 63) {
        free += (size_t)__builtin_popcountll(block->free[i]);
        holes += (size_t)__builtin_popcountll(block->free[i] & ~(block->free[i] << 1 | below));
    }
    block->free_grains = (uint16_t)free;
    block->holes = (uint16_t)holes;
    block->longest_grains = (uint16_t)(holes <= 1 ? free : longest_hole(block));
}

/* The first of `count` free grains in a row, up to 4, from `grain` on. It takes a word at a time,
 * since a branch for each hole that is too short would mostly be mispredicted. */
GC_INLINE size_t next_short_run(const struct block *block, size_t grain, size_t count) {
    for (; grain < BLOCK_GRAINS; grain = (grain | 63) + 1) {
        size_t word = grain / 64;
        unsigned __int128 runs = word + 1 < BLOCK_WORDS ? block->free[word + 1] : 0;
        runs = runs << 64 | block->free[word];
        runs &= runs >> (count / 2 & 3);
        runs &= runs >> (count > 2);
        uint64_t starts = (uint64_t)runs >> grain % 64;
        if (starts)
            return grain + (size_t)__builtin_ctzll(starts);
    }
    return BLOCK_GRAINS;
}

/* The next free grains, which no cache holds and which the hardware cannot foresee. */
GC_INLINE void prefetch_holes(const struct block *block, size_t grain) {
    size_t word = grain / 64;
    if (word + 1 >= BLOCK_WORDS)
        return;
    char *start = block_span(block).start + grain * GRAIN_BYTES;
    uint64_t free = block->free[word] >> grain % 64 | block->free[word + 1] << 1
                                                                            << (63 - grain % 64);
#pragma GCC unroll 12
    for (size_t i = 0; i < PREFETCHED_GRAINS; i++, free &= free - 1)
        __builtin_prefetch(start + (size_t)__builtin_ctzll(free | UINT64_C(1) << 63) * GRAIN_BYTES,
                           1);
}

struct span hold_next_hole(struct hold *hold, size_t bytes) {
    struct block *block = hold->block;
    size_t first, end = hold->grain, grains = round_up(bytes, GRAIN_BYTES) / GRAIN_BYTES;
    do {
        if (!block || (first = next_short_run(block, end, min_size(grains, 4))) == BLOCK_GRAINS)
            return (struct span){0};
        end = next_used_grain(block, first);
    } while (end - first < grains);
    flip_grains(block, first, end);
    hold->grain = end;
    prefetch_holes(block, end);
    char *start = block_span(block).start;
    struct span hole = {start + first * GRAIN_BYTES, start + end * GRAIN_BYTES};
    hold->recycled_bytes += hold->recycles ? span_bytes(hole) : 0;
    if (lines.allocates_black)
        livemap_mark_words(hole);
    return hole;
}

void hold_return(struct hold *hold, struct span unused) {
    if (!unused.start)
        return;
    unused.start = align_up(unused.start, lines.allocates_black ? CHUNK_BYTES : lines.line_bytes);
    if (unused.start >= unused.end)
        return;
    size_t first = heap_offset(unused.start) % BLOCK_BYTES / GRAIN_BYTES;
    flip_grains(hold->block, first, first + span_bytes(unused) / GRAIN_BYTES);
    hold->recycled_bytes -= hold->recycles ? span_bytes(unused) : 0;
    if (lines.allocates_black)
        livemap_clear_marks(unused);
}

bool run_next_hole(struct run *run, size_t bytes) {
    hold_return(&run->hold, run->hole);
    run->hole = hold_next_hole(&run->hold, bytes);
    return run->hole.start != NULL;
}

static unsigned bin_of(size_t grains) {
    return 63 - (unsigned)__builtin_clzll(grains);
}

static void list_block(struct block *block) {
    if (block->free_grains == 0)
        return;
    unsigned bin = bin_of(block->longest_grains);
    struct block **list = block->resident ? &lines.empty : &lines.released;
    if (bin != EMPTY_BIN) {
        list = &lines.bins[block->kind][bin];
        lines.bin_bytes[bin] += block->free_grains * GRAIN_BYTES;
    }
    block->next = *list;
    *list = block;
}

static struct block *unlist_block(struct block **list) {
    struct block *block = *list;
    *list = block->next;
    return block;
}

void hold_release(struct hold *hold) {
    struct block *block = hold->block;
    if (!block)
        return;
    size_t grains_before = block->free_grains;
    block->owned = false;
    block_measure(block);
    block->live_words += (uint16_t)((grains_before - block->free_grains) * GRAIN_BYTES / 8);
    lines.used_blocks -= block_is_empty(block);
    lines.handed_bytes -= block->free_grains * GRAIN_BYTES;
    lines.recycled_bytes += hold->recycled_bytes;
    list_block(block);
    *hold = (struct hold){0};
}

void run_retire(struct run *run) {
    hold_return(&run->hold, run->hole);
    hold_release(&run->hold);
    run->hole = (struct span){0};
}

static struct block *commit_block(void) {
    bool space_is_full = !lines.released && !in_lines(block_span(lines.top).start);
    if (space_is_full || !memory_commit(BLOCK_BYTES))
        return NULL;
    struct block *block = lines.released;
    if (block) {
        lines.released = block->next;
        memory_populate(block_span(block));
    } else {
        block = lines.top++;
        flip_grains(block, 0, BLOCK_GRAINS);
        block_measure(block);
        memory_prepare(&lines.prepared, block_span(block));
    }
    block->resident = true;
    return block;
}

/* One with the narrowest holes that serve. */
static struct block *take_recyclable(enum block_kind kind, size_t bytes) {
    size_t grains = round_up(bytes, GRAIN_BYTES) / GRAIN_BYTES;
    for (unsigned bin = bin_of(grains); bin < EMPTY_BIN; bin++) {
        struct block **list = &lines.bins[kind][bin];
        if (*list && (*list)->longest_grains >= grains) {
            lines.bin_bytes[bin] -= (*list)->free_grains * GRAIN_BYTES;
            return unlist_block(list);
        }
    }
    return NULL;
}

static struct block *take_empty(enum block_kind kind) {
    struct block *block = lines.empty ? unlist_block(&lines.empty) : commit_block();
    if (!block)
        return NULL;
    lines.used_blocks++;
    block->kind = (uint8_t)kind;
    block->live_words = 0;
    lines.flags[block - lines.blocks] = kind == LEAVES && lines.leaves_unread ? BLOCK_UNREAD : 0;
    return block;
}

static struct block *take_block(enum block_kind kind, size_t bytes, bool may_open) {
    size_t wanted = bytes > MAX_SMALL_BYTES ? max_size(bytes, OVERFLOW_HOLE_BYTES) : bytes;
    struct block *block = take_recyclable(kind, wanted);
    if (!block && may_open)
        block = take_empty(kind);
    return block ? block : take_recyclable(kind, bytes);
}

/* The background marker then never writes a word of the live map that an allocator does. */
static void keep_whole_chunks(struct block *block) {
    for (size_t word = 0; word < BLOCK_WORDS; word++)
        block->free[word] = ~widen_to_lines(~block->free[word], CHUNK_BYTES);
}

/* Whoever fills the holes notes the objects there. */
GC_INLINE void prefetch_live_map(const struct block *block) {
    struct span span = block_span(block);
    for (char *at = (char *)chunk_of(span.start); at < (char *)chunk_after(span); at += GRAIN_BYTES)
        __builtin_prefetch(at, 1);
}

struct span hold_next_block(struct hold *hold, enum block_kind kind, size_t bytes, bool may_open) {
    struct span hole = {0};
    while (!hole.start) {
        hold_release(hold);
        struct block *block = take_block(kind, bytes, may_open);
        if (!block)
            break;
        *hold = (struct hold){.block = block, .recycles = !block_is_empty(block)};
        block->owned = block->has_young = true;
        prefetch_live_map(block);
        __builtin_prefetch(block->next);
        lines.handed_bytes += block->free_grains * GRAIN_BYTES;
        if (lines.allocates_black)
            keep_whole_chunks(block);
        hole = hold_next_hole(hold, bytes);
    }
    return hole;
}

void lines_relist(void) {
    memset(lines.bins, 0, sizeof lines.bins);
    memset(lines.bin_bytes, 0, sizeof lines.bin_bytes);
    lines.empty = lines.released = NULL;
    lines.used_blocks = 0;
    for (struct block *block = lines.top; block-- > lines.blocks;) {
        lines.used_blocks += !block_is_empty(block);
        if (!block->owned && !block->condemned && !block->shunned &&
            !(lines.flags[block - lines.blocks] & BLOCK_EVACUATING))
            list_block(block);
    }
}

size_t lines_release(size_t bytes) {
    size_t released = 0;
    while (released < bytes && lines.empty) {
        struct span run = block_span(lines.empty);
        for (run.end = run.start;
             released < bytes && lines.empty && block_span(lines.empty).start == run.end;
             run.end += BLOCK_BYTES, released += BLOCK_BYTES) {
            struct block *block = unlist_block(&lines.empty);
            block->resident = false;
            list_block(block);
        }
        memory_release(run.start, span_bytes(run));
    }
    return released;
}

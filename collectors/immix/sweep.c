/* Turns the live map's marks into free lines. It reads no object. */
#include "lines.h"

#define CHUNKS_PER_WORD (64 * GRAIN_BYTES / CHUNK_BYTES)

struct sweep sweep;

/* A bit for each byte of the marks that is not zero. */
GC_INLINE uint64_t marked_grains(uint64_t marks) {
    const uint64_t low = UINT64_C(0x7F7F7F7F7F7F7F7F), gather = UINT64_C(0x0002040810204081);
    return ((((marks & low) + low) | marks) & ~low) * gather >> 56;
}

static uint64_t *old_grains_of(const struct block *block) {
    return (uint64_t *)lines.old_grains + (size_t)(block - lines.blocks) * BLOCK_WORDS;
}

static void set_used_lines(struct block *block, size_t word, uint64_t grains) {
    grains = widen_to_lines(grains, lines.line_bytes);
    block->free[word] = ~grains;
    if (lines.old_grains)
        __atomic_store_n(&old_grains_of(block)[word], grains, __ATOMIC_RELAXED);
}

/* A gap that lies within one chunk. */
static size_t widest_inner_gap(uint64_t marks) {
    size_t words = 0;
    uint64_t gaps = ~marks & -(marks & -marks) & UINT64_MAX >> __builtin_clzll(marks);
    for (; gaps; gaps &= gaps >> 1)
        words++;
    return words * 8;
}

GC_INLINE void note_gaps(struct sweep *found, char *address, uint64_t marks) {
    size_t gap = (size_t)(address + 8 * (size_t)__builtin_ctzll(marks) - found->last_end);
    found->wide_bytes += gap >= WIDE_HOLE_BYTES ? gap : 0;
    found->widest_bytes = max_size(found->widest_bytes, gap);
    if (GC_UNLIKELY(found->widest_bytes < CHUNK_BYTES))
        found->widest_bytes = max_size(found->widest_bytes, widest_inner_gap(marks));
    found->last_end = address + CHUNK_BYTES - 8 * (size_t)__builtin_clzll(marks);
}

/* Extends each mark to the last word of its leaf, by the carry of one long addition. */
static void mark_whole_leaves(struct span block) {
    bool carry = false;
    for (struct chunk *chunk = chunk_of(block.start), *end = chunk_after(block); chunk < end;
         chunk++) {
        uint64_t open = ~chunk->slots, sum;
        carry = __builtin_add_overflow(open, chunk->marks | carry, &sum);
        chunk->marks = sum ^ open;
    }
}

static void sweep_block(struct block *block) {
    bool unread = lines.flags[block - lines.blocks] & BLOCK_UNREAD;

    struct sweep found = sweep;
    char *address = block_span(block).start;
    struct chunk *chunk = chunk_of(address);
    size_t live_words = 0;
    for (size_t word = 0; word < BLOCK_WORDS; word++) {
        uint64_t grains = 0;
        for (size_t i = 0; i < CHUNKS_PER_WORD; i++, chunk++, address += CHUNK_BYTES) {
            uint64_t marks = chunk->marks;
            *chunk = (struct chunk){.slots = chunk->slots & marks};
            if (!marks)
                continue;
            grains |= marked_grains(marks) << 8 * i;
            live_words += (size_t)__builtin_popcountll(marks);
            note_gaps(&found, address, marks);
        }
        set_used_lines(block, word, grains);
    }
    found.unread_bytes += unread ? live_words * 8 : 0;
    sweep = found;
    block->live_words = (uint16_t)live_words;
    block->condemned = block->has_young = false;
    block_measure(block);
}

void sweep_begin(void) {
    sweep = (struct sweep){.next = lines.blocks, .end = lines.top, .last_end = heap_base};
    for (struct block *block = lines.blocks; block < lines.top; block++) {
        block->condemned = !block_is_empty(block);
        block->shunned = false;
        lines.flags[block - lines.blocks] &= ~BLOCK_EVACUATING;
        if (block->condemned && lines.flags[block - lines.blocks] & BLOCK_UNREAD)
            mark_whole_leaves(block_span(block));
    }
    lines_relist();
}

bool sweep_step(size_t count) {
    for (; count && sweep.next < sweep.end; count--, sweep.next++)
        if (sweep.next->condemned)
            sweep_block(sweep.next);
    return sweep.next < sweep.end;
}

void sweep_young(bool keeps_marks) {
    for (struct block *block = lines.blocks; block < lines.top; block++) {
        if (!block->has_young)
            continue;
        const struct chunk *chunk = chunk_of(block_span(block).start);
        for (size_t word = 0; word < BLOCK_WORDS; word++) {
            uint64_t grains = old_grains_of(block)[word];
            for (size_t i = 0; i < CHUNKS_PER_WORD; i++, chunk++)
                grains |= marked_grains(chunk->marks) << 8 * i;
            set_used_lines(block, word, grains);
        }
        if (!keeps_marks)
            livemap_clear_marks(block_span(block));
        block->has_young = false;
        block_measure(block);
        block->live_words = (uint16_t)min_size(
            block->live_words, (BLOCK_GRAINS - block->free_grains) * GRAIN_BYTES / 8);
    }
    lines_relist();
}

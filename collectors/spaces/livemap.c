/* Everything here goes by whole bitmap words, a chunk at a time. */
#include "spaces/livemap.h"

#include "threads/workers.h"

#include <string.h>

struct chunk *chunks;
uint64_t single_bits[65];

void livemap_start(void) {
    for (unsigned bit = 0; bit < 64; bit++)
        single_bits[bit] = UINT64_C(1) << bit;
    uintptr_t table = (uintptr_t)memory_map_table(sizeof *chunks, CHUNK_BYTES);
    chunks = (struct chunk *)(table - (uintptr_t)heap_base / CHUNK_BYTES * sizeof *chunks);
}

enum bitmap { MARKS, SLOTS };

GC_INLINE uint64_t *word_of(enum bitmap bitmap, struct chunk *chunk) {
    return bitmap == MARKS ? &chunk->marks : &chunk->slots;
}

GC_INLINE void set_range(enum bitmap bitmap, const void *start, size_t words) {
    if (words == 0)
        return;
    struct chunk *chunk = chunk_of(start);
    size_t end = word_in_chunk(start) + words;
    uint64_t bits = UINT64_MAX << word_in_chunk(start);
    for (; end > 64; end -= 64, bits = UINT64_MAX)
        *word_of(bitmap, chunk++) |= bits;
    *word_of(bitmap, chunk) |= bits & low_bits(end);
}

void livemap_mark_words(struct span objects) {
    set_range(MARKS, objects.start, span_bytes(objects) / 8);
}

void livemap_note_long_slots(gc_ref *first, size_t count) {
    set_range(SLOTS, first, count);
}

size_t livemap_marked_bytes(struct span span) {
    size_t words = 0;
    for (struct chunk *chunk = chunk_of(span.start), *end = chunk_after(span); chunk < end; chunk++)
        words += (size_t)__builtin_popcountll(chunk->marks);
    return words * 8;
}

gc_ref livemap_next(char *from, char *end) {
    for (; from < end; from = align_up(from + 1, CHUNK_BYTES)) {
        uint64_t marks = chunk_of(from)->marks >> word_in_chunk(from);
        if (marks)
            return (gc_ref)(from + 8 * (size_t)__builtin_ctzll(marks));
    }
    return NULL;
}

void livemap_sweep(struct span span, char **gap, struct holes *holes) {
    char *address = span.start, *open = *gap;
    for (struct chunk *chunk = chunk_of(address), *end = chunk_after(span); chunk < end;
         chunk++, address += CHUNK_BYTES) {
        uint64_t marks = chunk->marks;
        *chunk = (struct chunk){.slots = chunk->slots & marks};
        while (marks) {
            uint64_t after_plug = marks + (marks & -marks); /* the carry runs through the plug */
            char *plug = address + 8 * (size_t)__builtin_ctzll(marks);
            if (plug != open)
                holes_add(holes, (struct span){open, plug});
            open = address + (after_plug ? 8 * (size_t)__builtin_ctzll(after_plug) : CHUNK_BYTES);
            marks &= after_plug;
        }
    }
    *gap = open;
}

void livemap_drop_dead(struct span span) {
    for (struct chunk *chunk = chunk_of(span.start), *end = chunk_after(span); chunk < end; chunk++)
        *chunk = (struct chunk){.slots = chunk->slots & chunk->marks};
}

void livemap_clear_marks(struct span span) {
    for (struct chunk *chunk = chunk_of(span.start), *end = chunk_after(span); chunk < end; chunk++)
        chunk->marks = 0;
}

void livemap_forget(struct span span) {
    struct chunk *first = chunk_of(span.start);
    memset(first, 0, (size_t)(chunk_after(span) - first) * sizeof *first);
}

static unsigned condemned_generation;

/* For candidates that all lie in generation `holder`, and in one half of the heap. */
GC_INLINE void sift_from(struct card_finds *finds, gc_ref **candidates, size_t count,
                         unsigned holder, unsigned condemned) {
    gc_ref **out = finds->slots.items + finds->slots.count;
    size_t half = heap_offset(candidates[0]) / SPACE_BYTES, useful = 0, cross = 0, staying = 0;
    for (size_t i = 0; i < count; i++) {
        gc_ref *slot = candidates[i];
        char *const *floors = zone_of(*slot)->generation_floor;
        size_t real = is_slot(slot);
        out[useful] = slot;
        useful += real & reaches(*slot, floors[condemned]);
        cross += real & reaches(*slot, floors[holder - 1]);
        if (holder == 2) {
            candidates[staying] = slot;
            staying += real & reaches(*slot, floors[1 - condemned]);
        }
    }
    finds->slots.count += useful;
    finds->useful[half] += useful;
    finds->cross[half] += cross;
    struct card_table table = gc_barrier.table;
    for (size_t i = 0; i < staying; i++)
        card_dirty(&table, candidates[i]);
}

static bool lie_together(gc_ref *word, gc_ref *later) {
    return zone_of(word) == zone_of(later) && zone_generation(word) == zone_generation(later);
}

static void sift_younger(struct card_finds *finds, gc_ref **candidates, size_t count) {
    for (size_t run; count; candidates += run, count -= run) {
        for (run = count; !lie_together(candidates[0], candidates[run - 1]);)
            run /= 2;
        unsigned holder = zone_generation(candidates[0]);
        if (holder == 2 && condemned_generation == 0)
            sift_from(finds, candidates, run, 2, 0);
        else if (holder == 2)
            sift_from(finds, candidates, run, 2, 1);
        else if (holder > condemned_generation)
            sift_from(finds, candidates, run, 1, 0);
    }
}

const struct card_finds *livemap_scan_cards(struct gc_collection *collection, unsigned condemned,
                                            char *floor) {
    enter_phase(collection, GC_PHASE_CARDS);
    condemned_generation = condemned;
    return cards_scan(floor, sift_younger, &collection->dirty_cards);
}

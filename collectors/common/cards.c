#include "cards.h"

#include "memory.h"
#include "workers.h"

#include <string.h>

#define CARDS_PER_BUNDLE ((size_t)1 << CARDS_PER_BUNDLE_SHIFT)
#define CARDS_PER_CLAIM 512
#define PREFETCH_BYTES 4096
#define CACHE_LINE 64

struct card_table mod_union;
static bool merging;
static char *usual_target_floor;
static card_list taken;
static struct card_finds finds[MAX_WORKERS];

static struct {
    char *floor;
    card_sifter *sift;
    size_t count;
    _Alignas(128) size_t next; /* an atomic */
} scan;

static struct card_table map_table(size_t shift) {
    size_t first = (uintptr_t)heap_base >> shift;
    uint8_t *cards = memory_map_table(1, (size_t)1 << shift);
    uint8_t *bundles = memory_map_table(1, CARDS_PER_BUNDLE << shift);
    return (struct card_table){(uint8_t *)((uintptr_t)cards - first),
                               (uint8_t *)((uintptr_t)bundles - first / CARDS_PER_BUNDLE), shift};
}

void cards_start(size_t card_bytes) {
    gc_barrier.table = map_table((size_t)__builtin_ctzl(card_bytes));
}

void cards_set_floors(char *young_floor, char *target_floor) {
    usual_target_floor = target_floor;
    gc_barrier.young_floor = young_floor;
    gc_barrier.target_floor = merging ? heap_base : target_floor;
}

static void take_bundle(const struct card_table *table, size_t bundle) {
    VECTOR_RESERVE(taken, CARDS_PER_BUNDLE);
    char **out = taken.items + taken.count;
    size_t first = bundle * CARDS_PER_BUNDLE, shift = table->shift;
    for (size_t card = first; card < first + CARDS_PER_BUNDLE; card += 8) {
        uint64_t eight;
        memcpy(&eight, &table->cards[card], sizeof eight);
        for (; eight; eight &= eight - 1)
            *out++ = (char *)((card + (size_t)__builtin_ctzll(eight) / 8) << shift);
    }
    taken.count = (size_t)(out - taken.items);
    memset(&table->cards[first], 0, CARDS_PER_BUNDLE);
    table->bundles[bundle] = 0;
}

static void take_table(const struct card_table *table) {
    size_t shift = table->shift + CARDS_PER_BUNDLE_SHIFT;
    uint8_t *next = &table->bundles[(uintptr_t)heap_base >> shift];
    uint8_t *end = next + (HEAP_BYTES >> shift);
    taken.count = 0;
    while ((next = memchr(next, 1, (size_t)(end - next))) != NULL)
        take_bundle(table, (uintptr_t)next++ - (uintptr_t)table->bundles);
}

static void dirty_taken(const struct card_table *table) {
    for (size_t i = 0; i < taken.count; i++)
        card_dirty(table, taken.items[i]);
}

const card_list *cards_take(void) {
    take_table(&gc_barrier.table);
    if (merging)
        dirty_taken(&mod_union);
    return &taken;
}

void cards_begin_mod_union(void) {
    if (!mod_union.cards)
        mod_union = map_table(gc_barrier.table.shift);
    merging = true;
    cards_set_floors(gc_barrier.young_floor, usual_target_floor);
}

void cards_end_mod_union(void) {
    merging = false;
    cards_set_floors(gc_barrier.young_floor, usual_target_floor);
    take_table(&mod_union);
    dirty_taken(&gc_barrier.table);
}

/* Bit i is set if words[i] lies in the heap at or above the floor. `count` is a multiple of 16. */
GC_INLINE uint64_t find_candidates(gc_ref *words, size_t count, uintptr_t floor, size_t range) {
    uint64_t candidates = 0;
    for (size_t i = count; i-- > 0;)
        candidates += candidates + ((uintptr_t)words[i] - floor < range);
    return candidates;
}

static void scan_cards(struct card_finds *mine, size_t first, size_t last) {
    size_t card_bytes = (size_t)1 << gc_barrier.table.shift;
    size_t strip_bytes = min_size(card_bytes, STRIP_BYTES);
    size_t range = HEAP_BYTES - heap_offset(scan.floor), ahead = PREFETCH_BYTES / card_bytes;
    for (size_t i = first; i < last; i++)
        for (size_t offset = 0; offset < card_bytes; offset += strip_bytes) {
            char *coming = taken.items[min_size(i + ahead, last - 1)] + offset;
            for (size_t line = 0; line < strip_bytes; line += CACHE_LINE)
                __builtin_prefetch(coming + line);
            gc_ref *strip = (gc_ref *)(taken.items[i] + offset);
            uint64_t candidates =
                find_candidates(strip, strip_bytes / sizeof(gc_ref), (uintptr_t)scan.floor, range);
            if (candidates) {
                VECTOR_RESERVE(mine->slots, STRIP_BYTES / sizeof(gc_ref));
                scan.sift(mine, strip, candidates);
            }
        }
}

static void scan_job(unsigned worker) {
    size_t first;
    while ((first = __atomic_fetch_add(&scan.next, CARDS_PER_CLAIM, __ATOMIC_RELAXED)) < scan.count)
        scan_cards(&finds[worker], first, min_size(first + CARDS_PER_CLAIM, scan.count));
}

static void merge_finds(struct card_finds *into, const struct card_finds *from) {
    VECTOR_RESERVE(into->slots, from->slots.count);
    for (size_t i = 0; i < from->slots.count; i++)
        into->slots.items[into->slots.count++] = from->slots.items[i];
    for (size_t i = 0; i < 2; i++) {
        into->cross[i] += from->cross[i];
        into->useful[i] += from->useful[i];
    }
}

const struct card_finds *cards_scan(char *floor, card_sifter *sift, uint64_t *dirty_cards) {
    cards_take();
    *dirty_cards = scan.count = taken.count;
    scan.floor = floor;
    scan.sift = sift;
    scan.next = 0;
    for (unsigned i = 0; i < worker_count; i++) {
        finds[i] = (struct card_finds){.slots = finds[i].slots};
        finds[i].slots.count = 0;
    }
    if (worker_count == 1 || scan.count < 2 * CARDS_PER_CLAIM) {
        scan_cards(&finds[0], 0, scan.count);
        return &finds[0];
    }
    workers_run(scan_job);
    for (unsigned i = 1; i < worker_count; i++)
        merge_finds(&finds[0], &finds[i]);
    return &finds[0];
}

/* Bundles lead to the dirty cards, whose words are then compared with a floor, 16 at a time. */
#include "remset/cards.h"

#include "memory/memory.h"
#include "threads/workers.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define CARDS_PER_BUNDLE ((size_t)1 << CARDS_PER_BUNDLE_SHIFT)
#define CARDS_PER_CLAIM 512       /* so that workers seldom meet at the counter */
#define CARDS_WORTH_SHARING 16384 /* they take several times as long as a worker does to wake */
#define PREFETCH_BYTES 8192       /* of cards ahead; a quarter of a small first-level cache */

#define STRIP_WORDS 64    /* a card is examined in strips, one bit a word */
#define SIFTED_AT_ONCE 64 /* candidates; their cards are still in the first-level cache */

/* Until a collector moves the floors, every store is plain. */
struct gc_barrier gc_barrier;
struct card_table mod_union;
static bool merging;
static char *usual_target_floor;
static card_list taken;
static size_t clean_bytes[2]; /* at the end of each half of the heap */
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

/* Bit i is set if cards[i] is dirty. */
GC_INLINE uint64_t dirty_among_64(const uint8_t *cards) {
    uint64_t dirty = 0;
#ifdef __SSE2__
#pragma GCC unroll 4
    for (size_t i = 0; i < 64; i += 16) {
        __m128i high_bits = _mm_slli_epi64(_mm_loadu_si128((const __m128i *)(cards + i)), 7);
        dirty |= (uint64_t)_mm_movemask_epi8(high_bits) << i;
    }
#else
    for (size_t i = 0; i < 64; i += 8) {
        uint64_t eight;
        memcpy(&eight, cards + i, sizeof eight);
        dirty |= eight * UINT64_C(0x0102040810204080) >> 56 << i; /* gathers each byte's low bit */
    }
#endif
    return dirty;
}

static void take_bundle(const struct card_table *table, size_t bundle) {
    VECTOR_RESERVE(taken, CARDS_PER_BUNDLE);
    char **out = taken.items + taken.count;
    size_t first = bundle * CARDS_PER_BUNDLE, shift = table->shift;
    for (size_t card = first; card < first + CARDS_PER_BUNDLE; card += 64)
        for (uint64_t dirty = dirty_among_64(&table->cards[card]); dirty; dirty &= dirty - 1)
            *out++ = (char *)((card + (size_t)__builtin_ctzll(dirty)) << shift);
    taken.count = (size_t)(out - taken.items);
    memset(&table->cards[first], 0, CARDS_PER_BUNDLE);
    table->bundles[bundle] = 0;
}

void cards_bound(const char *lower_end, const char *upper_end) {
    clean_bytes[0] = SPACE_BYTES - heap_offset(lower_end);
    clean_bytes[1] = HEAP_BYTES - heap_offset(upper_end);
}

static void take_table(const struct card_table *table) {
    size_t shift = table->shift + CARDS_PER_BUNDLE_SHIFT;
    taken.count = 0;
    for (size_t half = 0; half < 2; half++) {
        uint8_t *next = &table->bundles[((uintptr_t)heap_base + half * SPACE_BYTES) >> shift];
        uint8_t *end = next + (SPACE_BYTES >> shift) - (clean_bytes[half] >> shift);
        while ((next = memchr(next, 1, (size_t)(end - next))) != NULL)
            take_bundle(table, (uintptr_t)next++ - (uintptr_t)table->bundles);
    }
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

void cards_start_mod_union(void) {
    mod_union = map_table(gc_barrier.table.shift);
}

void cards_begin_mod_union(void) {
    merging = true;
    cards_set_floors(gc_barrier.young_floor, usual_target_floor);
}

void cards_end_mod_union(void) {
    merging = false;
    cards_set_floors(gc_barrier.young_floor, usual_target_floor);
    take_table(&mod_union);
    dirty_taken(&gc_barrier.table);
}

/* Bit i is set if words[i] is at the floor, or less than the heap's size above it. */
GC_INLINE uint64_t find_16_candidates(gc_ref *words, uintptr_t floor) {
#ifdef __SSE2__
    /* Narrows the upper halves of the distances to a byte each; saturation keeps large ones large.
     */
    __m128i upper[4], base = _mm_set1_epi64x((long long)floor);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        __m128i a = _mm_sub_epi64(((__m128i *)words)[2 * i], base);
        __m128i b = _mm_sub_epi64(((__m128i *)words)[2 * i + 1], base);
        upper[i] = (__m128i)_mm_shuffle_ps((__m128)a, (__m128)b, _MM_SHUFFLE(3, 1, 3, 1));
    }
    __m128i bytes =
        _mm_packs_epi16(_mm_packs_epi32(upper[0], upper[1]), _mm_packs_epi32(upper[2], upper[3]));
    __m128i excess = _mm_and_si128(bytes, _mm_set1_epi8((char)-(HEAP_BYTES >> 32)));
    return (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(excess, _mm_setzero_si128()));
#else
    uint64_t candidates = 0;
    for (size_t i = 16; i-- > 0;)
        candidates += candidates + ((uintptr_t)words[i] - floor < HEAP_BYTES);
    return candidates;
#endif
}

/* Lists the strip's words whose bits are set, and returns how many. It writes four at a time, and
 * so past the end, since a loop that stopped at the last would be mispredicted on most cards. */
GC_INLINE size_t list_words(gc_ref **out, gc_ref *strip, uint64_t bits) {
    size_t count = (size_t)__builtin_popcountll(bits);
    do {
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++, bits &= bits - 1)
            *out++ = strip + __builtin_ctzll(bits | UINT64_C(1) << 63);
    } while (bits);
    return count;
}

static void sift_some(struct card_finds *mine, gc_ref **candidates, size_t count) {
    VECTOR_RESERVE(mine->slots, count);
    scan.sift(mine, candidates, count);
}

GC_INLINE void scan_strips(struct card_finds *mine, size_t first, size_t last, size_t strip_words) {
    size_t card_bytes = (size_t)1 << gc_barrier.table.shift, ahead = PREFETCH_BYTES / card_bytes;
    uintptr_t floor = (uintptr_t)scan.floor;
    gc_ref *candidates[SIFTED_AT_ONCE + STRIP_WORDS];
    size_t count = 0;
    for (size_t i = first; i < last; i++) {
        gc_ref *strip = (gc_ref *)taken.items[i], *end = strip + card_bytes / sizeof(gc_ref);
        gc_ref *coming = (gc_ref *)taken.items[min_size(i + ahead, last - 1)];
        for (; strip != end; strip += strip_words) {
            uint64_t found = 0;
#pragma GCC unroll 4
            for (size_t word = 0; word < strip_words; word += 16, coming += 16) {
                __builtin_prefetch(coming);
                __builtin_prefetch(coming + 8);
                found |= find_16_candidates(strip + word, floor) << word;
            }
            count += list_words(candidates + count, strip, found);
            if (count >= SIFTED_AT_ONCE) {
                sift_some(mine, candidates, count);
                count = 0;
            }
        }
    }
    if (count)
        sift_some(mine, candidates, count);
}

/* The loop is compiled for each length of strip. No card is under 16 words. */
static void scan_cards(struct card_finds *mine, size_t first, size_t last) {
    size_t card_words = ((size_t)1 << gc_barrier.table.shift) / sizeof(gc_ref);
    if (card_words >= STRIP_WORDS)
        scan_strips(mine, first, last, STRIP_WORDS);
    else if (card_words == 32)
        scan_strips(mine, first, last, 32);
    else
        scan_strips(mine, first, last, 16);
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
    size_t enough = workers_are_checked() ? 2 * CARDS_PER_CLAIM : CARDS_WORTH_SHARING;
    if (!workers_suit(memory_committed()) || scan.count < enough) {
        scan_cards(&finds[0], 0, scan.count);
        return &finds[0];
    }
    workers_run(scan_job);
    for (unsigned i = 1; i < worker_count; i++)
        merge_finds(&finds[0], &finds[i]);
    return &finds[0];
}

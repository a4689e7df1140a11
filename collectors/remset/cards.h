/* The one card table: finding the slots that the barrier has reported. */
#pragma once

#include "base/vector.h"
#include "remset/barrier.h"

typedef VECTOR(char *) card_list;

/* What one worker has found. The counts are the sifter's to use. */
struct card_finds {
    _Alignas(128) slot_list slots; /* has room for all candidates when the sifter is called */
    size_t cross[2], useful[2];
};

/* Adds to `finds` those of the candidates that are slots of interest. They are words of dirty cards
 * whose values are at or above the floor, in order, and the sifter may overwrite the array. It
 * should not branch on them: which ones are of interest follows no pattern. */
typedef void card_sifter(struct card_finds *finds, gc_ref **candidates, size_t count);

void cards_start(size_t card_bytes);

/* Promises that no card is dirty from these addresses to the end of their halves of the heap, which
 * then need no search. It must be renewed before cards are taken again. */
void cards_bound(const char *lower_end, const char *upper_end);
/* Cleans the table, and returns the addresses of the cards that were dirty, in order. */
const card_list *cards_take(void);
/* Takes the dirty cards, and sifts them for words that point at or above `floor`.
 * The finds stay valid until the next call. */
const struct card_finds *cards_scan(char *floor, card_sifter *sift, uint64_t *dirty_cards);

/* While a concurrent mark runs, the mod-union table keeps every card that is taken, and the barrier
 * reports all stores of references into old objects. */
extern struct card_table mod_union;
/* Before any memory is committed, since the table counts towards the heap limit. */
void cards_start_mod_union(void);
void cards_begin_mod_union(void);
/* Dirties all those cards again. */
void cards_end_mod_union(void);
/* Sets the barrier's floors; `target_floor` applies whenever no concurrent mark runs. */
void cards_set_floors(char *young_floor, char *target_floor);

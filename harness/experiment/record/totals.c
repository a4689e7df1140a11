/* A cohort is the bytes that were born at one time, and are still alive. */
#include "experiment/record/totals.h"

#include "data/record/figures.h"
#include "option.h"

#include <math.h>

#define COHORTS_PER_CYCLE 4
#define MOST_COHORTS 64 /* in a generation; more are joined in pairs */
#define SMALL_BYTES 64  /* any small size gives a generational collector the same counts */
enum { LARGE = GC_MAX_GENERATIONS };

struct history {
    struct lives *lives;
    GArray *cohorts[LARGE + 1]; /* of struct life, by generation */
};

static void add_cohorts(struct history *history, unsigned space, const char *type, uint64_t size,
                        uint64_t bytes, uint64_t cycle_bytes) {
    for (unsigned i = 0; bytes && i < COHORTS_PER_CYCLE; i++) {
        uint64_t born =
            history->lives->allocated_bytes + cycle_bytes * (2 * i + 1) / (2 * COHORTS_PER_CYCLE);
        struct life life = {.type = lives_type(history->lives, type),
                            .references = REFERENCES_UNKNOWN,
                            .bytes = size,
                            .weight = bytes / COHORTS_PER_CYCLE,
                            .born = born,
                            .alive_at = born,
                            .dead_at = GC_UNKNOWN};
        g_array_append_val(history->cohorts[space], life);
    }
}

static double weight_of(const GArray *cohorts) {
    double weight = 0;
    for (unsigned i = 0; i < cohorts->len; i++)
        weight += (double)g_array_index(cohorts, struct life, i).weight;
    return weight;
}

static void keep_part(struct history *history, struct life *life, double share) {
    struct life dead = *life;
    life->weight = (uint64_t)((double)life->weight * CLAMP(share, 0, 1));
    life->alive_at = dead.dead_at = history->lives->allocated_bytes;
    dead.weight -= life->weight;
    if (dead.weight)
        lives_add(history->lives, dead);
}

static void keep_share(struct history *history, GArray *cohorts, double share) {
    for (unsigned i = 0; i < cohorts->len; i++)
        keep_part(history, &g_array_index(cohorts, struct life, i), share);
}

/* Without generations nothing tells the survivors' ages, and most objects die young. So older
 * cohorts die only if the heap has shrunk, and the newest supply what it has grown by. */
static void keep_oldest(struct history *history, GArray *cohorts, double kept) {
    double older = 0, newer = 0;
    for (unsigned i = 0; i < cohorts->len; i++) {
        const struct life *life = &g_array_index(cohorts, struct life, i);
        *(life->alive_at > life->born ? &older : &newer) += (double)life->weight;
    }
    for (unsigned i = 0; i < cohorts->len; i++) {
        struct life *life = &g_array_index(cohorts, struct life, i);
        keep_part(history, life,
                  life->alive_at > life->born ? kept / older : (kept - older) / newer);
    }
}

/* The heavier of a pair stands for both. Only light pairs are joined, which at least half are, or
 * the oldest cohort would come to hold all that lives long. */
static void thin(GArray *cohorts) {
    struct life *all = (struct life *)cohorts->data;
    double most_weight = 4 * weight_of(cohorts) / MOST_COHORTS;
    unsigned kept = 0;
    for (unsigned i = 0; i < cohorts->len; i++) {
        struct life life = all[i];
        if (cohorts->len > MOST_COHORTS && i + 1 < cohorts->len &&
            (double)(life.weight + all[i + 1].weight) <= most_weight) {
            uint64_t both = life.weight + all[++i].weight;
            life = all[i].weight > life.weight ? all[i] : life;
            life.weight = both;
        }
        if (life.weight)
            all[kept++] = life;
    }
    g_array_set_size(cohorts, kept);
}

static uint64_t or_zero(uint64_t bytes) {
    return bytes == GC_UNKNOWN ? 0 : bytes;
}

/* Where a log does not tell the generations apart, all that was condemned survives alike. */
static void collect(struct history *history, const struct gc_collection *collection,
                    unsigned generations) {
    bool is_full = collection->generation + 1U == generations;
    double condemned = 0;
    for (unsigned generation = 0; generation <= collection->generation; generation++)
        condemned += weight_of(history->cohorts[generation]);
    double kept = is_full ? (double)known_difference(collection->used_after_bytes,
                                                     history->cohorts[LARGE]->len
                                                         ? or_zero(collection->large_used_bytes)
                                                         : 0)
                          : (double)collection->promoted_bytes;
    for (unsigned generation = collection->generation + 1U; generation-- > 0;) {
        GArray *cohorts = history->cohorts[generation];
        uint64_t survived = collection->survived_bytes[generation];
        uint64_t before = collection->condemned_bytes[generation];
        if (generations == 1)
            keep_oldest(history, cohorts, kept);
        else
            keep_share(history, cohorts,
                       survived == GC_UNKNOWN
                           ? kept / condemned
                           : (double)survived /
                                 (before == GC_UNKNOWN ? weight_of(cohorts) : (double)before));
        if (generation + 1 < generations) {
            g_array_append_vals(history->cohorts[generation + 1], cohorts->data, cohorts->len);
            g_array_set_size(cohorts, 0);
        }
        thin(history->cohorts[MIN(generation + 1, generations - 1)]);
    }
    if (is_full && collection->large_used_bytes != GC_UNKNOWN)
        keep_share(history, history->cohorts[LARGE],
                   (double)collection->large_used_bytes / weight_of(history->cohorts[LARGE]));
    thin(history->cohorts[LARGE]);
}

/* Small and large together, since the collection before. */
static uint64_t allocated_before(const struct run *run, unsigned index, uint64_t nursery_bytes) {
    const struct gc_collection *collection = run_collection(run, index);
    uint64_t bytes = index ? known_difference(collection->used_before_bytes,
                                              run_collection(run, index - 1)->used_after_bytes)
                           : collection->condemned_bytes[0];
    if (bytes != GC_UNKNOWN && !(collection->flags & GC_CONCURRENT))
        return bytes;
    return collection->generation == 0 ? nursery_bytes : 0;
}

/* Mono's log tells the large objects' bytes after each minor. Where a major has freed some since
 * the last, `*bytes` stays what the minor before gave. */
static void follow_large_growth(const struct gc_collection *minor, uint64_t *used,
                                uint64_t *bytes) {
    if (minor->large_used_bytes == GC_UNKNOWN)
        return;
    if (minor->large_used_bytes >= *used)
        *bytes = minor->large_used_bytes - *used;
    *used = minor->large_used_bytes;
}

double logged_pointer_free_share(const struct run *run) {
    return json_number_value(
        json_object_get(json_object_get(run->record, "runtime"), "pointer_free_share"));
}

static void split_off_pointer_free(struct lives *lives, double share) {
    for (unsigned i = 0, count = lives->samples->len; share > 0 && i < count; i++) {
        struct life *life = &g_array_index(lives->samples, struct life, i), part = *life;
        part.type = lives_type(lives, "objects without pointers");
        part.references = 0;
        part.weight = (uint64_t)((double)life->weight * share);
        life->weight -= part.weight;
        if (part.weight)
            g_array_append_val(lives->samples, part);
    }
}

struct lives *lives_from_totals(const struct run *run, unsigned generations, uint64_t nursery_bytes,
                                uint64_t large_object_bytes) {
    struct history history = {lives_new(), {0}};
    double large_share = run->end.allocated_bytes == GC_UNKNOWN
                             ? 0
                             : (double)or_zero(run->end.large_allocated_bytes) /
                                   fmax(1, (double)run->end.allocated_bytes);
    for (unsigned space = 0; space <= LARGE; space++)
        history.cohorts[space] = g_array_new(false, false, sizeof(struct life));
    uint64_t large_used = 0, large_growth = 0;
    for (unsigned i = 0; i < run->collections->len; i++) {
        uint64_t bytes = allocated_before(run, i, nursery_bytes),
                 large = (uint64_t)((double)bytes * large_share);
        if (generations == 2 && run_collection(run, i)->generation == 0) {
            follow_large_growth(run_collection(run, i), &large_used, &large_growth);
            bytes += large = large_growth;
        }
        add_cohorts(&history, 0, "small objects", SMALL_BYTES, bytes - large, bytes);
        add_cohorts(&history, LARGE, "large objects", large_object_bytes, large, bytes);
        history.lives->allocated_bytes += bytes;
        g_array_append_val(history.lives->clocks, history.lives->allocated_bytes);
        collect(&history, run_collection(run, i), generations);
    }
    for (unsigned space = 0; space <= LARGE; space++) {
        g_array_append_vals(history.lives->samples, history.cohorts[space]->data,
                            history.cohorts[space]->len);
        g_array_unref(history.cohorts[space]);
    }
    split_off_pointer_free(history.lives, logged_pointer_free_share(run));
    if (history.lives->allocated_bytes && history.lives->samples->len)
        return history.lives;
    lives_free(history.lives);
    return NULL;
}

/* A few hundred samples tell what survives within a tenth, and the runtime tells it exactly. */
#include "experiment/record/weights.h"

#include <math.h>

#define LEAST_SAMPLED_SURVIVORS 20 /* with fewer, scaling them would scale their chance too */
#define SOME_SMALL_BYTES 64        /* any small size gives the same counts */

/* The index of the first collection at or after this time. */
static unsigned collection_after(const GArray *clocks, uint64_t born) {
    unsigned low = 0, high = clocks->len;
    while (low < high) {
        unsigned middle = (low + high) / 2;
        if (g_array_index(clocks, uint64_t, middle) < born)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A background collection of .NET's leaves the nursery alone. */
static bool passes_nursery(const struct run *run, unsigned index) {
    return index < run->collections->len && run_collection(run, index)->flags & GC_CONCURRENT &&
           run_collection(run, index)->generation == 2;
}

unsigned first_to_condemn(const struct run *run, const struct life *life) {
    unsigned index = collection_after(run->lives->clocks, life->born);
    while (passes_nursery(run, index))
        index++;
    return index;
}

/* Its survivors are all new only if the collection before it emptied the nursery. */
static bool tells_new_survivors(const struct run *run, unsigned index) {
    if (index == 0 || index >= run->collections->len)
        return false;
    uint64_t survived = run_collection(run, index)->survived_bytes[0];
    unsigned before = index - 1;
    while (before > 0 && passes_nursery(run, before))
        before--;
    uint64_t left = run_collection(run, before)->size_bytes[0];
    return survived != GC_UNKNOWN && !passes_nursery(run, before) &&
           !(run_collection(run, index)->flags & GC_CONCURRENT) &&
           (left == GC_UNKNOWN || left <= survived / 10);
}

static void add_brief_survivors(struct lives *lives, double bytes_each) {
    struct life life = {lives_type(lives, "objects too few to sample"), REFERENCES_UNKNOWN,
                        SOME_SMALL_BYTES, (uint64_t)bytes_each, .dead_at = GC_UNKNOWN};
    for (unsigned i = 1; life.weight && i + 1 < lives->clocks->len; i++) {
        life.born = lives_clock(lives, i - 1) + 1;
        life.alive_at = lives_clock(lives, i);
        life.dead_at = lives_clock(lives, i + 1);
        g_array_append_val(lives->samples, life);
    }
}

/* Those that died pay for what the survivors gain, so that the total stays. */
static void scale_survivors(struct lives *lives, uint64_t below_bytes, double factor) {
    struct life *samples = (struct life *)lives->samples->data;
    double survivors = 0, died = 0;
    for (const struct life *life = samples; life < samples + lives->samples->len; life++)
        if (life->bytes < below_bytes)
            *(life->alive_at > life->born ? &survivors : &died) += (double)life->weight;
    factor = fmin(factor, (survivors + died) / survivors);
    double others = died > 0 ? (survivors + died - factor * survivors) / died : 1;
    for (struct life *life = samples; life < samples + lives->samples->len; life++)
        if (life->bytes < below_bytes)
            life->weight =
                (uint64_t)((double)life->weight * (life->alive_at > life->born ? factor : others));
}

void weights_match_young_survivors(struct run *run, uint64_t large_from_bytes) {
    struct lives *lives = run->lives;
    double exact = 0, sampled = 0;
    unsigned count = 0, collections = 0;
    for (unsigned i = 0; i < lives->clocks->len; i++) {
        collections += tells_new_survivors(run, i);
        exact +=
            tells_new_survivors(run, i) ? (double)run_collection(run, i)->survived_bytes[0] : 0;
    }
    for (unsigned i = 0; i < lives->samples->len; i++) {
        const struct life *life = &g_array_index(lives->samples, struct life, i);
        if (life->bytes < large_from_bytes && life->alive_at > life->born &&
            tells_new_survivors(run, first_to_condemn(run, life))) {
            sampled += (double)life->weight;
            count++;
        }
    }
    if (count < LEAST_SAMPLED_SURVIVORS)
        add_brief_survivors(lives, collections ? fmax(0, exact - sampled) / collections : 0);
    else
        scale_survivors(lives, large_from_bytes, exact / sampled);
}

/* libgc also marks the free lists that threads hold, and what was allocated past the recorder. */
static void add_unseen_survivors(struct lives *lives, double bytes) {
    struct life life = {lives_type(lives, "objects that no sample showed"),
                        REFERENCES_UNKNOWN,
                        SOME_SMALL_BYTES,
                        (uint64_t)bytes,
                        .born = lives_clock(lives, 0),
                        .alive_at = lives->allocated_bytes,
                        .dead_at = GC_UNKNOWN};
    g_array_append_val(lives->samples, life);
}

void weights_match_live_bytes(struct run *run, uint64_t large_from_bytes, uint64_t initial_bytes) {
    struct lives *lives = run->lives;
    double exact = 0, sampled = 0;
    unsigned count = 0;
    for (unsigned i = 0; i < lives->clocks->len; i++)
        exact += (double)run_collection(run, i)->used_after_bytes - (double)initial_bytes;
    for (unsigned i = 0; i < lives->samples->len; i++) {
        const struct life *life = &g_array_index(lives->samples, struct life, i);
        unsigned survived = collection_after(lives->clocks, life->alive_at + 1) -
                            collection_after(lives->clocks, life->born + 1);
        if (life->bytes >= large_from_bytes) {
            exact -= (double)life->weight * survived;
        } else {
            sampled += (double)life->weight * survived;
            count += survived > 0;
        }
    }
    if (exact > sampled && lives->clocks->len)
        add_unseen_survivors(lives, (exact - sampled) / lives->clocks->len);
    else if (count >= LEAST_SAMPLED_SURVIVORS && exact > 0)
        scale_survivors(lives, large_from_bytes, exact / sampled);
}

/* Turnbull's estimator for interval-censored data, by expectation and maximisation. Within a bin
 * lifetimes are spread evenly on a log scale, so a lifetime is a place from 0 to LIFETIME_BINS. */
#include "experiment/record/lifetimes.h"

#include "events.h"
#include "experiment/record/thresholds.h"

#include <math.h>

#define IMMEDIATE_BYTES (32.0 * 1024) /* about the distance between two samples */
#define BINS_PER_OCTAVE 3
#define BUFFERS_IN_HAND 4 /* one that has doubled twice, and its copy */
#define LEAST_WIDTH 0.05  /* of a bin, for a death whose time is known exactly */
/* A short lifetime is told from `immediate` only by the few samples born just before a collection,
 * so each step moves it by a hundredth. */
#define STEPS 600
#define PLACES_PER_BIN 4 /* samples whose ends fall in the same places are fitted as one */
#define PLACES (LIFETIME_BINS * PLACES_PER_BIN + 1)

struct interval {
    double low, high, weight;
};

double lifetime_of_bin(unsigned bin) {
    return IMMEDIATE_BYTES * exp2((bin - 0.5) / BINS_PER_OCTAVE);
}

static double place_of(double lifetime) {
    double place = lifetime <= IMMEDIATE_BYTES
                       ? lifetime / IMMEDIATE_BYTES
                       : 1 + BINS_PER_OCTAVE * log2(lifetime / IMMEDIATE_BYTES);
    return fmin(place, LIFETIME_FOREVER - LEAST_WIDTH);
}

/* Large allocations set off the collections that judge large objects, so these always catch the
 * buffers of the work in hand. One that is gone by the next is taken to have ended with that work.
 */
static double longest_life(const struct life *life) {
    uint64_t age = life->alive_at - life->born,
             at_most = life->dead_at - MIN(life->born, life->dead_at);
    bool was_in_hand = life->alive_at > life->born && life->bytes >= DOTNET_LOH_THRESHOLD &&
                       age <= BUFFERS_IN_HAND * life->bytes;
    return (double)(was_in_hand ? MIN(at_most, age + life->bytes) : at_most);
}

/* An object that outlived a collection did not die at once, however young it was. */
static struct interval interval_of(const struct life *life) {
    double low =
        life->alive_at > life->born ? fmax(1, place_of((double)(life->alive_at - life->born))) : 0;
    double high = life->dead_at == GC_UNKNOWN ? LIFETIME_BINS : place_of(longest_life(life));
    return (struct interval){low, fmax(fmax(high, 1), low + LEAST_WIDTH), (double)life->weight};
}

static double overlap(struct interval interval, unsigned bin) {
    return fmax(0, fmin(interval.high, bin + 1) - fmax(interval.low, bin));
}

/* Adds the interval's weight to `sums`, dealt out over the bins by their chances. */
static void deal_out(const struct lifetimes *fitted, struct interval interval, double *sums) {
    unsigned first = (unsigned)interval.low, end = (unsigned)ceil(interval.high);
    double total = 0;
    for (unsigned bin = first; bin < end; bin++)
        total += fitted->shares[bin] * overlap(interval, bin);
    if (total <= 0)
        sums[first] += interval.weight;
    for (unsigned bin = first; total > 0 && bin < end; bin++)
        sums[bin] += interval.weight * fitted->shares[bin] * overlap(interval, bin) / total;
}

static GArray *pooled_intervals(const GPtrArray *samples) {
    g_autofree double *weights = g_new0(double, PLACES *PLACES);
    for (unsigned i = 0; i < samples->len; i++) {
        struct interval interval = interval_of(samples->pdata[i]);
        long low = MIN(lround(interval.low * PLACES_PER_BIN), PLACES - 2);
        weights[low * PLACES + MAX(lround(interval.high * PLACES_PER_BIN), low + 1)] +=
            interval.weight;
    }
    GArray *intervals = g_array_new(false, false, sizeof(struct interval));
    for (unsigned low = 0; low < PLACES; low++) {
        for (unsigned high = low; high < PLACES; high++) {
            struct interval interval = {(double)low / PLACES_PER_BIN, (double)high / PLACES_PER_BIN,
                                        weights[low * PLACES + high]};
            if (interval.weight > 0)
                g_array_append_val(intervals, interval);
        }
    }
    return intervals;
}

/* The start decides what no sample can: most objects die at once, and one that was never seen dead
 * is as likely to live for good as not. */
static void first_guess(double horizon, struct lifetimes *guess) {
    double finite = ceil(place_of(horizon));
    for (unsigned bin = 0; bin < LIFETIME_BINS; bin++)
        guess->shares[bin] = bin < finite;
    guess->shares[0] = finite * finite;
    guess->shares[LIFETIME_FOREVER] = finite;
}

void lifetimes_fit(const GPtrArray *samples, double horizon, struct lifetimes *fitted) {
    g_autoptr(GArray) intervals = pooled_intervals(samples);
    double total = 0;
    for (unsigned i = 0; i < intervals->len; i++)
        total += g_array_index(intervals, struct interval, i).weight;
    first_guess(horizon, fitted);
    for (unsigned step = 0; step < STEPS; step++) {
        struct lifetimes next = {0};
        for (unsigned i = 0; i < intervals->len; i++)
            deal_out(fitted, g_array_index(intervals, struct interval, i), next.shares);
        for (unsigned bin = 0; bin < LIFETIME_BINS; bin++)
            fitted->shares[bin] = next.shares[bin] / total;
    }
}

void lifetimes_given(const struct lifetimes *fitted, const struct life *life,
                     struct lifetimes *chances) {
    struct interval interval = interval_of(life);
    interval.weight = 1;
    *chances = (struct lifetimes){0};
    deal_out(fitted, interval, chances->shares);
}

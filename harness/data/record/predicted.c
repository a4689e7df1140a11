/* Only counts enter, so the model's own speed does not. A range takes each kind's collections to be
 * off all in the same direction, by as much as the recorded ones strayed from their fit. */
#include "data/record/predicted.h"

#include "data/record/figures.h"

#include <math.h>

/* For the generator's own tables, and the last object of a phase. */
#define WARM_UP_SLACK_BYTES MIB

unsigned collection_cost_kind(const struct gc_collection *collection) {
    return collection->flags & GC_CONCURRENT ? GC_COST_BACKGROUND : collection->generation;
}

/* Mono's log tells only what a minor promoted, which is all that survived but the pinned. */
static uint64_t survived_in(const struct gc_collection *collection, unsigned generation) {
    uint64_t bytes = collection->survived_bytes[generation];
    return bytes == GC_UNKNOWN && collection->generation == 0 ? collection->promoted_bytes : bytes;
}

double collection_work(const struct gc_collection *collection, unsigned generations) {
    bool is_full = collection->generation + 1U == generations;
    uint64_t bytes = 0;
    for (unsigned generation = 0; generation <= collection->generation; generation++)
        bytes = known_sum(bytes, survived_in(collection, generation));
    /* libgc does not tell its large objects from the rest. */
    bool tells_large = generations > 1 && collection->large_used_bytes != GC_UNKNOWN;
    if (is_full && collection->used_after_bytes != GC_UNKNOWN)
        bytes = collection->used_after_bytes - (tells_large ? collection->large_used_bytes : 0);
    return bytes == GC_UNKNOWN ? NAN : (double)bytes;
}

double collection_heaps(const struct gc_collection *collection) {
    return collection->heaps == GC_UNKNOWN ? 1 : (double)MAX(collection->heaps, 1);
}

double collection_young_work(const struct gc_collection *collection) {
    uint64_t bytes = survived_in(collection, 0);
    return bytes != GC_UNKNOWN && !(collection->flags & GC_CONCURRENT) ? (double)bytes : 0;
}

/* A log that does not tell the nursery's size counts as the smallest. */
double collection_nursery(const struct gc_collection *collection) {
    return collection->condemned_bytes[0] == GC_UNKNOWN ? 0
                                                        : (double)collection->condemned_bytes[0];
}

uint64_t allocated_before_collection(const struct gc_collection *collection, uint64_t *kept) {
    if (known_sum(collection->used_before_bytes, collection->used_after_bytes) == GC_UNKNOWN)
        return 0;
    uint64_t bytes = collection->used_before_bytes - MIN(*kept, collection->used_before_bytes);
    *kept = collection->used_after_bytes;
    return bytes;
}

unsigned first_collection_after(const struct run *run, double allocated_bytes) {
    uint64_t clock = 0, kept = 0;
    unsigned first = 0;
    for (; first < run->collections->len; first++) {
        const struct gc_collection *collection = run_collection(run, first);
        clock += allocated_before_collection(collection, &kept);
        bool ends_warm_up = collection->reason == GC_REASON_EXPLICIT &&
                            (double)clock < allocated_bytes + WARM_UP_SLACK_BYTES;
        if ((double)clock >= allocated_bytes && !ends_warm_up)
            break;
    }
    return first;
}

static struct figure_range around(double value, double error) {
    return (struct figure_range){value, value / (1 + error), value * (1 + error)};
}

struct figure_range *predicted_pauses(const json_t *recording, const struct run *run,
                                      unsigned generations) {
    struct gc_recorded prices = recording_prices(recording, NAN);
    /* Nothing tells how well the work divides among more threads than were recorded. */
    double most_threads = recording_cost(recording, "gc-threads", 1);
    double errors[GC_COST_KINDS];
    for (unsigned kind = 0; kind < GC_COST_KINDS; kind++)
        errors[kind] =
            hypot(recording_spread(recording, kind), recording_cost(recording, "replay-error", 0));
    struct figure_range *pauses = g_new(struct figure_range, run->collections->len + 1);
    uint64_t clock = 0, kept = 0;
    for (unsigned i = 0; i < run->collections->len; i++) {
        const struct gc_collection *each = run_collection(run, i);
        double young = isnan(prices.pauses[0].fixed_ns) ? 0 : collection_young_work(each);
        clock += allocated_before_collection(each, &kept);
        struct gc_pause_work work = {collection_cost_kind(each),
                                     collection_nursery(each),
                                     young,
                                     fmax(0, collection_work(each, generations) - young),
                                     fmin(collection_heaps(each), most_threads),
                                     (double)clock};
        pauses[i] = around(gc_pause_price(&prices, work), errors[work.kind]);
    }
    return pauses;
}

unsigned first_predicted_collection(const json_t *recording, const struct run *run) {
    return first_collection_after(run, recording_cost(recording, "warm-up", 0));
}

static void price_pauses(const json_t *recording, const struct run *run, unsigned generations,
                         struct figure_range *total, struct figure_range *longest) {
    g_autofree struct figure_range *pauses = predicted_pauses(recording, run, generations);
    *total = *longest = (struct figure_range){0};
    for (unsigned i = first_predicted_collection(recording, run); i < run->collections->len; i++) {
        struct figure_range pause = pauses[i];
        *total = (struct figure_range){total->value + pause.value, total->low + pause.low,
                                       total->high + pause.high};
        *longest =
            (struct figure_range){fmax(longest->value, pause.value), fmax(longest->low, pause.low),
                                  fmax(longest->high, pause.high)};
    }
    if (isnan(total->value))
        *longest = *total;
}

static json_t *figure_json(double value, bool has_fraction) {
    return has_fraction ? json_real(value) : json_integer(llround(value));
}

void predicted_put(json_t *predicted, const char *name, struct figure_range figure,
                   bool has_fraction, const char *why_null) {
    if (isnan(figure.value)) {
        json_object_set_new(predicted, name, json_null());
        json_object_set_new(json_object_get(predicted, "null_reasons"), name,
                            json_string(why_null));
        return;
    }
    json_object_set_new(predicted, name, figure_json(figure.value, has_fraction));
    json_object_set_new(json_object_get(predicted, "ranges"), name,
                        json_pack("[oo]", figure_json(figure.low, has_fraction),
                                  figure_json(figure.high, has_fraction)));
}

static void put(json_t *predicted, const char *name, struct figure_range figure,
                const char *why_null) {
    predicted_put(predicted, name, figure, false, why_null);
}

/* The heap's growth over the recorded one's is taken to be right within half of itself. */
json_t *predicted_json(const json_t *recording, const struct run *run, unsigned generations) {
    struct figure_range total, longest;
    price_pauses(recording, run, generations, &total, &longest);
    double growth =
        (double)run->end.peak_committed_bytes - recording_cost(recording, "peak-heap", NAN);
    double recorded_rss = recording_cost(recording, "peak-rss", NAN);
    /* A replay whose heap outgrew the whole process can only be scaled. */
    double rss = recording_cost(recording, "peak-heap", 0) > recorded_rss
                     ? recorded_rss * (double)run->end.peak_committed_bytes /
                           recording_cost(recording, "peak-heap", 0)
                     : recorded_rss + growth;
    double rss_error = hypot(growth / 2, rss * recording_cost(recording, "replay-error", 0));
    double measured_mib =
        fmax(0, (double)run->end.allocated_bytes - recording_cost(recording, "warm-up", 0)) / MIB;
    double mutator = recording_cost(recording, "mutator-per-mib", NAN) * measured_mib;
    double faults =
        isnan(growth) ? 0 : recording_cost(recording, "new-memory-per-mib", 0) * growth / MIB;
    struct figure_range wall = {mutator + faults + total.value,
                                mutator + fmin(0, 2 * faults) + total.low,
                                mutator + fmax(0, 2 * faults) + total.high};
    json_t *predicted = json_pack("{s:O,s:{},s:{}}", "runtime",
                                  json_object_get(recording, "runtime"), "ranges", "null_reasons");
    put(predicted, "wall_ns", wall,
        isnan(mutator) ? "the recording does not tell the program's own time" : NO_COST);
    put(predicted, "pause_total_ns", total, NO_COST);
    put(predicted, "pause_max_ns", longest, NO_COST);
    put(predicted, "peak_rss_bytes",
        (struct figure_range){rss, fmax(0, rss - rss_error), rss + rss_error},
        "the recording does not tell the process's memory");
    return predicted;
}

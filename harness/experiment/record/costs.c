/* A pause is a fixed part, a part for each young byte found alive, and a part for each older one.
 * The young collections give the second for all kinds. Each kind's line gives its recorded total.
 */
#include "experiment/record/costs.h"

#include "data/record/pause_cause.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* Even a line through two pauses has this much, as whole runs differ by as much. */
#define LEAST_SPREAD 0.1
#define MOST_MISS_SHARE 0.5 /* marking is one of a collection's passes over its survivors */

struct point {
    double work, ns, whole_ns; /* `ns` is without what another kind's line accounts for */
};

#define STRIDE (sizeof(struct point) / sizeof(double))

double own_share(const struct run *run) {
    return 1 - fmax(0, run->stolen_share);
}

static double *pause_of_each(const struct run *run) {
    double *ns = g_new0(double, run->collections->len + 1);
    g_autofree int *causes = pause_causes(run);
    for (unsigned i = 0; i < run->pauses->len; i++) {
        const struct gc_pause *pause = &g_array_index(run->pauses, struct gc_pause, i);
        if (causes[i] >= 0 && pause->end_ns != GC_UNKNOWN)
            ns[causes[i]] += (double)(pause->end_ns - pause->start_ns);
    }
    for (unsigned i = 0;
         run->lives && i < MIN(run->lives->overheads_ns->len, run->collections->len); i++)
        ns[i] -= fmin(ns[i] / 2, (double)g_array_index(run->lives->overheads_ns, uint64_t, i));
    return ns;
}

static int by_work(const void *a, const void *b) {
    const struct point *first = a, *second = b;
    return (first->work > second->work) - (first->work < second->work);
}

static struct point median_of(const struct point *points, size_t count) {
    g_autofree double *ns = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        ns[i] = points[i].ns;
    return (struct point){gsl_stats_median_from_sorted_data(&points->work, STRIDE, count),
                          .ns = gsl_stats_median(ns, 1, count)};
}

/* Where the line through the lightest and the heaviest fifth meets no work; medians, since a loaded
 * machine lengthens single pauses many times over. NAN if the work hardly varies. */
static double fixed_part(GArray *points) {
    size_t part = points->len / 5;
    if (part == 0)
        return NAN;
    g_array_sort(points, by_work);
    const struct point *all = (const struct point *)points->data;
    struct point light = median_of(all, part), heavy = median_of(all + points->len - part, part);
    if (heavy.work <= 2 * light.work)
        return NAN;
    double slope = fmax(0, (heavy.ns - light.ns) / (heavy.work - light.work));
    return fmax(0, light.ns - slope * light.work);
}

/* What a young collection takes whatever survives, where the trace tells: stopping and restarting
 * the threads, and visiting stacks and handles, once to mark and once to update. The lower quartile
 * leaves out the collections in which much was reached from there. */
static double measured_fixed_part(const struct run *run, const double *pauses_ns) {
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(double));
    for (unsigned i = 0; run->lives && i < MIN(run->lives->roots_ns->len, run->collections->len);
         i++) {
        const struct gc_collection *each = run_collection(run, i);
        double roots = (double)g_array_index(run->lives->roots_ns, uint64_t, i);
        double inside = (double)(each->end_ns - each->start_ns) -
                        (double)g_array_index(run->lives->overheads_ns, uint64_t, i);
        double part = fmax(0, pauses_ns[i] - inside) + 2 * roots;
        if (roots > 0 && each->generation < 2 && each->end_ns != GC_UNKNOWN)
            g_array_append_val(parts, part);
    }
    return parts->len ? gsl_stats_select((double *)parts->data, 1, parts->len, parts->len / 4)
                      : NAN;
}

static struct point mean_of(const GArray *points) {
    const struct point *all = (const struct point *)points->data;
    return (struct point){gsl_stats_mean(&all->work, STRIDE, points->len),
                          gsl_stats_mean(&all->ns, STRIDE, points->len),
                          gsl_stats_mean(&all->whole_ns, STRIDE, points->len)};
}

static struct pause_cost fit_line(const GArray *points, double fixed_ns) {
    struct point mean = mean_of(points);
    mean.ns = fmax(0, mean.ns);
    struct pause_cost cost = {mean.work > 0 ? fmin(fixed_ns, mean.ns) : mean.ns,
                              .collections = points->len};
    cost.ns_per_byte = mean.work > 0 ? (mean.ns - cost.fixed_ns) / mean.work : 0;
    double strayed = 0;
    for (unsigned i = 0; i < points->len; i++) {
        const struct point *point = &g_array_index(points, struct point, i);
        strayed += fabs(point->ns - cost.fixed_ns - cost.ns_per_byte * point->work);
    }
    cost.spread = fmax(LEAST_SPREAD, mean.whole_ns > 0 ? strayed / points->len / mean.whole_ns : 0);
    return cost;
}

/* A kind that never ran is priced as the nearest that did, with twice its spread. A background one
 * pauses about as a young one does. */
static void borrow_costs(struct pause_cost *costs, unsigned generations) {
    for (unsigned kind = 0; kind < GC_COST_KINDS; kind++) {
        const struct pause_cost *lender = NULL;
        for (unsigned other = 0; other < generations; other++)
            if (costs[other].collections &&
                (!lender || (other < kind && kind != GC_COST_BACKGROUND)))
                lender = &costs[other];
        if (costs[kind].collections || !lender)
            continue;
        costs[kind] = (struct pause_cost){lender->fixed_ns,
                                          kind == GC_COST_BACKGROUND ? 0 : lender->ns_per_byte,
                                          2 * lender->spread, 0};
    }
}

/* The collections of one kind, or with GC_COST_KINDS all blocking ones. If each has a price for its
 * young survivors, that much of its pause is accounted for. */
static GArray *points_of(const struct run *run, unsigned generations, const double *pauses_ns,
                         unsigned kind, const double *young_prices) {
    GArray *points = g_array_new(false, false, sizeof(struct point));
    for (unsigned i = 0; i < run->collections->len; i++) {
        const struct gc_collection *each = run_collection(run, i);
        unsigned own = collection_cost_kind(each);
        double young = young_prices ? collection_young_work(each) / collection_heaps(each) : 0;
        double young_ns = young_prices ? young * young_prices[i] : 0;
        struct point point = {collection_work(each, generations) / collection_heaps(each) - young,
                              pauses_ns[i] - young_ns, pauses_ns[i]};
        if ((kind == GC_COST_KINDS ? own != GC_COST_BACKGROUND : own == kind) &&
            !isnan(point.work) && run->pauses->len)
            g_array_append_val(points, point);
    }
    return points;
}

/* A program whose survivors lie in order does not wait for each miss. So the prices are lowered, if
 * need be, until they account for no more than MOST_MISS_SHARE of the pauses. */
static void take_out_misses(const struct run *run, double *pauses_ns, double total_ns,
                            double *misses) {
    g_autofree double *ns = g_new(double, run->collections->len + 1);
    double sum = 0;
    for (unsigned i = 0; i < run->collections->len; i++) {
        const struct gc_collection *each = run_collection(run, i);
        sum += ns[i] = collection_young_work(each) *
                       gc_miss_price(misses, collection_nursery(each)) / collection_heaps(each);
    }
    double scale = sum > 0 ? fmin(1, MOST_MISS_SHARE * total_ns / sum) : 1;
    for (unsigned i = 0; i < run->collections->len; i++)
        pauses_ns[i] -= scale * ns[i];
    for (unsigned size = 0; size < GC_MISS_SIZES; size++)
        misses[size] *= scale;
}

/* 0, which is in no stretch, if the run does not tell. */
static double stretch_clock(const struct run *run, unsigned index, double start_bytes) {
    return run->lives && index < run->lives->clocks->len
               ? (double)lives_clock(run->lives, index) - start_bytes
               : 0;
}

/* Each stretch's price gives the total of its young collections. */
static void fit_stretches(const struct run *run, const double *pauses_ns, double start_bytes,
                          struct pause_costs *fitted) {
    const struct pause_cost *young = &fitted->of_kind[0];
    for (unsigned stretch = 0; stretch < GC_STRETCHES; stretch++) {
        double taken = 0, priced = 0;
        for (unsigned i = 0; i < run->collections->len; i++) {
            const struct gc_collection *each = run_collection(run, i);
            if (collection_cost_kind(each) != 0)
                continue;
            double share = gc_stretch_share(stretch, stretch_clock(run, i, start_bytes),
                                            collection_nursery(each));
            taken += share * (pauses_ns[i] - young->fixed_ns);
            priced +=
                share * young->ns_per_byte * collection_young_work(each) / collection_heaps(each);
        }
        fitted->surcharges[stretch] = priced > 0 ? fmax(0, taken) / priced - 1 : 0;
    }
}

/* Every collection's price for a young byte. Free them. */
static double *young_prices_of(const struct run *run, double start_bytes,
                               const struct pause_costs *fitted) {
    const struct pause_cost *young = &fitted->of_kind[0];
    double *prices = g_new(double, run->collections->len + 1);
    for (unsigned i = 0; i < run->collections->len; i++)
        prices[i] = young->ns_per_byte *
                    gc_price_factor(fitted->surcharges, stretch_clock(run, i, start_bytes),
                                    collection_nursery(run_collection(run, i)));
    return prices;
}

double costs_fit(const struct run *run, unsigned generations, double start_bytes,
                 struct pause_costs *fitted) {
    struct pause_cost *costs = fitted->of_kind;
    g_autofree double *young_prices = NULL;
    g_autofree double *ns = pause_of_each(run);
    double measured_fixed = measured_fixed_part(run, ns), total = 0;
    /* The host takes its time in long slices, which a lower quartile leaves out already. */
    for (unsigned i = 0; i < run->collections->len; i++)
        total += ns[i] *= own_share(run);
    take_out_misses(run, ns, total, fitted->misses);
    g_autoptr(GArray) blocking = points_of(run, generations, ns, GC_COST_KINDS, NULL);
    double shared_fixed = fmax(0, fixed_part(blocking));
    for (unsigned kind = 0; kind < GC_COST_KINDS; kind++) {
        g_autoptr(GArray) points = points_of(run, generations, ns, kind, young_prices);
        double fixed = isnan(measured_fixed) ? fixed_part(points) : measured_fixed;
        costs[kind] = points->len ? fit_line(points, isnan(fixed) ? shared_fixed : fixed)
                                  : (struct pause_cost){NAN, NAN, NAN, 0};
        if (kind == 0 && points->len) {
            shared_fixed = costs[0].fixed_ns;
            fit_stretches(run, ns, start_bytes, fitted);
            young_prices = young_prices_of(run, start_bytes, fitted);
        }
    }
    for (unsigned kind = 0; kind < GC_COST_KINDS; kind++)
        costs[kind].spread = hypot(costs[kind].spread, 1 - own_share(run));
    borrow_costs(costs, generations);
    return total;
}

/* The clock at a time after the collection `index` began; NAN past the last collection. */
static double clock_at(const struct run *run, unsigned index, uint64_t ns) {
    const struct gc_collection *all = (const struct gc_collection *)run->collections->data;
    const uint64_t *clocks = (const uint64_t *)run->lives->clocks->data;
    for (unsigned next = index + 1; next < MIN(run->collections->len, run->lives->clocks->len);
         next++) {
        if (all[next].start_ns <= ns)
            continue;
        /* Nothing is allocated during a blocking collection. */
        const struct gc_collection *last = &all[next - 1];
        double from = (double)(last->flags & GC_CONCURRENT ? last->start_ns : last->end_ns);
        double share = ((double)ns - from) / fmax(1, (double)all[next].start_ns - from);
        return (double)clocks[next - 1] +
               fmax(0, share) * ((double)clocks[next] - (double)clocks[next - 1]);
    }
    return NAN;
}

double allocated_per_background_byte(const struct run *run, unsigned generations,
                                     double waited_bytes) {
    double allocated = 0, work = 0;
    for (unsigned i = 0; i < run->collections->len; i++) {
        const struct gc_collection *each = run_collection(run, i);
        uint64_t condemned = each->condemned_bytes[each->generation];
        double bytes = generations == 2 && condemned != GC_UNKNOWN
                           ? (double)condemned
                           : collection_work(each, generations);
        if (!(each->flags & GC_CONCURRENT) || isnan(bytes) || isnan(clock_at(run, i, each->end_ns)))
            continue;
        allocated +=
            clock_at(run, i, each->end_ns) - waited_bytes - (double)lives_clock(run->lives, i);
        work += bytes;
    }
    return work > 0 ? fmax(0, allocated) / work : NAN;
}

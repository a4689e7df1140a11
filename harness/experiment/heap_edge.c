/* Success need not be monotonic in the limit, nor the same twice, so an answer is confirmed. */
#include "experiment/heap_edge.h"

#include <math.h>

/* The limits that confirm an answer, as multiples of it. */
static const double confirming[] = {1, 1.02, 1.05};

struct bracket {
    uint64_t fails, passes; /* `passes` is 0 until a limit above `fails` has passed */
    uint64_t stride;        /* from `fails` to the next limit, until then */
    unsigned confirmations;
    double precision;
};

uint64_t whole_heap_steps(double bytes) {
    return (uint64_t)ceil(bytes / HEAP_STEP) * HEAP_STEP;
}

static bool is_narrow(const struct bracket *bracket) {
    return bracket->passes &&
           bracket->passes - bracket->fails <= MAX(HEAP_STEP, bracket->passes * bracket->precision);
}

static uint64_t next_limit(const struct bracket *bracket) {
    if (!bracket->passes)
        return bracket->fails + bracket->stride;
    if (is_narrow(bracket))
        return whole_heap_steps(confirming[bracket->confirmations] * (double)bracket->passes);
    return whole_heap_steps((double)(bracket->fails + bracket->passes) / 2);
}

static void narrow(struct bracket *bracket, uint64_t limit, bool passed) {
    bool was_confirming = is_narrow(bracket);
    if (passed && was_confirming) {
        bracket->confirmations++;
    } else if (passed) {
        bracket->passes = limit;
    } else if (was_confirming) { /* the answer was luck, and the true one is probably close above */
        *bracket =
            (struct bracket){limit, .stride = whole_heap_steps((double)limit * bracket->precision),
                             .precision = bracket->precision};
    } else {
        bracket->fails = limit;
        bracket->stride *= 2;
    }
}

/* Until a limit has passed, the next one is taken to pass. */
static unsigned runs_left(const struct bracket *bracket, bool confirms) {
    double top = (double)(bracket->passes ? bracket->passes : next_limit(bracket));
    double steps = (top - (double)bracket->fails) / MAX(HEAP_STEP, top * bracket->precision);
    unsigned halvings = steps > 1 ? (unsigned)ceil(log2(steps)) : 0;
    return !bracket->passes + halvings +
           (confirms ? G_N_ELEMENTS(confirming) - bracket->confirmations : 0);
}

/* Runs near the edge are the slow ones, and the bisection has often made one just above the answer
 * already. The answer itself is always tried again. */
static bool was_confirmed(const struct bracket *bracket, uint64_t limit, const GArray *passed) {
    for (unsigned i = 0; is_narrow(bracket) && bracket->confirmations && i < passed->len; i++) {
        uint64_t earlier = g_array_index(passed, uint64_t, i);
        if (earlier > bracket->passes &&
            fabs((double)earlier - (double)limit) <= (double)limit * bracket->precision)
            return true;
    }
    return false;
}

bool heap_edge_find(const struct edge_search *search, struct heap_edge *edge, GError **error) {
    struct bracket bracket = {.fails = search->fails,
                              .stride = search->first - search->fails,
                              .precision = search->precision};
    *edge = (struct heap_edge){.lucky_bytes = UINT64_MAX};
    g_autoptr(GArray) passed_limits = g_array_new(false, false, sizeof(uint64_t));
    while (bracket.confirmations < G_N_ELEMENTS(confirming)) {
        if (bracket.fails >= search->ceiling)
            return fail_run(error, "it does not finish at any heap limit up to the memory limit");
        uint64_t limit = MIN(next_limit(&bracket), search->ceiling);
        if (was_confirmed(&bracket, limit, passed_limits)) {
            bracket.confirmations++;
            continue;
        }
        bool passed;
        if (!search->probe(limit, runs_left(&bracket, search->confirms), &passed, search->data,
                           error))
            return false;
        edge->runs++;
        if (passed)
            edge->lucky_bytes = MIN(edge->lucky_bytes, limit);
        if (passed && !is_narrow(&bracket))
            g_array_append_val(passed_limits, limit);
        narrow(&bracket, limit, passed);
        if (!search->confirms && is_narrow(&bracket))
            break;
    }
    edge->bytes = bracket.passes;
    edge->failed_bytes = bracket.fails;
    return true;
}

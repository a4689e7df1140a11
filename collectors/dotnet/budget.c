/* The budgets that decide when each generation is collected. With several heaps they are the sums
 * over the heaps, which comes to the same as .NET's averaging of them. */
#include "dotnet.h"

#include <math.h>

/* The runtime's own objects, which it allocates before the program starts. They count towards the
 * budgets and are promoted like any others, but are not in the heap or in any record. */
#define START_UP_ALLOCATED_BYTES (50 * KIB)
#define START_UP_BYTES (42 * KIB)     /* those that stay alive */
#define DEFAULT_CACHE_BYTES (8 * MIB) /* where the machine does not say */
#define CONCURRENT_MAX_BYTES                                                                       \
    (6 * MIB)                  /* .NET's cap on young budgets beside a background collection */
#define LOW_CARD_EFFICIENCY 30 /* per cent, below which .NET condemns generation 1 */
#define LEAST_SEGMENT_BYTES (16 * MIB)
#define SMOOTHED_COLLECTIONS 3        /* over which server GC averages a budget */
#define LOW_LATENCY_BYTES (256 * KIB) /* both young budgets in that mode */
#define SECOND_NS 1e9

/* The numbers in this file are .NET's, from its table of static data for each generation. The
 * bounds are for one heap. */
static struct budget {
    size_t min, max;
    double growth_floor, growth_cap;
    size_t bytes, size;
    ptrdiff_t left;
    size_t collections, gen0_collections; /* its own, and generation 0's at the last of them */
    double collected_ns, survival, average;
} budgets[BUDGETS] = {
    {.max = 128 * MIB, .growth_floor = 9, .growth_cap = 20},
    {.min = GEN1_MIN_BYTES, .max = 128 * MIB, .growth_floor = 2, .growth_cap = 7},
    {.min = 256 * KIB, .max = SPACE_BYTES, .growth_floor = 1.2, .growth_cap = 1.8},
    {.min = 3 * MIB, .max = SPACE_BYTES, .growth_floor = 1.25, .growth_cap = 4.5},
    {.min = 3 * MIB, .max = SPACE_BYTES, .growth_floor = 1.25, .growth_cap = 4.5},
};

static unsigned start_up_generation;
static bool cards_inefficient;

/* One heap's part of the limit. A heap size is kept exact, where .NET rounds a limit up. */
static size_t segment_bytes(void) {
    if (settings.fills_heap)
        return settings.heap_limit / heap.most;
    double share = (double)round_up(settings.heap_limit, LEAST_SEGMENT_BYTES) / heap.most;
    return max_size((size_t)exp2(ceil(log2(share))), LEAST_SEGMENT_BYTES);
}

static void set_gen0_range(struct budget *gen0) {
    size_t cache_bytes = settings.cache_bytes ? settings.cache_bytes : DEFAULT_CACHE_BYTES;
    if (options.server) {
        *gen0 = (struct budget){.max = 200 * MIB, .growth_floor = 20, .growth_cap = 40};
        budgets[1].max = SPACE_BYTES;
    }
    size_t unscaled = clamp(options.server ? cache_bytes : cache_bytes / 5 * 4, 256 * KIB,
                            has_datas() ? 4 * MIB : 128 * MIB);
    if (settings.heap_limit) {
        unscaled = min_size(unscaled, segment_bytes() / 8);
        gen0->max = min_size(gen0->max, segment_bytes() / 4);
        budgets[1].max =
            min_size(budgets[1].max, max_size(segment_bytes() / 2, CONCURRENT_MAX_BYTES));
    }
    gen0->min = round_up(unscaled / 8 * 5, COMMIT_BYTES);
    if (options.concurrent && !options.server) {
        gen0->max = min_size(gen0->max, CONCURRENT_MAX_BYTES);
        budgets[1].max = CONCURRENT_MAX_BYTES;
    }
    gen0->max = max_size(gen0->max, gen0->min);
    if (settings.fills_heap)
        gen0->min = gen0->max;
    if (options.nursery_bytes)
        gen0->min = gen0->max = options.nursery_bytes;
}

static void share_out_gen0(size_t spent) {
    FOR_EACH_HEAP (small)
        small->left = (ptrdiff_t)(budgets[0].bytes / heap.count);
    heap.small[0].left -= (ptrdiff_t)min_size(spent, (size_t)heap.small[0].left / 2);
}

/* Under a heap size, generation 2 and the LOH may each take what the young budgets leave. */
static void fill_heap(size_t used_bytes) {
    size_t taken = used_bytes + budgets[0].bytes + budgets[1].bytes;
    size_t room = options.concurrent ? cycle_room(taken) : memory_room(taken);
    for (struct budget *budget = &budgets[2]; budget < budgets + BUDGETS; budget++) {
        budget->left += (ptrdiff_t)(room - min_size(room, budget->bytes));
        budget->bytes = max_size(budget->bytes, room);
    }
}

void budgets_start(void) {
    set_gen0_range(&budgets[0]);
    for (struct budget *budget = budgets; budget < budgets + BUDGETS; budget++) {
        budget->bytes = budget->min * heap.in_use;
        budget->left = (ptrdiff_t)budget->bytes;
    }
    if (settings.fills_heap)
        fill_heap(0);
    share_out_gen0(START_UP_ALLOCATED_BYTES);
}

ptrdiff_t budget_left(unsigned which) {
    if (which != 0)
        return budgets[which].left;
    ptrdiff_t left = 0;
    FOR_EACH_HEAP (small)
        left += small->left;
    return left;
}

size_t budget_bytes(unsigned which) {
    return budgets[which].bytes;
}

/* .NET sets the old budgets afresh when a background collection ends. */
void budget_charge(unsigned which, size_t bytes) {
    if (which < 2 || !settings.instant_cycles || !cycle_is_busy())
        budgets[which].left -= (ptrdiff_t)bytes;
}

size_t budget_least_bytes(unsigned which) {
    return budgets[which].min * heap.in_use;
}

size_t budget_expected_garbage(unsigned which) {
    const struct budget *budget = &budgets[which];
    double held = (double)(budget->size + budget->bytes) - (double)budget->left;
    return (size_t)fmax(0, held * (1 - budget->survival));
}

/* A thread takes large objects from another heap only if that has half a least budget more left, so
 * the first heap runs out while the others still have so much. */
static bool old_budget_is_spent(unsigned which) {
    return budgets[which].left <=
           (which < LOH ? 0 : (ptrdiff_t)(budgets[which].min / 2 * (heap.in_use - 1)));
}

/* Workstation GC looks at the clock after each least budget, and collects if a second has passed.
 */
bool budget_is_spent(unsigned which) {
    if (which != 0)
        return old_budget_is_spent(which);
    if (options.server || !clock_is_recorded())
        return false;
    size_t spent = budgets[0].bytes - (size_t)budget_left(0);
    return clock_ns_to_allocate(spent - spent % budgets[0].min) > SECOND_NS;
}

/* Concurrent workstation GC collects generation 1 after 10 s and 10 collections, and generation 2
 * after 100 of each. */
static bool is_overdue(unsigned generation) {
    const struct budget *budget = &budgets[generation];
    size_t wait = generation == 1 ? 10 : 100;
    return may_use_background() && !options.server && clock_is_recorded() &&
           budgets[0].collections > budget->gen0_collections + wait &&
           clock_ns() > budget->collected_ns + (double)wait * SECOND_NS;
}

void verdict_raise(struct verdict *verdict, unsigned generation, enum gc_reason reason) {
    if (generation > verdict->generation && generation <= verdict->oldest_allowed) {
        verdict->generation = generation;
        verdict->reason = reason;
    }
}

void budgets_judge(struct verdict *verdict) {
    if (budget_is_spent(LOH) || budget_is_spent(POH))
        verdict_raise(verdict, 2, GC_REASON_LARGE_ALLOCATION);
    for (unsigned next = verdict->generation + 1; next <= 2 && budget_is_spent(next); next++)
        verdict_raise(verdict, next, GC_REASON_OLD_GROWTH);
    for (unsigned next = 1; next <= 2; next++)
        if (is_overdue(next))
            verdict_raise(verdict, next, GC_REASON_TIME);
    if (verdict->generation == 0 && (cards_inefficient || is_fragmented(1))) {
        verdict->promotes = cards_inefficient;
        verdict_raise(verdict, 1,
                      cards_inefficient ? GC_REASON_CARD_EFFICIENCY : GC_REASON_FRAGMENTATION);
    }
}

/* .NET holds what each heap's thread marked against that heap's threshold. Young marking is not
 * shared out, so the thread that finds the main roots marks nearly all. */
bool worth_promoting(unsigned generation, const struct outcome *outcome) {
    double step = options.server ? 0.1 : 0.06, threshold = 0;
    size_t survived = start_up_generation <= generation ? START_UP_BYTES : 0;
    for (unsigned g = 0; g <= generation; g++) {
        threshold += step * (g + 1) * (double)budget_least_bytes(g);
        survived += outcome->bytes.survived[g];
    }
    const struct budget *older = &budgets[generation + 1];
    return (double)survived * heap.in_use > threshold ||
           threshold > (double)((ptrdiff_t)(older->size + older->bytes) - older->left);
}

bool worth_compacting(unsigned generation, size_t freed_bytes, size_t used_bytes) {
    static const size_t least_bytes[] = {40000, 80000, 200000}, one_part_in[] = {2, 2, 4};
    return freed_bytes >= least_bytes[generation] * heap.in_use &&
           freed_bytes * one_part_in[generation] >= used_bytes;
}

static double growth_factor(const struct budget *budget, double survival) {
    double floor = budget->growth_floor, cap = budget->growth_cap;
    if (survival < (cap - floor) / (floor * (cap - 1)))
        return floor * (1 - survival) / (1 - floor * survival);
    return cap;
}

/* A generation that was collected early keeps part of its old budget. */
static double smoothed(const struct budget *budget, double wanted, double left) {
    double used_share = 1 - left / (double)budget->bytes;
    if (used_share <= 0 || used_share >= 0.95)
        return wanted;
    return used_share * wanted + (1 - used_share) * (double)budget->bytes;
}

/* What a collection found of one budget's objects. */
struct found {
    size_t before, survived, after;
};

static struct found found_of(unsigned which, const struct outcome *outcome) {
    if (which == POH)
        return (struct found){outcome->pinned_before, heap.pinned.used_bytes,
                              heap.pinned.used_bytes};
    return (struct found){outcome->bytes.before[which], outcome->bytes.survived[which],
                          outcome->bytes.after[which]};
}

/* ConserveMemory's level is the tenths of the heap that should be alive. Half of the rest is for
 * new objects. */
static double old_growth_cap(void) {
    return conserve_level() ? 1 + (10.0 / conserve_level() - 1) / 2 : INFINITY;
}

static size_t next_budget(unsigned which, const struct outcome *outcome) {
    const struct budget *budget = &budgets[which];
    struct found found = found_of(which, outcome);
    size_t least = budget_least_bytes(which);
    if (found.before == 0)
        return least;
    double size = (double)found.after, growth = growth_factor(budget, budget->survival);
    if (which >= 2)
        growth = fmin(growth, old_growth_cap());
    size_t wanted = (size_t)(which < 2 ? growth * (double)found.survived : (growth - 1) * size);
    if (which >= LOH)
        wanted = max_size(min_size(max_size(wanted, budgets[2].bytes),
                                   pressure_available_bytes() + area_free_bytes(&heap.large)),
                          found.after / 4);
    double bytes = smoothed(budget, (double)clamp(wanted, least, budget->max * heap.in_use),
                            (double)(budget_left(which) - (ptrdiff_t)outcome->promoted_in[which]));
    double free_bytes = (double)outcome->gen2_free_bytes;
    if (which == 2 && !conserve_level() && free_bytes > (growth - 1) * size)
        bytes *= size / (size + 2 * free_bytes);
    return max_size((size_t)bytes, least);
}

/* Server GC averages the budgets that allocation spends. Without DATAS or a limit, it keeps a small
 * generation 0 within the cache. */
static size_t averaged(unsigned which, size_t bytes) {
    struct budget *budget = &budgets[which];
    if (!options.server || which == 1 || which == 2)
        return bytes;
    budget->average += ((double)bytes - budget->average) /
                       (double)min_size(budget->collections, SMOOTHED_COLLECTIONS);
    size_t least = budget_least_bytes(which);
    bool keeps_to_cache = which == 0 && !has_datas() && !settings.heap_limit;
    return keeps_to_cache && budget->average <= 2 * (double)least
               ? least
               : clamp((size_t)llround(budget->average), least, budget->max * heap.in_use);
}

static void renew(unsigned which, const struct outcome *outcome) {
    struct budget *budget = &budgets[which];
    struct found found = found_of(which, outcome);
    budget->survival = found.before ? (double)found.survived / (double)found.before : 0;
    budget->collections++;
    budget->gen0_collections = budgets[0].collections;
    budget->collected_ns = clock_is_recorded() ? clock_ns() : 0;
    size_t bytes = averaged(which, next_budget(which, outcome));
    budget->bytes = which == 0 ? max_size(pressure_trim_gen0(bytes), QUANTUM_BYTES) : bytes;
    budget->left = (ptrdiff_t)budget->bytes;
    if (options.latency == LOW_LATENCY && which < 2) { /* what has just come in is not charged */
        budget->bytes = LOW_LATENCY_BYTES;
        budget->left = (ptrdiff_t)(LOW_LATENCY_BYTES + outcome->promoted_in[which]);
    }
    budget->size = found.after;
}

/* More heaps share the same budgets, and fewer take their parts with them. */
static void change_heaps(unsigned count) {
    double kept = fmin(1, (double)count / heap.in_use);
    heap.in_use = count;
    for (unsigned which = 0; which < BUDGETS; which++) {
        struct budget *budget = &budgets[which];
        budget->left = (ptrdiff_t)((double)budget->left * kept);
        budget->bytes = max_size((size_t)((double)budget->bytes * kept), budget_least_bytes(which));
    }
}

static void adapt(unsigned oldest, const struct outcome *outcome) {
    size_t survived = 0;
    for (unsigned generation = 0; generation <= oldest; generation++)
        survived += outcome->bytes.survived[generation];
    double pause_ns = clock_add_pause(oldest, &outcome->bytes);
    if (!has_datas())
        return;
    struct datas_choice choice = datas_choose(budgets[0].bytes, budgets[0].min, pause_ns, survived);
    budgets[0].bytes = choice.gen0_bytes;
    if (choice.heaps != heap.in_use)
        change_heaps(choice.heaps);
}

static void add_start_up_objects(unsigned youngest, unsigned oldest, struct outcome *outcome) {
    if (start_up_generation >= youngest && start_up_generation <= oldest) {
        outcome->bytes.before[start_up_generation] += START_UP_BYTES;
        outcome->bytes.survived[start_up_generation] += START_UP_BYTES;
        if (outcome->promotes && start_up_generation < 2) {
            start_up_generation++;
            outcome->promoted_in[start_up_generation] += START_UP_BYTES;
        }
    }
    outcome->bytes.after[start_up_generation] += START_UP_BYTES;
}

/* The LOH, in the lower half, needs twice as many slots before its ratio counts. */
static bool few_cards_were_useful(const struct card_finds *cards) {
    static const size_t enough_slots[] = {800, 400};
    for (size_t half = 0; cards && half < 2; half++)
        if (cards->cross[half] > enough_slots[half] &&
            cards->useful[half] * 100 / cards->cross[half] < LOW_CARD_EFFICIENCY)
            return true;
    return false;
}

void budgets_update(unsigned youngest, unsigned oldest, struct outcome outcome) {
    add_start_up_objects(youngest, oldest, &outcome);
    for (unsigned which = youngest; which < BUDGETS; which++) {
        if (which <= oldest || oldest == 2)
            renew(which, &outcome);
        budget_charge(which, outcome.promoted_in[which]);
    }
    if (oldest == 2)
        datas_note_gen2(budgets[2].size + budgets[2].bytes, youngest == 2);
    if (youngest == 0)
        adapt(oldest, &outcome);
    if (settings.fills_heap && oldest == 2)
        fill_heap(outcome.bytes.after[2] + outcome.bytes.after[LOH]);
    if (youngest == 0) {
        share_out_gen0(0);
        cards_inefficient = few_cards_were_useful(outcome.cards);
    }
}

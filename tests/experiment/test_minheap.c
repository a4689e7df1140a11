/* The two searches of a matrix: for the minimum heap, and for the number of repeats. */
#include "experiment/heap_edge.h"
#include "experiment/repeats.h"
#include "support/unit.h"

#include <math.h>

/* Between the two limits, a probe passes only the first time. */
struct model {
    uint64_t sometimes, always, last_passed;
};

static bool probe(uint64_t limit, unsigned runs_left G_GNUC_UNUSED, bool *passed, void *data,
                  GError **error) {
    (void)error;
    struct model *model = data;
    *passed = limit >= model->always || (limit >= model->sometimes && limit != model->last_passed);
    if (*passed)
        model->last_passed = limit;
    return true;
}

static struct edge_search search_with(heap_probe *trial, void *data, uint64_t ceiling) {
    return (struct edge_search){trial, data, 0, 16 * MIB, ceiling, 0.01, true};
}

static void the_minimum_is_found_within_a_hundredth(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 500; i++) {
        uint64_t truth = (uint64_t)exp2(g_rand_double_range(random, 10, 34));
        struct model model = {.sometimes = i % 2 ? truth : truth - truth / 20, .always = truth};
        struct heap_edge found;
        struct edge_search search = search_with(probe, &model, 32 * GIB);
        assert_true(heap_edge_find(&search, &found, NULL));
        assert_in_range(found.bytes, truth, truth + MAX(4096, truth / 99));
        assert_in_range(found.runs, 3, i % 2 ? 25 : 60);
        assert_in_range(found.lucky_bytes, model.sometimes, found.bytes);
        if (truth > MIB)
            assert_int_equal(found.lucky_bytes <= found.failed_bytes, i % 2 == 0);
    }
}

static bool probe_with_gap(uint64_t limit, unsigned runs_left G_GNUC_UNUSED, bool *passed,
                           void *data, GError **error) {
    (void)data;
    (void)error;
    *passed = limit >= 42 * MIB || (limit >= 40 * MIB && limit < 40.5 * MIB);
    return true;
}

static void a_failure_just_above_the_first_answer_is_found(void **state) {
    (void)state;
    struct heap_edge found;
    struct edge_search search = search_with(probe_with_gap, NULL, GIB);
    assert_true(heap_edge_find(&search, &found, NULL));
    assert_in_range(found.bytes, 42 * MIB, 42.5 * MIB);
    assert_int_equal(found.lucky_bytes, 40 * MIB);
}

struct trials {
    unsigned count, foreseen[64];
    uint64_t limits[64];
};

static bool probe_and_note(uint64_t limit, unsigned runs_left, bool *passed, void *data,
                           GError **error G_GNUC_UNUSED) {
    struct trials *trials = data;
    trials->foreseen[trials->count] = trials->count + runs_left;
    trials->limits[trials->count++] = limit;
    *passed = limit >= 516 * KIB;
    return true;
}

/* The bisection passes at 544, 528, 520 and 516 KiB, and the first two are 5% and 2% above. */
static void a_search_foresees_its_length_and_repeats_only_the_answer(void **state) {
    (void)state;
    struct trials trials = {0};
    struct heap_edge found;
    struct edge_search search = search_with(probe_and_note, &trials, GIB);
    assert_true(heap_edge_find(&search, &found, NULL));
    assert_int_equal(found.runs, 14);
    assert_int_equal(trials.limits[12], 516 * KIB);
    assert_int_equal(trials.limits[13], 516 * KIB);
    for (unsigned i = 6; i < trials.count; i++) /* once a limit has failed */
        assert_in_range(trials.foreseen[i], 14, 17);
}

static void a_workload_that_never_fits_is_an_error(void **state) {
    (void)state;
    struct model model = {.sometimes = 2 * GIB, .always = 2 * GIB};
    struct heap_edge found;
    struct edge_search search = search_with(probe, &model, GIB);
    assert_false(heap_edge_find(&search, &found, NULL));
}

static void repeats_follow_the_spread(void **state) {
    (void)state;
    /* The logs have a deviation of 0.04423, and t is 2.7764: (0.12279 / ln 1.02)^2 is 38.5. */
    const double samples[] = {100, 104, 98, 110, 102, NAN}, equal[] = {5, 5, 5};
    assert_int_equal(repeats_needed(samples, 6, 0.02), 39);
    assert_int_equal(repeats_needed(samples, 6, 0.2), 1);
    assert_int_equal(repeats_needed(equal, 3, 0.02), 0);
    assert_int_equal(repeats_needed(samples, 1, 0.02), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_minimum_is_found_within_a_hundredth),
        cmocka_unit_test(a_failure_just_above_the_first_answer_is_found),
        cmocka_unit_test(a_search_foresees_its_length_and_repeats_only_the_answer),
        cmocka_unit_test(a_workload_that_never_fits_is_an_error),
        cmocka_unit_test(repeats_follow_the_spread)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

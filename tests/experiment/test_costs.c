/* Costs fitted to pauses that follow a known line, and the predictions that costs give. */
#include "experiment/record/costs.h"
#include "experiment/record/probes.h"
#include "option.h"
#include "support/unit.h"

#include <math.h>

#define MS 1e6

/* It begins a second after the one before it. */
static void add_collection(struct run *run, unsigned generation, double survived_mib, double ms) {
    struct gc_collection each = run_blank_collection();
    each.generation = (uint16_t)generation;
    each.start_ns = run->collections->len * G_GUINT64_CONSTANT(1000000000);
    each.end_ns = each.start_ns + (uint64_t)(ms * MS);
    for (unsigned younger = 0; younger <= generation; younger++) {
        each.survived_bytes[younger] = younger ? 0 : (uint64_t)(survived_mib * MIB);
        each.condemned_bytes[younger] = younger ? 0 : 16 * MIB;
    }
    struct gc_pause pause = {each.start_ns, each.start_ns, each.end_ns, generation};
    g_array_append_val(run->collections, each);
    g_array_append_val(run->pauses, pause);
}

static struct run *young_collections(double fixed_ms, double ms_per_mib) {
    struct run *run = run_new();
    for (unsigned i = 0; i < 50; i++)
        add_collection(run, 0, i % 10, fixed_ms + ms_per_mib * (i % 10));
    return run;
}

static void a_line_is_recovered(void **state) {
    (void)state;
    g_autoptr(Run) run = young_collections(0.5, 2);
    struct pause_costs costs = {0};
    assert_float_equal(costs_fit(run, 3, 0, &costs) / MS, 50 * 0.5 + 2 * 225, 0.01);
    assert_float_equal(costs.of_kind[0].fixed_ns / MS, 0.5, 0.001);
    assert_float_equal(costs.of_kind[0].ns_per_byte * MIB / MS, 2, 0.001);
    assert_int_equal(costs.of_kind[0].collections, 50);
}

static void stolen_time_is_no_cost(void **state) {
    (void)state;
    g_autoptr(Run) run = young_collections(1, 4);
    run->stolen_share = 0.5;
    struct pause_costs costs = {0};
    assert_float_equal(costs_fit(run, 3, 0, &costs) / MS, 475, 0.01);
    assert_float_equal(costs.of_kind[0].ns_per_byte * MIB / MS, 2, 0.001);
    assert_true(costs.of_kind[0].spread >= 0.5);
}

static void a_kind_that_never_ran_is_less_certain(void **state) {
    (void)state;
    g_autoptr(Run) run = young_collections(0.5, 2);
    struct pause_costs costs = {0};
    costs_fit(run, 3, 0, &costs);
    assert_int_equal(costs.of_kind[2].collections, 0);
    assert_float_equal(costs.of_kind[2].ns_per_byte, costs.of_kind[0].ns_per_byte, 1e-6);
    assert_true(costs.of_kind[2].spread > 1.5 * costs.of_kind[0].spread);
}

static void young_survivors_cost_the_same_in_an_old_collection(void **state) {
    (void)state;
    g_autoptr(Run) run = young_collections(0, 6);
    add_collection(run, 1, 2, 2 * 6 + 10 * 1.5);
    g_array_index(run->collections, struct gc_collection, 50).survived_bytes[1] = 10 * MIB;
    struct pause_costs costs = {0};
    costs_fit(run, 3, 0, &costs);
    assert_float_equal(costs.of_kind[1].ns_per_byte * MIB / MS, 1.5, 0.001);
}

static void the_fixed_part_is_measured_where_survivors_do_not_vary(void **state) {
    (void)state;
    g_autoptr(Run) run = run_new();
    run->lives = lives_new();
    for (unsigned i = 0; i < 20; i++) {
        add_collection(run, 0, 1, 4.2);
        g_array_append_vals(run->lives->roots_ns, &(uint64_t){100000}, 1);
        g_array_append_vals(run->lives->overheads_ns, &(uint64_t){0}, 1);
    }
    struct pause_costs costs = {0};
    costs_fit(run, 3, 0, &costs);
    assert_float_equal(costs.of_kind[0].fixed_ns / MS, 0.2, 0.001);
    assert_float_equal(costs.of_kind[0].ns_per_byte * MIB / MS, 4, 0.001);
}

static json_t *predict(const char *costs, const struct run *run) {
    g_autoptr(json_t) recording =
        json_pack("{s:s,s:o}", "runtime", "real-dotnet", "costs", json_loads(costs, 0, NULL));
    return predicted_json(recording, run, 3);
}

static double figure(const json_t *predicted, const char *name) {
    assert_true(json_is_number(json_object_get(predicted, name)));
    return json_number_value(json_object_get(predicted, name));
}

static void only_counted_work_is_priced(void **state) {
    (void)state;
    const char *costs = "{\"gen0\": {\"fixed\": 1e6, \"per-mib\": 3e6, \"spread\": 0.25},"
                        " \"mutator-per-mib\": 1e6, \"peak-rss\": 9e7, \"peak-heap\": 5e7}";
    for (unsigned model_ms = 1; model_ms <= 100; model_ms *= 100) {
        g_autoptr(Run) run = young_collections(model_ms, 0);
        run->end.allocated_bytes = 800 * MIB;
        run->end.peak_committed_bytes = 70000000;
        g_autoptr(json_t) predicted = predict(costs, run);
        assert_float_equal(figure(predicted, "pause_total_ns") / MS, 50 + 3 * 225, 0.01);
        assert_float_equal(figure(predicted, "pause_max_ns") / MS, 1 + 3 * 9, 0.01);
        assert_float_equal(figure(predicted, "wall_ns") / MS, 800 + 725, 0.01);
        assert_float_equal(figure(predicted, "peak_rss_bytes") / 1e6, 110, 0.01);
        const json_t *range = json_object_get(json_object_get(predicted, "ranges"), "pause_max_ns");
        assert_float_equal(json_number_value(json_array_get(range, 1)) / MS, 35, 0.01);
    }
}

static void heaps_share_a_pause_as_far_as_was_recorded(void **state) {
    (void)state;
    g_autoptr(Run) run = run_new();
    for (unsigned i = 0; i < 3; i++) {
        add_collection(run, 0, 8, i ? 16 : 32);
        g_array_index(run->collections, struct gc_collection, i).heaps = i ? 2 : 1;
    }
    struct pause_costs costs = {0};
    costs_fit(run, 3, 0, &costs);
    assert_float_equal(costs.of_kind[0].ns_per_byte * MIB / MS, 4, 0.001);
    g_array_index(run->collections, struct gc_collection, 2).heaps = 16;
    g_autoptr(json_t) predicted =
        predict("{\"gen0\": {\"fixed\": 0, \"per-mib\": 4e6}, \"gc-threads\": 2}", run);
    assert_float_equal(figure(predicted, "pause_total_ns") / MS, 32 + 16 + 16, 0.01);
}

static void a_larger_nursery_pays_for_its_cache_misses(void **state) {
    (void)state;
    g_autoptr(Run) run = young_collections(0, 3);
    struct pause_costs costs = {.misses = {0, 0, MS / MIB, 2 * MS / MIB}};
    costs_fit(run, 3, 0, &costs);
    assert_float_equal(costs.of_kind[0].ns_per_byte * MIB / MS, 2, 0.001);
    g_array_set_size(run->collections, 2);
    g_array_index(run->collections, struct gc_collection, 1).condemned_bytes[0] = 32 * MIB;
    g_autoptr(json_t) predicted = predict("{\"gen0\": {\"fixed\": 0, \"per-mib\": 2e6}, "
                                          "\"misses-per-mib\": {\"16m\": 1e6, \"64m\": 2e6}}",
                                          run);
    assert_float_equal(figure(predicted, "pause_total_ns") / MS, 3.5, 0.01);
}

/* The probe waits for the pace, so no machine can be done sooner. */
static void misses_are_probed_at_the_programs_pace(void **state) {
    (void)state;
    double misses[GC_MISS_SIZES];
    gint64 began_us = g_get_monotonic_time();
    probe_misses(100 * MS / MIB, misses);
    assert_true(g_get_monotonic_time() - began_us >= 700000);
    assert_true(misses[0] == 0);
    for (unsigned size = 1; size < GC_MISS_SIZES; size++)
        assert_true(misses[size] >= misses[size - 1]);
}

/* Four nurseries of 16 MiB with cheap survivors, and twelve with dear ones. */
static struct run *run_with_a_cheap_start(uint64_t start_bytes) {
    struct run *run = run_new();
    run->lives = lives_new();
    for (unsigned i = 0; i < 16; i++) {
        add_collection(run, 0, 2, i < 4 ? 2 : 10);
        g_array_append_vals(run->lives->clocks, &(uint64_t){start_bytes + 16 * MIB * (i + 1)}, 1);
    }
    return run;
}

static void each_stretch_of_a_run_has_its_own_price(void **state) {
    (void)state;
    for (uint64_t start_bytes = 0; start_bytes <= 100 * MIB; start_bytes += 100 * MIB) {
        g_autoptr(Run) run = run_with_a_cheap_start(start_bytes);
        struct pause_costs costs = {0};
        costs_fit(run, 3, (double)start_bytes, &costs);
        const double expected_ms[GC_STRETCHES] = {1, 1, 1, 5, 4, 4, 4};
        for (unsigned i = 0; i < GC_STRETCHES; i++)
            assert_float_equal(costs.of_kind[0].ns_per_byte * (1 + costs.surcharges[i]) * MIB / MS,
                               expected_ms[i], 0.001);
    }
}

static void a_nursery_pays_for_the_stretches_that_filled_it(void **state) {
    (void)state;
    g_autoptr(Run) run = run_new();
    add_collection(run, 0, 8, 1);
    struct gc_collection *only = run_collection(run, 0);
    only->condemned_bytes[0] = only->used_before_bytes = 128 * MIB;
    only->used_after_bytes = 8 * MIB;
    g_autoptr(json_t) predicted =
        predict("{\"gen0\": {\"fixed\": 0, \"per-mib\": 4e6}, \"young-price-up-to\": "
                "{\"4m\": 0.25, \"16m\": 0.25, \"64m\": 0.25, \"256m\": 1.25, \"1g\": 9}}",
                run);
    assert_float_equal(figure(predicted, "pause_total_ns") / MS, 4 * 1 + 4 * 5, 0.01);
}

static void a_missing_cost_gives_null_with_a_reason(void **state) {
    (void)state;
    g_autoptr(Run) run = young_collections(1, 0);
    add_collection(run, 2, 5, 1);
    g_autoptr(json_t) predicted = predict("{\"gen0\": {\"fixed\": 1e6}}", run);
    const char *names[] = {"pause_total_ns", "pause_max_ns", "wall_ns", "peak_rss_bytes"};
    for (unsigned i = 0; i < G_N_ELEMENTS(names); i++) {
        assert_true(json_is_null(json_object_get(predicted, names[i])));
        assert_non_null(record_text(json_object_get(predicted, "null_reasons"), names[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_recovered),
        cmocka_unit_test(stolen_time_is_no_cost),
        cmocka_unit_test(a_kind_that_never_ran_is_less_certain),
        cmocka_unit_test(young_survivors_cost_the_same_in_an_old_collection),
        cmocka_unit_test(the_fixed_part_is_measured_where_survivors_do_not_vary),
        cmocka_unit_test(only_counted_work_is_priced),
        cmocka_unit_test(heaps_share_a_pause_as_far_as_was_recorded),
        cmocka_unit_test(a_larger_nursery_pays_for_its_cache_misses),
        cmocka_unit_test(misses_are_probed_at_the_programs_pace),
        cmocka_unit_test(each_stretch_of_a_run_has_its_own_price),
        cmocka_unit_test(a_nursery_pays_for_the_stretches_that_filled_it),
        cmocka_unit_test(a_missing_cost_gives_null_with_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

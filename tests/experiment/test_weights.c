/* Samples whose weights are already right must keep them, and wrong ones are put right. */
#include "experiment/record/weights.h"
#include "option.h"
#include "support/unit.h"

enum { CYCLES = 40, SAMPLES_PER_CYCLE = 10, WEIGHT = 100000 };

static void add_collection(struct run *run, unsigned generation, uint32_t flags,
                           uint64_t survived) {
    struct gc_collection each = run_blank_collection();
    each.generation = (uint16_t)generation;
    each.flags = flags;
    each.survived_bytes[0] = each.used_after_bytes = survived;
    g_array_append_val(run->collections, each);
    g_array_append_val(run->lives->clocks, run->lives->allocated_bytes);
}

/* Two samples of each cycle survive its collection, and no later one. */
static struct run *sampled_run(uint64_t survived, bool with_background) {
    struct run *run = run_new();
    struct lives *lives = run->lives = lives_new();
    for (unsigned cycle = 0; cycle < CYCLES; cycle++) {
        uint64_t end = lives->allocated_bytes + (uint64_t)SAMPLES_PER_CYCLE * WEIGHT;
        for (unsigned i = 0; i < SAMPLES_PER_CYCLE; i++) {
            uint64_t born = lives->allocated_bytes + 1 + (uint64_t)i * WEIGHT;
            lives_add(lives, (struct life){.bytes = 64,
                                           .weight = WEIGHT,
                                           .born = born,
                                           .alive_at = i < 2 ? end : born});
        }
        lives->allocated_bytes = end;
        for (unsigned i = 0; with_background && i < cycle % 4; i++)
            add_collection(run, 2, GC_CONCURRENT, GC_UNKNOWN);
        add_collection(run, 0, 0, survived);
    }
    return run;
}

static double weight_of(const struct run *run, unsigned sample) {
    return (double)g_array_index(run->lives->samples, struct life, sample).weight;
}

static void background_collections_change_no_weight(void **state) {
    (void)state;
    g_autoptr(Run) run = sampled_run(2 * WEIGHT, true);
    weights_match_young_survivors(run, 85000);
    assert_float_equal(weight_of(run, 0), WEIGHT, 1);
}

static void survivors_are_scaled_and_the_total_stays(void **state) {
    (void)state;
    g_autoptr(Run) run = sampled_run(3 * WEIGHT, false);
    weights_match_young_survivors(run, 85000);
    assert_float_equal(weight_of(run, 0), 1.5 * WEIGHT, 1);
    assert_float_equal(weight_of(run, 2), 7.0 / 8 * WEIGHT, 1);
}

static void live_bytes_that_no_sample_shows_are_kept(void **state) {
    (void)state;
    g_autoptr(Run) run = sampled_run(5 * WEIGHT, false);
    weights_match_live_bytes(run, 2049, 0);
    assert_int_equal(run->lives->samples->len, CYCLES * SAMPLES_PER_CYCLE + 1);
    assert_float_equal(weight_of(run, CYCLES * SAMPLES_PER_CYCLE), 3 * WEIGHT, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(background_collections_change_no_weight),
        cmocka_unit_test(survivors_are_scaled_and_the_total_stays),
        cmocka_unit_test(live_bytes_that_no_sample_shows_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

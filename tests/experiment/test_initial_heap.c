/* A running process whose cache turns over, so that its heap stays level. */
#include "experiment/record/initial_heap.h"
#include "option.h"
#include "support/unit.h"

enum { CYCLES = 17, THRESHOLD = 85000 };

/* Each cycle allocates 10m, of which 1m takes the place of as much that was there at the start. */
static struct run *turning_over(unsigned generation) {
    struct run *run = run_new();
    run->lives = lives_new();
    for (uint64_t cycle = 0; cycle < CYCLES; cycle++) {
        uint64_t clock = (cycle + 1) * 10 * MIB;
        struct gc_collection each = run_blank_collection();
        each.generation = (uint16_t)generation;
        each.used_before_bytes = 55 * MIB;
        each.size_bytes[1] = 11 * MIB;
        each.size_bytes[2] = 30 * MIB;
        each.large_used_bytes = 2 * MIB;
        g_array_append_val(run->collections, each);
        g_array_append_val(run->lives->clocks, clock);
        struct life life = {.bytes = 64, .weight = MIB, .born = clock - MIB, .dead_at = GC_UNKNOWN};
        life.alive_at = (uint64_t)CYCLES * 10 * MIB;
        lives_add(run->lives, life);
    }
    return run;
}

static double dying_share(const struct initial_heap *heap) {
    double share = 0;
    for (unsigned step = 0; step < INITIAL_STEPS; step++)
        share += heap->dying_shares[step];
    return share;
}

static void what_was_there_dies_as_the_samples_survive(void **state G_GNUC_UNUSED) {
    g_autoptr(Run) run = turning_over(2);
    struct initial_heap heap = initial_heap_of(run, THRESHOLD);
    assert_int_equal(heap.small_bytes, 40 * MIB);
    assert_int_equal(heap.gen1_bytes, 10 * MIB);
    assert_int_equal(heap.large_bytes, 2 * MIB);
    assert_float_equal(dying_share(&heap), 16.0 / 40, 1e-6);
    assert_float_equal(heap.dying_shares[8], 17.0 / 16 / 40, 1e-6);
}

static void young_collections_tell_of_no_death(void **state G_GNUC_UNUSED) {
    g_autoptr(Run) run = turning_over(0);
    struct initial_heap heap = initial_heap_of(run, THRESHOLD);
    assert_int_equal(heap.small_bytes, 40 * MIB);
    assert_true(dying_share(&heap) == 0);
}

static void a_program_recorded_from_its_start_has_none(void **state G_GNUC_UNUSED) {
    g_autoptr(Run) run = turning_over(2);
    run_collection(run, 0)->used_before_bytes = 10 * MIB;
    struct initial_heap heap = initial_heap_of(run, THRESHOLD);
    assert_int_equal(initial_heap_allocation(&heap), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_there_dies_as_the_samples_survive),
        cmocka_unit_test(young_collections_tell_of_no_death),
        cmocka_unit_test(a_program_recorded_from_its_start_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

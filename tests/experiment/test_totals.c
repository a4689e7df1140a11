/* Lives from logs that have no samples. */
#include "experiment/record/totals.h"
#include "option.h"
#include "support/unit.h"

enum { CYCLES = 400, LARGE_BYTES = 16000 };

static double bytes_where(const struct lives *lives, bool (*counts)(const struct life *)) {
    double bytes = 0;
    for (unsigned i = 0; i < lives->samples->len; i++) {
        const struct life *life = &g_array_index(lives->samples, struct life, i);
        bytes += counts(life) ? (double)life->weight : 0;
    }
    return bytes;
}

static bool is_kept_from_first_quarter(const struct life *life) {
    return life->dead_at == GC_UNKNOWN && life->born < CYCLES / 4 * MIB;
}

static bool is_pointer_free(const struct life *life) {
    return life->references == 0;
}

static bool is_large(const struct life *life) {
    return life->bytes == LARGE_BYTES;
}

/* Each cycle allocates 1m, and the heap keeps 64k more. */
static void a_heap_that_grows_evenly_keeps_bytes_of_every_age(void **state G_GNUC_UNUSED) {
    g_autoptr(Run) run = run_new();
    run->record = json_pack("{s:{s:f}}", "runtime", "pointer_free_share", 0.25);
    for (uint64_t cycle = 0; cycle < CYCLES; cycle++) {
        struct gc_collection each = run_blank_collection();
        each.generation = 0;
        each.used_before_bytes = each.condemned_bytes[0] = cycle * 64 * KIB + MIB;
        each.used_after_bytes = (cycle + 1) * 64 * KIB;
        g_array_append_val(run->collections, each);
    }
    run->lives = lives_from_totals(run, 1, 0, LARGE_BYTES);
    assert_float_equal(bytes_where(run->lives, is_kept_from_first_quarter) / MIB, 6.25, 1.5);
    assert_float_equal(bytes_where(run->lives, is_pointer_free) / MIB, 0.25 * CYCLES, 0.1);
}

/* The large objects grow by 1m between two minors, and every tenth finds them freed. */
static void large_objects_are_what_their_space_grew_by(void **state G_GNUC_UNUSED) {
    g_autoptr(Run) run = run_new();
    for (uint64_t cycle = 0; cycle < CYCLES; cycle++) {
        struct gc_collection each = run_blank_collection();
        each.generation = 0;
        each.promoted_bytes = 0;
        each.large_used_bytes = (cycle % 10 + 1) * MIB;
        g_array_append_val(run->collections, each);
    }
    run->lives = lives_from_totals(run, 2, 4 * MIB, LARGE_BYTES);
    assert_int_equal(run->lives->allocated_bytes, (uint64_t)CYCLES * 5 * MIB);
    assert_float_equal(bytes_where(run->lives, is_large) / MIB, CYCLES, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heap_that_grows_evenly_keeps_bytes_of_every_age),
        cmocka_unit_test(large_objects_are_what_their_space_grew_by),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

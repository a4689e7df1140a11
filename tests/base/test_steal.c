/* Stolen time, from invented marks in the form of /proc/stat. */
#include "base/system/steal.h"
#include "support/unit.h"

#include <math.h>
#include <stdbool.h>

#define MARK(first, second)                                                                        \
    "cpu  9 9 9 9 9 9 9 9 0 0\ncpu0 " first " 0 0\ncpu2 " second " 0 0\nintr 5 0 0\nctxt 77"
#define START MARK("100 0 50 900 4 0 0 30", "200 0 10 800 0 0 0 70")

static double share(const char *after, int cpu) {
    g_autoptr(GArray) cpus = g_array_new(false, false, sizeof(unsigned));
    if (cpu >= 0)
        g_array_append_val(cpus, cpu);
    return stolen_share(START, after, cpus);
}

static void each_processor_counts_by_its_work(void **state G_GNUC_UNUSED) {
    const char *after = MARK("160 5 60 900 4 0 0 55", "225 0 10 850 0 0 0 95");
    assert_float_equal(share(after, 0), 0.25, 1e-6);
    assert_float_equal(share(after, 2), 0.5, 1e-6);
    assert_float_equal(share(after, -1), 0.75 * 0.25 + 0.25 * 0.5, 1e-6);
}

static void an_idle_processor_does_not_count(void **state G_GNUC_UNUSED) {
    assert_true(share(MARK("200 0 50 900 4 0 0 30", "200 0 10 860 0 0 0 110"), -1) == 0);
}

static void few_ticks_tell_nothing(void **state G_GNUC_UNUSED) {
    assert_true(isnan(share(MARK("109 0 50 900 4 0 0 39", "200 0 10 800 0 0 0 70"), -1)));
    assert_true(isnan(share(NULL, -1)));
    assert_true(isnan(share(START, 7)));
}

static void this_machine_has_marks(void **state G_GNUC_UNUSED) {
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(unsigned));
    g_autofree char *now = steal_mark();
    double since_boot = stolen_share(MARK("0 0 0 0 0 0 0 0", "0 0 0 0 0 0 0 0"), now, all);
    assert_true(since_boot >= 0 && since_boot < 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_processor_counts_by_its_work),
        cmocka_unit_test(an_idle_processor_does_not_count),
        cmocka_unit_test(few_ticks_tell_nothing),
        cmocka_unit_test(this_machine_has_marks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* When a long task speaks, and what it estimates. */
#include "base/system/waiting.h"
#include "support/unit.h"

#include <glib.h>

static void expect_line(struct waiting *waiting, int seconds, uint64_t done, uint64_t total,
                        const char *wanted) {
    int64_t now_us = waiting->began_us + (int64_t)seconds * G_USEC_PER_SEC;
    g_autofree char *line = waiting_line(waiting, now_us, done, total);
    assert_string_equal(line ? line : "", wanted);
}

static void speaks_after_two_seconds_and_then_every_five(void **state G_GNUC_UNUSED) {
    struct waiting waiting = waiting_begin("reading");
    expect_line(&waiting, 1, 10, 100, "");
    expect_line(&waiting, 2, 25, 100, "[25%, 6 s left] reading");
    expect_line(&waiting, 6, 30, 100, "");
    expect_line(&waiting, 180, 50, 100, "[50%, 3 min left] reading");
    expect_line(&waiting, 9000, 50, 100, "[50%, 2.5 h left] reading");
    expect_line(&waiting, 9100, 100, 100, "");
}

static void estimates_nothing_without_a_total(void **state G_GNUC_UNUSED) {
    struct waiting waiting = waiting_begin("reading");
    expect_line(&waiting, 3, 10, 0, "[3 s so far] reading");
    expect_line(&waiting, 9, 0, 10, "[9 s so far] reading");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speaks_after_two_seconds_and_then_every_five),
        cmocka_unit_test(estimates_nothing_without_a_total),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

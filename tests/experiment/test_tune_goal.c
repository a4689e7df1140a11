/* Requirements are read apart from the objective, since a job may have only the first. */
#include "experiment/tune/goal.h"
#include "support/unit.h"

static const struct gc_option no_options[] = {{0}};
static const struct collector_info collector = {.name = "test", .options = no_options};
static const struct workload_info workload = {.name = "none", .params = no_options};
static char *const requirements[] = {"collections<=7", "promoted<=1m", NULL};

static GPtrArray *cells_of(unsigned count) {
    GPtrArray *cells = g_ptr_array_new_with_free_func((GDestroyNotify)cell_free);
    for (unsigned i = 0; i < count; i++)
        g_ptr_array_add(cells, cell_of(&collector, &workload));
    return cells;
}

static void requirements_name_no_objective(void **state) {
    (void)state;
    g_autoptr(GPtrArray) cells = cells_of(1);
    struct tune_goal goal;
    assert_true(tune_goal_parse_requirements(&goal, requirements, cells, NULL));
    assert_int_equal(goal.limit_count, 2);
    assert_null(goal.metric);
    assert_false(goal.is_named);
}

static void an_objective_keeps_the_requirements(void **state) {
    (void)state;
    g_autoptr(GPtrArray) cells = cells_of(1);
    struct tune_goal goal;
    assert_true(tune_goal_parse_requirements(&goal, requirements, cells, NULL));
    assert_true(tune_goal_parse_objective(&goal, "copied", cells, NULL));
    assert_string_equal(goal.metric->short_name, "copied");
    assert_true(goal.is_named);
    assert_int_equal(goal.limit_count, 2);
    assert_string_equal(goal.limits[1].metric->short_name, "promoted");
}

static void requirements_alone_refuse_a_recording_beside_a_workload(void **state) {
    (void)state;
    g_autoptr(GPtrArray) cells = cells_of(2);
    g_autoptr(GError) error = NULL;
    struct cell *recorded = cells->pdata[1];
    recorded->recording = json_pack("{ss}", "model", collector.name);
    struct tune_goal goal;
    assert_false(tune_goal_parse_requirements(&goal, requirements, cells, &error));
    assert_non_null(strstr(error->message, "tune them apart"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(requirements_name_no_objective),
        cmocka_unit_test(an_objective_keeps_the_requirements),
        cmocka_unit_test(requirements_alone_refuse_a_recording_beside_a_workload)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

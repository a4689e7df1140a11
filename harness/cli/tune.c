/* gclab tune: reads a job from the flags, runs it and prints its answer. */
#include "backends/paste.h"
#include "cli/cell_flags.h"
#include "cli/command.h"
#include "experiment/tune/answer/answer.h"
#include "experiment/tune/answer/limit.h"
#include "experiment/tune/confirm.h"
#include "experiment/tune/steps.h"

typedef struct {
    char **vary, **require, *minimize, *maximize, *budget, *min_collections, *output;
    gboolean confirm, json;
} TuneFlags;

static void tune_flags_clear(TuneFlags *flags) {
    g_strfreev(flags->vary);
    g_strfreev(flags->require);
    g_free(flags->minimize);
    g_free(flags->maximize);
    g_free(flags->budget);
    g_free(flags->min_collections);
    g_free(flags->output);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuneFlags, tune_flags_clear)

static bool parse_flags(CellFlags *shared, TuneFlags *own, int argc, char **argv, GError **error) {
    const GOptionEntry entries[] = {
        {"vary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &own->vary,
         "An option or parameter to vary: NAME, NAME=LOW..HIGH or NAME=A,B,C", "OPTION"},
        {"minimize", 0, 0, G_OPTION_ARG_FILENAME, &own->minimize,
         "The metric to minimise (wall; missed-frames or latency-p99 if paced; pause-per-request "
         "or pause-total for a "
         "window)",
         "METRIC"},
        {"maximize", 0, 0, G_OPTION_ARG_FILENAME, &own->maximize,
         "A varied value to take as far as --require allows, or a metric", "NAME"},
        {"require", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &own->require,
         "A limit for every run, such as 'peak-rss<=200m'", "LIMIT"},
        {"budget", 0, 0, G_OPTION_ARG_FILENAME, &own->budget,
         "The time to spend (60s, or 30 runs if that is longer)", "TIME"},
        {"min-collections", 0, 0, G_OPTION_ARG_FILENAME, &own->min_collections,
         "A setting that collects fewer times is no evidence (5; 0 for a batch program)", "N"},
        {"confirm", 0, 0, G_OPTION_ARG_NONE, &own->confirm,
         "Run a model's answer on the real runtime, or on the program after --", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &own->json, "Print the answer as JSON", NULL},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &own->output,
         "Keep the runs in this results file, and resume from it", "FILE.db"},
        G_OPTION_ENTRY_NULL};
    return cell_flags_parse(shared, argc, argv, entries, error);
}

static bool read_limits(struct tune_job *job, const TuneFlags *own, GError **error) {
    if (own->min_collections &&
        !value_parse(OPTION_COUNT, own->min_collections, &job->min_collections, error))
        return fail_at(error, "--min-collections: ");
    if (own->budget && !value_parse(OPTION_DURATION, own->budget, &job->budget, error))
        return fail_at(error, "--budget: ");
    job->budget /= SECOND;
    if (own->budget && job->budget <= 0)
        return fail_input(error, "--budget must be above 0");
    return true;
}

/* With both -w and a program, the workload is tuned and the program confirms the answer. These two
 * give each its part of the flags, and borrow their strings. */
static CellFlags workload_flags(const CellFlags *shared) {
    CellFlags flags = *shared;
    flags.command = NULL;
    for (size_t i = 0; cell_settings[i].name; i++)
        if (is_program_setting(cell_settings[i].name))
            flags.settings[i] = NULL;
    return flags;
}

static CellFlags program_flags(const CellFlags *shared, const char *runtime) {
    static const char *const own[] = {"timeout", "memory-limit", "cpus", NULL};
    CellFlags flags = {
        .collector = (char *)runtime, .command = shared->command, .env = shared->env};
    for (size_t i = 0; cell_settings[i].name; i++)
        if (is_program_setting(cell_settings[i].name) ||
            g_strv_contains(own, cell_settings[i].name))
            flags.settings[i] = shared->settings[i];
    return flags;
}

static bool read_cells(struct tune_job *job, const CellFlags *shared, GError **error) {
    bool has_both = shared->workloads && shared->command;
    if (has_both && !job->confirm)
        return fail_input(
            error,
            "beside -w, the program after `--` is for --confirm; without -w it is tuned itself");
    CellFlags flags = has_both ? workload_flags(shared) : *shared;
    GPtrArray *cells = cell_flags_cells(&flags, error);
    if (!cells || !tune_job_take_cells(job, cells, error))
        return false;
    if (!has_both || !tune_is_model(job))
        return true; /* tune_job_check refuses --confirm on anything but a model */
    flags = program_flags(shared, paste_target(tune_job_cell(job, 0)->collector)->runtime);
    job->program = cell_flags_cell(&flags, error);
    if (!job->program)
        return fail_at(error, "--confirm: ");
    return true;
}

static bool read_objective(struct tune_job *job, const char *name, bool maximizes, GError **error) {
    const struct cell *cell = tune_job_cell(job, 0);
    if (name && !metric_find(name, NULL) &&
        (option_find(cell->workload->params, "", name, NULL) ||
         option_find(cell->collector->options, "", name, NULL)))
        return fail_input(error, "give %s a range too, as in --vary %s=LOW..HIGH", name, name);
    if (!tune_goal_parse_objective(&job->goal, name, job->cells, error))
        return false;
    if (name && !maximizes && metric_is_merit(job->goal.metric))
        return fail_input(error, "more %s is better, so give --maximize",
                          job->goal.metric->short_name);
    job->goal.maximizes = maximizes;
    return tune_goal_measured(&job->real_goal, &job->goal, job->program, error);
}

static bool read_goal(struct tune_job *job, const TuneFlags *own, GError **error) {
    if (own->minimize && own->maximize)
        return fail_input(error, "give --minimize or --maximize, not both");
    if (!tune_goal_parse_requirements(&job->goal, own->require, job->cells, error))
        return false;
    const char *name = own->maximize ? own->maximize : own->minimize;
    if (!tune_job_ask_limit(job, name, own->maximize ? 1 : -1))
        return read_objective(job, name, own->maximize != NULL, error);
    /* A job that asks how far a value can go follows its first requirement, and is never run again
     * on a real runtime. */
    if (!job->goal.limit_count)
        return fail_input(error, "say with --require what limits %s", name);
    job->goal.metric = job->goal.limits[0].metric;
    return true;
}

static bool read_job(struct tune_job *job, const CellFlags *shared, const TuneFlags *own,
                     GError **error) {
    job->seed = shared->seed;
    job->confirm = own->confirm;
    if (!read_cells(job, shared, error))
        return false;
    for (unsigned i = 0; i < job->cells->len; i++)
        if (!command_check_output(own->output, tune_job_cell(job, i)->profile_path, error))
            return false;
    return read_limits(job, own, error) &&
           tune_space_parse(&job->space, job->cells->pdata[0], own->vary, error) &&
           read_goal(job, own, error) && tune_job_check(job, error);
}

static int tune(int argc, char **argv, GError **error) {
    g_auto(CellFlags) shared = {0};
    g_auto(TuneFlags) own = {0};
    g_autoptr(TuneJob) job = tune_job_new();
    if (!parse_flags(&shared, &own, argc, argv, error) || !read_job(job, &shared, &own, error))
        return ERROR_INPUT;
    job->store = store_open(own.output, STORE_WRITE, error);
    if (!job->store || !tune_job_run(job, error))
        return ERROR_FAILED;
    bool is_limit = job->limit.direction != 0;
    g_autoptr(json_t) answer = (is_limit ? tune_limit_answer : tune_answer)(job);
    g_autoptr(json_t) outline = (is_limit ? tune_limit_outline : tune_outline)(job, answer);
    g_autofree char *outline_text = json_dumps(outline, JSON_COMPACT);
    if (own.json)
        command_print_json(answer);
    else
        tune_print(outline);
    const char *label = tune_job_cell(job, 0)->label;
    if (!store_add_note(job->store, "tune", label, record_text(answer, "summary"), error) ||
        !store_add_note(job->store, "outline", label, outline_text, error) ||
        (!job->goal.maximizes &&
         !store_add_note(job->store, "minimize", label, job->goal.metric->name, error)))
        return ERROR_FAILED;
    if (is_limit)
        return job->limit.outcome == LIMIT_FOUND ? 0 : ERROR_FAILED;
    bool confirm_failed =
        job->confirm && job->verdict.portable && tune_status(job) == TUNE_UNCONFIRMED;
    return job->verdict.outcome == TUNE_UNMET || confirm_failed ? ERROR_FAILED : 0;
}

COMMAND(.name = "tune", .arguments = "-c COLLECTOR [-w WORKLOAD]... [-- PROGRAM ARGUMENT...]",
        .summary = "Find the best nursery size and large-object threshold", .run = tune);

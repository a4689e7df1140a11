/* gclab run: one run of one cell. */
#include "cli/cell_flags.h"
#include "cli/command.h"
#include "data/record/privacy.h"
#include "experiment/heap_multiple.h"
#include "experiment/progress.h"
#include "experiment/rounds.h"
#include "report/summary.h"

typedef struct {
    char *output, *pid;
    gboolean json, include_private;
} RunFlags;

static void run_flags_clear(RunFlags *flags) {
    g_free(flags->output);
    g_free(flags->pid);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunFlags, run_flags_clear)

static bool parse_flags(CellFlags *shared, RunFlags *own, int argc, char **argv, GError **error) {
    static const struct gc_option pid_row = {"--pid", OPTION_COUNT, .min = 1, .max = G_MAXINT};
    const GOptionEntry entries[] = {
        {"pid", 0, 0, G_OPTION_ARG_FILENAME, &own->pid,
         "Measure a .NET process that is already running, for --duration", "N"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &own->json, "Print the run record", NULL},
        INCLUDE_PRIVATE_FLAG(&own->include_private),
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &own->output, "Add the run to a results file",
         "FILE.db"},
        {0}};
    double pid = 0;
    if (!cell_flags_parse(shared, argc, argv, entries, error) ||
        (own->pid && !option_parse(&pid_row, own->pid, &pid, error)))
        return false;
    shared->pid = (int)pid;
    shared->limits_name_cells = own->output != NULL;
    return true;
}

static bool keep_run(struct store *store, const struct cell *cell, struct run *result,
                     GError **error) {
    unsigned superseded = store_superseded_runs(store);
    if (!keep_profile(store, cell, error) || !store_add_run(store, result, "", NEXT_ROUND, error))
        return false;
    mention_superseded(store, superseded);
    return true;
}

static int run(int argc, char **argv, GError **error) {
    g_auto(CellFlags) shared = {0};
    g_auto(RunFlags) own = {0};
    if (!parse_flags(&shared, &own, argc, argv, error))
        return ERROR_INPUT;
    g_autoptr(Cell) cell = cell_flags_cell(&shared, error);
    if (!cell)
        return ERROR_INPUT;
    g_autoptr(Store) store = NULL;
    if (own.output || cell->heap_multiple > 0) {
        store = store_open(own.output, STORE_WRITE, error);
        if (!store || !heap_multiple_resolve(store, cell, shared.seed, error))
            return ERROR_INPUT;
    }
    g_autoptr(Run) result = progress_perform(cell, shared.seed, error);
    if (!result)
        return ERROR_FAILED;
    /* The result is printed even if it cannot be stored. */
    bool stored = !own.output || keep_run(store, cell, result, error);
    if (!own.include_private)
        record_make_public(result->record);
    if (own.json)
        command_print_json(result->record);
    else
        summary_print(cell, result->record);
    if (stored && !record_is_ok(result->record))
        (void)fail_run(error, "%s: %s", record_text(result->record, "status"),
                       record_text(result->record, "cause"));
    return *error ? ERROR_FAILED : 0;
}

COMMAND(.name = "run", .arguments = "-c COLLECTOR (-w WORKLOAD | -- PROGRAM ARGUMENTS...)",
        .summary = "Run one workload on one collector", .run = run);

/* gclab explain: why a run pauses, from a results file, a log, a trace or a recording. */
#include "backends/logs/import.h"
#include "base/system/waiting.h"
#include "cli/command.h"
#include "data/profile/recording.h"
#include "experiment/progress.h"
#include "report/page/diagnosis_text.h"
#include "report/page/diagnosis_view.h"
#include "report/results/filter.h"

#include <stdio.h>

#define MOST_LISTED 20 /* cells, on one screen */

struct request {
    char **where;
    int cell; /* from 1; 0 for all */
    gboolean json;
};

/* Simulated twins and the like have no row of their own in a report either. */
static GPtrArray *cells_of(const struct results *results) {
    GPtrArray *entries = results_entries(results);
    for (unsigned i = entries->len; i-- > 0;)
        if (entry_at(entries, i)->attached)
            g_ptr_array_remove_index(entries, i);
    return entries;
}

static json_t *diagnose(const GPtrArray *entries, unsigned first, unsigned end, GError **error) {
    g_autoptr(json_t) diagnoses = json_array();
    struct waiting waiting = waiting_begin("explaining cells");
    for (unsigned i = first; i < end; i++) {
        waiting_update(&waiting, i - first, end - first);
        json_t *diagnosis = entry_diagnosis(entry_at(entries, i), 0, error);
        if (!diagnosis)
            return NULL;
        json_array_append_new(diagnoses, diagnosis);
    }
    return g_steal_pointer(&diagnoses);
}

static void print_diagnoses(const struct request *request, json_t *diagnoses, unsigned total) {
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(json_t) whole = json_pack("{sO}", "cells", diagnoses);
    if (request->json)
        command_print_json(whole);
    else if (json_array_size(diagnoses) == 1)
        diagnosis_append_text(out, json_array_get(diagnoses, 0));
    else
        diagnoses_append_text(out, diagnoses, total);
    fputs(out->str, stdout);
}

static bool any_succeeded(const GPtrArray *entries, unsigned first, unsigned end) {
    for (unsigned i = first; i < end; i++)
        if (!entry_at(entries, i)->failures)
            return true;
    return false;
}

/* One run on its runtime's model, in a store that is gone once it is closed. */
static struct store *replay(const char *path, GError **error) {
    const char *model = recording_model_of_file(path, error);
    g_autoptr(Cell) cell = model ? cell_new(model, path, error) : NULL;
    g_autoptr(Run) run =
        cell && cell_prepare(cell, error) ? progress_perform(cell, 1, error) : NULL;
    g_autoptr(Store) store = run ? store_open(NULL, STORE_WRITE, error) : NULL;
    return store && store_add_run(store, run, "", NEXT_ROUND, error) ? g_steal_pointer(&store)
                                                                     : NULL;
}

static int explain(const struct request *request, const char *path, GError **error) {
    g_autoptr(Store) store =
        is_profile_path(path) ? replay(path, error) : import_or_open(path, error);
    g_autoptr(Results) results = store ? results_load(store, request->where, NULL, error) : NULL;
    if (!results)
        return ERROR_INPUT;
    g_autoptr(GPtrArray) entries = cells_of(results);
    if (request->cell < 0 || (unsigned)request->cell > entries->len)
        return command_refuse(error, "--cell takes a number from 1 to %u", entries->len);
    unsigned first = request->cell ? request->cell - 1 : 0;
    unsigned end = request->cell ? first + 1 : entries->len;
    g_autoptr(json_t) diagnoses =
        diagnose(entries, first, request->json ? end : MIN(end, first + MOST_LISTED), error);
    if (!diagnoses)
        return ERROR_INPUT;
    print_diagnoses(request, diagnoses, entries->len);
    return any_succeeded(entries, first, end) ? 0 : ERROR_FAILED;
}

static int run_explain(int argc, char **argv, GError **error) {
    struct request request = {0};
    const GOptionEntry flags[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &request.json, "Print every figure, as JSON", NULL},
        {"cell", 0, 0, G_OPTION_ARG_INT, &request.cell, "Only this cell of the list", "N"},
        WHERE_FLAG(&request.where),
        {0},
    };
    int status = command_parse(&argc, &argv, flags, NULL, 1, 1, error)
                     ? explain(&request, argv[1], error)
                     : ERROR_INPUT;
    g_strfreev(request.where);
    return status;
}

COMMAND(.name = "explain", .arguments = "FILE.db|LOG|TRACE|RECORDING.yaml",
        .summary = "Say where a run's pause time goes, why, and what to try", .run = run_explain);

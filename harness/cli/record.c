/* gclab record: turns one run of a real program, or its trace, into a profile. */
#include "backends/logs/import.h"
#include "base/system/steal.h"
#include "cli/cell_flags.h"
#include "cli/command.h"
#include "cli/output.h"
#include "data/catalog/metrics.h"
#include "experiment/progress.h"
#include "experiment/record/pacing_text.h"
#include "experiment/record/recorder.h"

#include <math.h>

#define ROW "  %-26s %12s %12s%s\n"

static bool check_runtime(const char *name, GError **error) {
    return recording_model(name) ||
           fail_input(error,
                      "a recording is made on real-dotnet, real-mono or real-libgc, not on %s",
                      name);
}

static bool run_program(struct recorder *recorder, const CellFlags *flags, GError **error) {
    if (flags->workloads)
        return fail_input(error, "record takes a program after `--`, not a workload");
    g_autoptr(Cell) cell = cell_flags_cell(flags, error);
    if (!cell || !check_runtime(cell->collector->name, error))
        return false;
    g_autoptr(json_t) changed = settings_for_recording(cell);
    if (!cell_prepare(cell, error) || !(recorder->run = progress_perform(cell, flags->seed, error)))
        return false;
    if (recorder->run->status != RUN_OK)
        return fail_run(error, "%s: %s", run_status_names[recorder->run->status],
                        recorder->run->cause);
    recorder->settings = settings_of_run(recorder->run, g_steal_pointer(&changed));
    return true;
}

static bool read_file(struct recorder *recorder, const CellFlags *flags, const char *nursery,
                      GError **error) {
    double nursery_bytes = 0;
    if (flags->collector || flags->command || flags->workloads || flags->options || flags->env)
        return fail_input(error, "give a trace or log alone, or -c and a program after `--`");
    if (nursery && !value_parse(OPTION_BYTES, nursery, &nursery_bytes, error))
        return fail_at(error, "--nursery-size: ");
    struct import_options options = {
        .nursery_bytes = (uint64_t)nursery_bytes, .pid = flags->pid, .follows_objects = true};
    recorder->run = import_run(flags->file, &options, error);
    if (!recorder->run || !check_runtime(record_text(recorder->run->record, "collector"), error))
        return false;
    recorder->settings = settings_of_run(recorder->run, NULL);
    return true;
}

static void print_check(const struct recorder *recorder) {
    const char *nursery = record_text(recorder->settings.changed, "nursery-size");
    printf("Recorded%s%s, and replayed on %s:\n", nursery ? " with nursery-size=" : "",
           nursery ? nursery : "", recorder->model);
    printf(ROW, "", "Measured", "Replayed", "");
    for (unsigned i = 0; i < AGREEMENTS; i++) {
        double measured = recorder->measured[i], replayed = recorder->replayed[i];
        g_autofree char *real = value_display(agreements[i].unit, measured);
        g_autofree char *model = value_display(agreements[i].unit, replayed);
        g_autofree char *remark = g_strconcat(
            i == AGREE_PAUSE ? " (predicted)" : "",
            figures_agree(i, recorder->generations, measured, replayed) ? "" : "  differs", NULL);
        if (!isnan(measured) && !(i == AGREE_OLDEST && recorder->generations == 1))
            printf(ROW, agreements[i].title, real, model, remark);
    }
    if (recorder->run->stolen_share >= NOTABLE_STOLEN_SHARE)
        printf("This virtual machine's host took %.0f%% of the run's time. That is taken out of "
               "the times, and widens their ranges.\n",
               100 * recorder->run->stolen_share);
    puts(recorder->reproduces
             ? "The profile reproduces its run."
             : "The profile does NOT reproduce its run, so its predictions are in doubt.");
    for (size_t i = 0; i < json_array_size(recorder->settings.caveats); i++)
        puts(json_string_value(json_array_get(recorder->settings.caveats, i)));
}

static void print_present(const json_t *predicted) {
    puts("\nAt the program's own settings:");
    for (const struct metric *metric = metrics; metric->name; metric++) {
        if (!g_str_has_prefix(metric->name, "predicted."))
            continue;
        const char *name = metric->name + strlen("predicted.");
        if (!json_object_get(predicted, name))
            continue;
        const json_t *range = json_object_get(json_object_get(predicted, "ranges"), name);
        g_autofree char *value =
            value_display(metric->unit, json_number_value(json_object_get(predicted, name)));
        g_autofree char *low =
            value_display(metric->unit, json_number_value(json_array_get(range, 0)));
        g_autofree char *high =
            value_display(metric->unit, json_number_value(json_array_get(range, 1)));
        if (range)
            printf("  %-26s %12s (%s to %s)\n", metric->title, value, low, high);
        else
            printf("  %-26s %12s (%s)\n", metric->title, "-",
                   record_text(json_object_get(predicted, "null_reasons"), name));
    }
}

/* The output is opened first, so that a place that cannot be written costs no run. */
static bool record(const CellFlags *flags, const char *path, const char *nursery,
                   const struct recorded_pacing *pacing, GError **error) {
    g_auto(Recorder) recorder = {0};
    g_autoptr(Output) output = output_open(path, error);
    if (!output ||
        !(flags->file ? read_file(&recorder, flags, nursery, error)
                      : run_program(&recorder, flags, error)) ||
        !recorder_fit(&recorder, error))
        return false;
    g_autofree char *text = recorder_text(&recorder), *quoted = g_shell_quote(path);
    g_autofree char *section = recorded_pacing_text(pacing, recorder.run, error);
    if (!section)
        return false;
    fputs(text, output_stream(output));
    fputs(section, output_stream(output));
    if (!output_close(output, error) || !output_commit(output, error))
        return false;
    print_check(&recorder);
    print_present(recorder.present);
    fputs(section, stdout);
    printf("\nWrote %s. To find better settings: gclab tune -c %s -w %s\n", path, recorder.model,
           quoted);
    return true;
}

static int run_record_command(int argc, char **argv, GError **error) {
    static const char *const of_workloads[] = {"workload", "param",  "seed",     "verify",
                                               "threads",  "stress", "counters", "events",
                                               "cache",    NULL};
    g_auto(CellFlags) flags = {.takes_file = true, .unlisted = of_workloads};
    g_autofree char *path = NULL, *nursery = NULL, *fps = NULL, *frame_work = NULL, *rate = NULL;
    const GOptionEntry own[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path, "The profile to write", "FILE.yaml"},
        {"pid", 0, 0, G_OPTION_ARG_INT, &flags.pid,
         "A running .NET process, or the one to take from a log", "N"},
        {"nursery-size", 0, 0, G_OPTION_ARG_FILENAME, &nursery,
         "Of a Mono log: the nursery that it ran with (4m)", "SIZE"},
        {"fps", 0, 0, G_OPTION_ARG_FILENAME, &fps, "Of a game: the frames that it played a second",
         "N"},
        {"frame-work", 0, 0, G_OPTION_ARG_FILENAME, &frame_work,
         "With --fps: what a frame takes without collections", "TIME"},
        {"rate", 0, 0, G_OPTION_ARG_FILENAME, &rate,
         "Of a service: the requests that it served a second", "N"},
        {0}};
    if (!cell_flags_parse(&flags, argc, argv, own, error) ||
        !command_check_output(path, flags.file, error))
        return ERROR_INPUT;
    if (!path || !is_profile_path(path))
        return command_refuse(error, "name the profile with -o, such as -o app.yaml");
    if (nursery && !flags.file)
        return command_refuse(
            error, "--nursery-size is for a log; for a program, use --set nursery-size=%s",
            nursery);
    if (flags.pid < 0 || !(flags.file || flags.command || flags.pid || flags.workloads))
        return command_refuse(error, "name a trace or log, or -c and a program after `--`");
    const struct recorded_pacing pacing = {fps, frame_work, rate};
    if (!recorded_pacing_check(&pacing, error))
        return ERROR_INPUT;
    return record(&flags, path, nursery, &pacing, error) ? 0 : ERROR_FAILED;
}

COMMAND(.name = "record", .arguments = "(-c RUNTIME -- PROGRAM ARGUMENTS... | TRACE) -o FILE.yaml",
        .summary = "Turn one run of your program into a profile that predicts other settings",
        .run = run_record_command);

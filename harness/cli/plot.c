/* gclab plot: a results file as plots, each beside the data that it was drawn from. */
#include "base/system/waiting.h"
#include "base/values/names.h"
#include "cli/command.h"
#include "cli/output.h"
#include "report/charts/chart.h"
#include "report/charts/levels.h"
#include "report/plot/engine.h"
#include "report/plot/layout.h"
#include "report/plot/text.h"
#include "report/results/filter.h"

#include <errno.h>
#include <stdio.h>

enum {
    DEFAULT_WIDTH = 720, /* a page's text width */
    LEAST_WIDTH = 240,   /* in less, the labels leave no room for the data */
    LEAST_HEIGHT = 160,
    MOST_PIXELS = 8000, /* a PNG of this size each way takes 256 MB to draw */
};

struct plot_flags {
    char *kind, *metric, *x, *y, *baseline, *size, *format, *engine, *output;
    char **where;
    gboolean no_title, include_private;
};

static void plot_flags_clear(struct plot_flags *flags) {
    char *texts[] = {flags->kind, flags->metric, flags->x,      flags->y,     flags->baseline,
                     flags->size, flags->format, flags->engine, flags->output};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(flags->where);
}
typedef struct plot_flags PlotFlags;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlotFlags, plot_flags_clear)

static bool parse_flags(struct plot_flags *flags, int *argc, char ***argv, GError **error) {
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &flags->output, "The folder to write into",
         "FOLDER"},
        {"kind", 0, 0, G_OPTION_ARG_FILENAME, &flags->kind,
         "ranking, suite, overhead, grid, what-if, bars, time, frames, latency, requests, memory, "
         "pauses, utilisation, pareto, heap, sweep, heatmap, survival, fragmentation, cache or "
         "timeline (default: all)",
         "KIND"},
        {"metric", 0, 0, G_OPTION_ARG_FILENAME, &flags->metric,
         "What to plot; see gclab list metrics", "METRIC"},
        {"x", 0, 0, G_OPTION_ARG_FILENAME, &flags->x,
         "An option, a parameter, threads, heap-size, heap-limit or a metric", "AXIS"},
        {"y", 0, 0, G_OPTION_ARG_FILENAME, &flags->y, "A heat map's second setting", "AXIS"},
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &flags->baseline, "Plot ratios to this label",
         "LABEL"},
        WHERE_FLAG(&flags->where),
        INCLUDE_PRIVATE_FLAG(&flags->include_private),
        {"size", 0, 0, G_OPTION_ARG_FILENAME, &flags->size,
         "In pixels, at 96 to the inch (default: 720 wide)", "WxH"},
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &flags->format, "svg (the default), png or pdf",
         "FORMAT"},
        {"engine", 0, 0, G_OPTION_ARG_FILENAME, &flags->engine,
         "gnuplot (the default) or matplotlib", "ENGINE"},
        {"no-title", 0, 0, G_OPTION_ARG_NONE, &flags->no_title,
         "Leave out the title, for a plot with a caption", NULL},
        {0},
    };
    return command_parse(argc, argv, entries, NULL, 1, 1, error) &&
           ((flags->output && *flags->output) || fail_input(error, "plot needs -o FOLDER"));
}

static bool parse_size(const char *text, struct drawing *drawing, GError **error) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    gint64 width, height;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_signed(g_strstrip(sides[0]), 10, LEAST_WIDTH, MOST_PIXELS, &width,
                                  NULL) ||
        !g_ascii_string_to_signed(g_strstrip(sides[1]), 10, LEAST_HEIGHT, MOST_PIXELS, &height,
                                  NULL))
        return fail_input(error, "--size takes pixels as WxH, from %dx%d to %dx%d, not '%s'",
                          LEAST_WIDTH, LEAST_HEIGHT, MOST_PIXELS, MOST_PIXELS, text);
    drawing->width = (int)width;
    drawing->height = (int)height;
    return true;
}

/* Without --kind, the other flags imply one. *chart stays NULL for all kinds. */
static bool choose_chart(const struct plot_flags *flags, const struct chart **chart,
                         GError **error) {
    const char *kind = flags->kind                        ? flags->kind
                       : flags->y                         ? "heatmap"
                       : flags->x                         ? "sweep"
                       : flags->metric || flags->baseline ? "bars"
                                                          : NULL;
    if (!kind)
        return true;
    *chart = chart_find(kind, error);
    if (!*chart)
        return false;
    const struct {
        const char *flag, *value;
        unsigned bit;
    } choices[] = {{"metric", flags->metric, TAKES_METRIC},
                   {"x", flags->x, TAKES_X},
                   {"y", flags->y, TAKES_Y},
                   {"baseline", flags->baseline, TAKES_BASELINE}};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
        if (choices[i].value && !((*chart)->takes & choices[i].bit))
            return fail_input(error, "a plot of kind %s takes no --%s", (*chart)->name,
                              choices[i].flag);
    return true;
}

static void draw_experiment(struct drawing *drawing, const struct chart *only) {
    const GPtrArray *sections = drawing->experiment->sections;
    const struct chart *first = only ? only : charts, *end = first + 1;
    while (!only && end->name)
        end++;
    struct waiting waiting = waiting_begin("computing plots");
    uint64_t done = 0;
    for (const struct chart *chart = first; chart < end; chart++) {
        drawing_add(drawing, chart, NULL);
        for (unsigned i = 0; i < sections->len; i++) {
            waiting_update(&waiting, done++, (uint64_t)(end - first) * sections->len);
            drawing_add(drawing, chart, sections->pdata[i]);
        }
    }
}

static bool draw_all(struct drawing *drawing, const struct results *results,
                     const struct chart *only, GError **error) {
    for (unsigned i = 0; i < results->experiments->len; i++) {
        drawing->experiment = results->experiments->pdata[i];
        /* The first one's files keep their names when the results file gains another. */
        drawing->file_suffix = i > 0 ? drawing->experiment->title : NULL;
        draw_experiment(drawing, only);
    }
    if (drawing->error) {
        g_propagate_error(error, g_steal_pointer(&drawing->error));
        return false;
    }
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < drawing->absences->len; i++) {
        g_autofree char *line = text_printable(drawing->absences->pdata[i]);
        if (g_hash_table_add(said, drawing->absences->pdata[i]))
            g_printerr("%s\n", line);
    }
    return drawing->plots->len || fail_input(error, "there is nothing to draw; this plot needs %s",
                                             only ? only->needs : "a run that succeeded");
}

static json_t *prepare(struct plot *plot, const char *stem, enum format format) {
    json_t *prepared = plot_prepare(plot);
    size_t entries = 0;
    for (unsigned i = 0; i < plot->series->len; i++)
        entries += ((const struct series *)plot->series->pdata[i])->in_legend;
    if (json_array_size(json_object_get(prepared, "keys")) < entries)
        g_printerr(
            "warning: %s.%s has no room for its whole legend; use a larger --size, or --where\n",
            stem, format_names[format]);
    return prepared;
}

/* Each plot's path without an extension. Plots of one name are numbered. */
static GPtrArray *choose_stems(const GPtrArray *plots, const char *folder) {
    GPtrArray *stems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < plots->len; i++) {
        g_autofree char *plain =
            g_build_filename(folder, ((struct plot *)plots->pdata[i])->name, NULL);
        char *stem = g_strdup(plain);
        for (unsigned copy = 2; g_hash_table_contains(taken, stem); copy++) {
            g_free(stem);
            stem = g_strdup_printf("%s-%u", plain, copy);
        }
        g_hash_table_add(taken, stem);
        g_ptr_array_add(stems, stem);
    }
    return stems;
}

static bool add_draft(GPtrArray *drafts, const char *stem, const char *extension, const void *bytes,
                      size_t size, GError **error) {
    g_autofree char *path = g_strconcat(stem, ".", extension, NULL);
    struct output *output = output_open(path, error);
    if (!output)
        return false;
    g_ptr_array_add(drafts, output);
    fwrite(bytes, 1, size, output_stream(output));
    return output_close(output, error);
}

/* No file is replaced until all are written, so that a plot and its data always agree. */
static bool save(const GPtrArray *stems, const json_t *prepared, const GPtrArray *drawn,
                 enum format format, GError **error) {
    g_autoptr(GPtrArray) drafts = g_ptr_array_new_with_free_func((GDestroyNotify)output_free);
    struct waiting waiting = waiting_begin("saving plots");
    for (unsigned i = 0; i < stems->len; i++) {
        waiting_update(&waiting, i, stems->len);
        g_autofree char *data =
            json_dumps(json_array_get(prepared, i), JSON_INDENT(1) | JSON_REAL_PRECISION(12));
        size_t size;
        const void *bytes = g_bytes_get_data(drawn->pdata[i], &size);
        if (!add_draft(drafts, stems->pdata[i], "json", data, strlen(data), error) ||
            !add_draft(drafts, stems->pdata[i], format_names[format], bytes, size, error))
            return false;
    }
    for (unsigned i = 0; i < drafts->len; i++)
        if (!output_commit(drafts->pdata[i], error))
            return false;
    for (unsigned i = 0; i < stems->len; i++)
        printf("%s.%s\n", (const char *)stems->pdata[i], format_names[format]);
    return true;
}

static bool write_plots(const GPtrArray *plots, enum engine engine, enum format format,
                        const char *folder, GError **error) {
    g_autoptr(GPtrArray) stems = choose_stems(plots, folder);
    g_autoptr(json_t) prepared = json_array();
    struct waiting waiting = waiting_begin("laying out plots");
    for (unsigned i = 0; i < plots->len; i++) {
        waiting_update(&waiting, i, plots->len);
        json_array_append_new(prepared, prepare(plots->pdata[i], stems->pdata[i], format));
    }
    g_autoptr(GPtrArray) drawn = engine_draw(engine, format, prepared, error);
    if (!drawn)
        return false;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail_input(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
    return save(stems, prepared, drawn, format, error);
}

/* `choice` keeps its default if the flag was not given. */
static bool choose_name(const char *what, const char *given, const char *const *names, int *choice,
                        GError **error) {
    if (given)
        *choice = name_find(what, given, names, error);
    return *choice >= 0;
}

static bool choose_axes(struct drawing *drawing, const struct plot_flags *flags,
                        const struct results *results, const struct chart *chart, GError **error) {
    if (flags->x) {
        drawing->x = axis_name(results, flags->x, !(chart->takes & TAKES_Y), error);
        if (!drawing->x)
            return false;
    }
    if (flags->y)
        drawing->y = axis_name(results, flags->y, false, error);
    return !flags->y || drawing->y;
}

static int run_plot(int argc, char **argv, GError **error) {
    g_auto(PlotFlags) flags = {0};
    g_auto(Drawing) drawing = {.width = DEFAULT_WIDTH};
    const struct chart *chart = NULL;
    int engine = ENGINE_GNUPLOT, format = FORMAT_SVG;
    if (!parse_flags(&flags, &argc, &argv, error) || !choose_chart(&flags, &chart, error) ||
        !choose_name("engine", flags.engine, engine_names, &engine, error) ||
        !choose_name("format", flags.format, format_names, &format, error) ||
        (flags.size && !parse_size(flags.size, &drawing, error)))
        return ERROR_INPUT;
    g_autoptr(Store) store =
        store_open(argv[1], flags.include_private ? STORE_READ_PRIVATE : STORE_READ, error);
    g_autoptr(Results) results =
        store ? results_load(store, flags.where, flags.baseline, error) : NULL;
    if (!results || !choose_axes(&drawing, &flags, results, chart, error))
        return ERROR_INPUT;
    /* Only now, since the file tells of the metrics that its collectors declare. */
    drawing.metric = flags.metric ? metric_find(flags.metric, error) : NULL;
    if (flags.metric && !drawing.metric)
        return ERROR_INPUT;
    drawing.shows_titles = !flags.no_title;
    drawing_begin(&drawing);
    if (!draw_all(&drawing, results, chart, error))
        return ERROR_INPUT;
    return write_plots(drawing.plots, engine, format, flags.output, error) ? 0 : ERROR_FAILED;
}

COMMAND(.name = "plot", .arguments = "FILE.db [--kind KIND] [--metric M] [--x AXIS] -o FOLDER",
        .summary = "Draw a results file as SVG, PNG or PDF plots", .run = run_plot);

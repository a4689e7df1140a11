/* An engine draws into a scratch folder, never over a file of the user's. */
#include "report/plot/engine.h"

#include "base/embedded.h"
#include "base/system/process.h"
#include "base/system/waiting.h"
#include "report/plot/gnuplot.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

EMBED(matplotlib_script, "plots/figure.py");

const char *const engine_names[] = {"gnuplot", "matplotlib", NULL};
const char *const format_names[] = {"svg", "png", "pdf", NULL};

static bool run_engine(const char *const *argv, const char *remedy, struct outcome *outcome,
                       GError **error) {
    g_autofree char *found = g_find_program_in_path(argv[0]);
    if (!found)
        return fail_run(error, "%s is not installed; %s", argv[0], remedy);
    if (!launch_run(&(struct launch){.argv = argv}, outcome, error))
        return false;
    if (outcome_succeeded(outcome))
        return true;
    g_autofree char *cause = outcome_text(outcome);
    return fail_run(error, "%s could not draw: %s\n%s", argv[0], cause, remedy);
}

/* GLib's errors count as the user's, but a scratch file that cannot be written is not. */
static void blame_on_run(GError **error) {
    (*error)->domain = GCLAB_ERROR;
    (*error)->code = ERROR_FAILED;
}

static bool run_gnuplot(const GString *script, struct outcome *outcome, GError **error) {
    g_autofree char *path = NULL;
    int file = g_file_open_tmp("gclab-XXXXXX.gnuplot", &path, error);
    bool written = file >= 0 && g_close(file, error) &&
                   g_file_set_contents_full(path, script->str, script->len, 0, 0600, error);
    if (!written)
        blame_on_run(error);
    const char *const argv[] = {"gnuplot", "--default-settings", path, NULL};
    bool drawn =
        written && run_engine(argv, "plots need Debian's package gnuplot-nox", outcome, error);
    if (path)
        g_unlink(path);
    return drawn;
}

const char *engine_python(void) {
    const char *python = g_getenv("GCLAB_PYTHON");
    return python ? python : "/usr/bin/python3";
}

static bool run_matplotlib(enum format format, const GPtrArray *data_files, struct outcome *outcome,
                           GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, engine_python(), "-I", "-c", matplotlib_script,
                            format_names[format], NULL);
    for (unsigned i = 0; i < data_files->len; i++)
        g_strv_builder_add(builder, data_files->pdata[i]);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return run_engine((const char *const *)argv,
                      "this engine needs Debian's package python3-matplotlib, or GCLAB_PYTHON set "
                      "to a Python that has matplotlib",
                      outcome, error);
}

static char *scratch_file(const char *folder, size_t index, const char *extension) {
    return g_strdup_printf("%s/%zu.%s", folder, index, extension);
}

static bool draw_with_gnuplot(enum format format, const json_t *plots, const char *folder,
                              GError **error) {
    g_autoptr(GString) script = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(plots); i++) {
        g_autofree char *path = scratch_file(folder, i, format_names[format]);
        gnuplot_append_plot(script, json_array_get(plots, i), format, path);
    }
    g_auto(Outcome) outcome = {0};
    return run_gnuplot(script, &outcome, error);
}

static bool draw_with_matplotlib(enum format format, const json_t *plots, const char *folder,
                                 GError **error) {
    g_autoptr(GPtrArray) data_files = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < json_array_size(plots); i++) {
        char *path = scratch_file(folder, i, "json");
        g_ptr_array_add(data_files, path);
        if (json_dump_file(json_array_get(plots, i), path, JSON_COMPACT) != 0)
            return fail_run(error, "cannot write %s: %s", path, g_strerror(errno));
    }
    g_auto(Outcome) outcome = {0};
    return run_matplotlib(format, data_files, &outcome, error);
}

/* gnuplot does not notice a full disk, so a file counts only if it ends as its format does. */
static bool read_drawn(const char *path, enum format format, GPtrArray *drawn, GError **error) {
    static const char *const endings[] = {
        [FORMAT_SVG] = "</svg>", [FORMAT_PNG] = "IEND\xae\x42\x60\x82", [FORMAT_PDF] = "%%EOF"};
    g_autofree char *contents = NULL;
    size_t size = 0;
    g_file_get_contents(path, &contents, &size, NULL);
    size_t end = size, length = strlen(endings[format]);
    while (end > 0 && g_ascii_isspace(contents[end - 1]))
        end--;
    if (end < length || memcmp(contents + end - length, endings[format], length) != 0)
        return fail_run(error, "a plot was left unfinished; is the disk of %s full?",
                        g_get_tmp_dir());
    g_ptr_array_add(drawn, g_bytes_new_take(g_steal_pointer(&contents), size));
    return true;
}

struct drawing_progress {
    struct waiting waiting;
    const char *folder;
    enum format format;
    size_t begun, total;
};

/* An engine makes its files in order. */
static void count_files(void *data) {
    struct drawing_progress *progress = data;
    for (; progress->begun < progress->total; progress->begun++) {
        g_autofree char *path =
            scratch_file(progress->folder, progress->begun, format_names[progress->format]);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            break;
    }
    waiting_update(&progress->waiting, progress->begun, progress->total);
}

GPtrArray *engine_draw(enum engine engine, enum format format, const json_t *plots,
                       GError **error) {
    g_autofree char *folder = g_dir_make_tmp("gclab-XXXXXX", error);
    if (!folder) {
        blame_on_run(error);
        return NULL;
    }
    g_autoptr(GPtrArray) drawn = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    struct drawing_progress progress = {waiting_begin("drawing plots"), folder, format,
                                        .total = json_array_size(plots)};
    process_look_while_waiting(count_files, &progress);
    bool done = engine == ENGINE_GNUPLOT ? draw_with_gnuplot(format, plots, folder, error)
                                         : draw_with_matplotlib(format, plots, folder, error);
    process_look_while_waiting(NULL, NULL);
    for (size_t i = 0; i < json_array_size(plots); i++) {
        g_autofree char *path = scratch_file(folder, i, format_names[format]);
        g_autofree char *data = scratch_file(folder, i, "json");
        done = done && read_drawn(path, format, drawn, error);
        g_unlink(path);
        g_unlink(data);
    }
    g_rmdir(folder);
    return done ? g_steal_pointer(&drawn) : NULL;
}

/* Ids must be unique in a page, and titles would show as tooltips. Labels cannot match, since
 * their `<` is escaped. Every plot defines the same markers, so the first one's serve all. */
static char *for_a_page(const char *svg, bool is_first) {
    g_autofree char *pattern =
        g_strconcat("^.*?(?=<svg)|<title>[^<]*</title>|<desc>[^<]*</desc>|(?<=<g) id=\"[^\"]*\"|\t",
                    is_first ? "" : "|<defs>.*?</defs>", NULL);
    g_autoptr(GRegex) unwanted = g_regex_new(pattern, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(unwanted, svg, -1, 0, "", 0, NULL);
}

GPtrArray *engine_inline_svgs(const json_t *plots, GError **error) {
    g_autoptr(GPtrArray) drawn = json_array_size(plots)
                                     ? engine_draw(ENGINE_GNUPLOT, FORMAT_SVG, plots, error)
                                     : g_ptr_array_new();
    if (!drawn)
        return NULL;
    GPtrArray *svgs = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < drawn->len; i++) {
        g_autofree char *file = outcome_stream_text(drawn->pdata[i]);
        g_ptr_array_add(svgs, for_a_page(g_strchomp(file), i == 0));
    }
    return svgs;
}

/* Writes the `recording` section, which data/profile/recording.c reads. */
#include "base/system/machine.h"
#include "data/catalog/judging.h"
#include "experiment/record/profile_text.h"
#include "experiment/record/recorder.h"

#include <math.h>

static void append_text(GString *out, const char *key, const char *text) {
    g_autofree char *quoted = text ? yaml_quoted(text) : NULL;
    if (quoted)
        g_string_append_printf(out, "  %s: %s\n", key, quoted);
}

/* As "key: value" and then `after`; nothing for NAN. */
static void append_value(GString *out, const char *key, enum gc_option_kind unit, double value,
                         const char *after) {
    if (isnan(value))
        return;
    g_string_append_printf(out, "%s: ", key);
    if (unit == OPTION_BYTES)
        g_string_append_printf(out, "%.0fk", value / KIB);
    else if (unit == OPTION_DURATION)
        g_string_append_printf(out, value < 1e7 ? "%.1fus" : "%.0fus", value / 1000);
    else
        g_string_append_printf(out, unit == OPTION_SHARE ? "%.0f%%" : "%.0f",
                               unit == OPTION_SHARE ? 100 * value : value);
    g_string_append(out, after);
}

static void end_map(GString *out) {
    if (g_str_has_suffix(out->str, ", "))
        g_string_truncate(out, out->len - strlen(", "));
    g_string_append(out, "}\n");
}

static void append_options(GString *out, const char *key, json_t *options) {
    const char *name;
    json_t *text;
    g_string_append_printf(out, "  %s: {", key);
    json_object_foreach(options, name, text) {
        g_string_append_printf(out, "%s: %s, ", name, json_string_value(text));
    }
    end_map(out);
}

static void append_figures(GString *out, const char *key, const double *figures) {
    g_string_append_printf(out, "  %s: {", key);
    for (unsigned i = 0; i < AGREEMENTS; i++)
        append_value(out, agreements[i].key, agreements[i].unit, figures[i], ", ");
    end_map(out);
}

static void append_costs(GString *out, const struct recorder *recorder) {
    uint64_t rss = recorder->run->end.peak_rss_bytes;
    g_string_append(out, "  costs:\n");
    append_value(out, "    warm-up", OPTION_BYTES, recorder->warm_up_bytes, "\n");
    append_value(out, "    mutator-per-mib", OPTION_DURATION, recorder->mutator_ns_per_byte * MIB,
                 "\n");
    append_value(out, "    new-memory-per-mib", OPTION_DURATION,
                 recorder->new_memory_ns_per_byte * MIB, "\n");
    append_value(out, "    allocated-per-background-mib", OPTION_BYTES,
                 recorder->allocated_per_background_byte * MIB, "\n");
    append_value(out, "    processors", OPTION_COUNT, recorder->settings.processors, "\n");
    append_value(out, "    gc-threads", OPTION_COUNT, recorder->most_heaps, "\n");
    append_value(out, "    peak-rss", OPTION_BYTES, rss == GC_UNKNOWN ? NAN : (double)rss, "\n");
    append_value(out, "    peak-heap", OPTION_BYTES, recorder->peak_heap_bytes, "\n");
    append_value(out, "    replay-error", OPTION_SHARE, recorder->replay_error, "\n");
    g_string_append(out, "    " MISSES_KEY ": {");
    for (unsigned size = 0; size < GC_MISS_SIZES; size++)
        append_value(out, miss_rows[size].name, OPTION_DURATION, recorder->costs.misses[size] * MIB,
                     ", ");
    end_map(out);
    g_string_append(out, "    " STRETCHES_KEY ": {");
    for (unsigned index = 0; index < GC_STRETCHES; index++)
        if (recorder->costs.surcharges[index] != 0)
            append_value(out, stretch_rows[index].name, OPTION_SHARE,
                         1 + recorder->costs.surcharges[index], ", ");
    end_map(out);
    for (unsigned kind = 0; kind < GC_COST_KINDS; kind++) {
        const struct pause_cost *cost = &recorder->costs.of_kind[kind];
        if (isnan(cost->fixed_ns) || (kind >= recorder->generations && kind != GC_COST_BACKGROUND))
            continue;
        g_string_append_printf(out, "    %s: {", cost_kind_names[kind]);
        append_value(out, "fixed", OPTION_DURATION, cost->fixed_ns, ", ");
        append_value(out, "per-mib", OPTION_DURATION, cost->ns_per_byte * MIB, ", ");
        append_value(out, "spread", OPTION_SHARE, cost->spread, "}");
        g_string_append_printf(out, " # from %u collections\n", cost->collections);
    }
}

static void append_origin(GString *out, const struct recorder *recorder) {
    const json_t *record = recorder->run->record, *imported = json_object_get(record, "imported");
    g_string_append_printf(out, "  runtime: %s\n", record_text(record, "collector"));
    append_text(out, "version", record_text(json_object_get(record, "build"), "runtime"));
    append_text(out, "program",
                imported ? record_text(imported, "file") : record_text(record, "workload_label"));
    append_text(out, "machine", imported ? NULL : record_text(machine_description(), "cpu"));
    if (recorder->run->lives->threads)
        g_string_append_printf(out, "  threads: %u\n", recorder->run->lives->threads);
    if (runs_for_set_time(record))
        g_string_append(out, "  window: true\n");
}

char *recorder_text(const struct recorder *recorder) {
    GString *out = g_string_new(
        "# Written by `gclab record`. Lifetimes are in bytes allocated.\nrecording:\n");
    const json_t *caveats = recorder->settings.caveats;
    append_origin(out, recorder);
    append_options(out, "settings", recorder->settings.own);
    append_value(out, "  nursery", OPTION_BYTES,
                 recorder->nursery_bytes ? recorder->nursery_bytes : NAN, "\n");
    append_options(out, "recorded-with", recorder->settings.changed);
    append_value(out, "  stolen", OPTION_SHARE, recorder->run->stolen_share, "\n");
    append_figures(out, "measured", recorder->measured);
    append_figures(out, "replayed", recorder->replayed);
    g_string_append_printf(out, "  reproduces: %s\n", recorder->reproduces ? "true" : "false");
    append_text(out, "digest", recorder->digest);
    g_string_append(out, json_array_size(caveats) ? "  caveats:\n" : "");
    for (size_t i = 0; i < json_array_size(caveats); i++) {
        g_autofree char *quoted = yaml_quoted(json_string_value(json_array_get(caveats, i)));
        g_string_append_printf(out, "    - %s\n", quoted);
    }
    append_costs(out, recorder);
    g_string_append_printf(out, "\n%s", recorder->classes);
    return g_string_free(out, false);
}

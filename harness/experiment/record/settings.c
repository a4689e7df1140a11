/* Each runtime reports its settings under its own names. What it does not report is its default. */
#include "experiment/record/settings.h"

#include "data/record/figures.h"
#include "data/record/predicted.h"
#include "experiment/record/thresholds.h"
#include "experiment/record/totals.h"

#include <math.h>

/* .NET's own gen0 is half the last cache, and gives few collections to learn from. */
#define DOTNET_RECORDING_NURSERY "4m"
#define DOTNET_BLOCKING_BYTES                                                                      \
    (4 * MIB)                   /* .NET collects a smaller heap in the pause in any case           \
                                 */
#define DOTNET_MOST_CONSERVED 9 /* .NET takes any higher level for this */
#define NOTABLE_SHARE 0.05      /* of the bytes; less changes no count beyond its tolerance */
#define LIBGC_DIVISOR 3         /* its default */
#define MONO_NURSERY (4 * MIB)

static bool has_variable(const struct cell *cell, const char *name) {
    return g_environ_getenv(cell->env, name) || g_getenv(name);
}

json_t *settings_for_recording(struct cell *cell) {
    json_t *changed = json_object();
    cell->follows_objects = true;
    if (!g_str_equal(cell->collector->name, "real-dotnet") || cell->program.pid)
        return changed;
    bool has_nursery =
        has_variable(cell, "DOTNET_GCgen0size") || has_variable(cell, "DOTNET_GCGen0MaxBudget");
    for (unsigned i = 0; cell->collector->options[i].name; i++) {
        const char *name = cell->collector->options[i].name;
        has_nursery |= cell->options.given[i] &&
                       (g_str_has_prefix(name, "gen0-") || g_str_equal(name, "nursery-size"));
    }
    if (!has_nursery && !cell->heap_limit &&
        cell_set_option(cell, "nursery-size", DOTNET_RECORDING_NURSERY, NULL))
        json_object_set_new(changed, "nursery-size", json_string(DOTNET_RECORDING_NURSERY));
    return changed;
}

static double reported(const struct run *run, const char *name, double otherwise) {
    const json_t *value =
        json_object_get(json_object_get(json_object_get(run->record, "runtime"), "settings"), name);
    double number = json_is_boolean(value) ? json_is_true(value) : json_number_value(value);
    if (json_is_string(value) &&
        !value_parse(OPTION_BYTES, json_string_value(value), &number, NULL))
        return otherwise;
    return value ? number : otherwise;
}

static void put(json_t *settings, const char *name, enum gc_option_kind kind, double value) {
    g_autofree char *text = value_text(kind, value);
    json_object_set_new(settings, name, json_string(text));
}

static void warn(struct recorded_settings *settings, const char *sentence) {
    json_array_append_new(settings->caveats, json_string(sentence));
}

/* The mean of gen0's budgets, if each is one and the same or, given `unit`, a multiple of that.
 * Else 0. */
static double fixed_budget(const struct run *run, double unit) {
    double sum = 0, count = 0;
    for (unsigned i = 0; i < run->collections->len; i++) {
        uint64_t own = run_collection(run, i)->budget_bytes[0];
        if (own == GC_UNKNOWN)
            continue;
        if (unit > 0 ? fmod((double)own, unit) != 0 : (double)own * count != sum)
            return 0;
        sum += (double)own;
        count++;
    }
    return count > 0 ? sum / count : 0;
}

static bool ran_in_background(const struct run *run) {
    return json_number_value(json_object_get(run->record, "concurrent_collections")) > 0;
}

/* A running process does not tell. One that may would not stop for a generation 2 that is merely
 * due by its budget. */
static bool may_run_in_background(const struct run *run) {
    for (unsigned i = 0; !ran_in_background(run) && i < run->collections->len; i++) {
        const struct gc_collection *each = run_collection(run, i);
        if (each->generation == 2 && each->size_bytes[2] != GC_UNKNOWN &&
            (double)each->size_bytes[2] > DOTNET_BLOCKING_BYTES * collection_heaps(each) &&
            (each->reason == GC_REASON_LARGE_ALLOCATION || each->reason == GC_REASON_OLD_GROWTH))
            return false;
    }
    return true;
}

/* A container implies a heap limit, which is then not the program's to keep. */
static void read_dotnet_memory(const struct run *run, struct recorded_settings *settings) {
    double container = json_number_value(json_object_get(run->record, "container_bytes"));
    double limit = reported(run, "GCHeapHardLimit", 0);
    if (container > 0)
        put(settings->own, "container", OPTION_BYTES, container);
    if (limit > 0 &&
        (container == 0 || json_is_number(json_object_get(run->record, "heap_limit_bytes"))))
        put(settings->own, "heap-limit", OPTION_BYTES, limit);
    if (reported(run, "GCConserveMem", 0) > 0)
        put(settings->own, "conserve-memory", OPTION_COUNT,
            fmin(reported(run, "GCConserveMem", 0), DOTNET_MOST_CONSERVED));
}

/* Only a program that gclab started tells how many heaps DATAS may make. A trace has just those
 * that were in use. */
static double dotnet_processors(const struct run *run, double heaps, bool has_datas) {
    bool is_told = !isnan(heaps) && (!has_datas || !isnan(reported(run, "MaxHeapCount", NAN)));
    return is_told || json_object_get(run->record, "imported")
               ? heaps
               : fmax(heaps, g_get_num_processors());
}

/* Under DATAS a fixed budget for each heap also tells how many heaps there were. */
static void read_dotnet(const struct run *run, struct recorded_settings *settings) {
    double heaps = fmax(1, reported(run, "HeapCount", 1));
    bool is_server = reported(run, "ServerGC", heaps > 1) != 0;
    bool has_datas = is_server && reported(run, "GCDynamicAdaptationMode", 0) != 0;
    double most = has_datas ? reported(run, "GCGen0MaxBudget", 0) : 0;
    double budget = has_datas && most == 0 ? 0 : fixed_budget(run, most);
    settings->processors = dotnet_processors(run, is_server ? heaps : NAN, has_datas);
    double in_use = most > 0 && budget > 0 ? budget / most : heaps;
    double nursery = 8 * round(budget / in_use / 8);
    settings->large_from_bytes = (uint64_t)reported(run, "LOHThreshold", DOTNET_LOH_THRESHOLD);
    settings->nursery_bytes = (uint64_t)budget;
    if (nursery > 0 && !json_object_get(settings->changed, "nursery-size"))
        put(settings->own, "nursery-size", OPTION_BYTES, nursery);
    put(settings->own, "los-threshold", OPTION_BYTES, (double)settings->large_from_bytes);
    put(settings->own, "concurrent", OPTION_BOOL,
        reported(run, "ConcurrentGC", may_run_in_background(run)));
    put(settings->own, "server", OPTION_BOOL, is_server);
    if (is_server)
        put(settings->own, "datas", OPTION_BOOL, has_datas);
    const char *latency = record_text(json_object_get(run->record, "options"), "latency-mode");
    if (latency)
        json_object_set_new(settings->own, "latency-mode", json_string(latency));
    read_dotnet_memory(run, settings);
}

static void read_mono(const struct run *run, struct recorded_settings *settings) {
    const json_t *given = json_object_get(json_object_get(run->record, "runtime"), "settings");
    const char *major = record_text(given, "major");
    bool is_concurrent = major
                             ? strstr(major, "conc") != NULL
                             : ran_in_background(run) || !json_object_get(run->record, "imported");
    double imported = json_number_value(
        json_object_get(json_object_get(run->record, "imported"), "nursery_bytes"));
    settings->large_from_bytes = MONO_THRESHOLD;
    settings->nursery_bytes =
        (uint64_t)reported(run, "nursery-size", imported > 0 ? imported : MONO_NURSERY);
    put(settings->own, "nursery-size", OPTION_BYTES, (double)settings->nursery_bytes);
    put(settings->own, "los-threshold", OPTION_BYTES, MONO_THRESHOLD - 1);
    json_object_set_new(settings->own, "major",
                        json_string(is_concurrent ? "marksweep-conc" : "marksweep"));
    if (g_strcmp0(record_text(given, "minor"), "split") == 0)
        json_object_set_new(settings->own, "minor", json_string("split"));
    if (reported(run, "soft-heap-limit", 0) > 0)
        put(settings->own, "soft-heap-limit", OPTION_BYTES, reported(run, "soft-heap-limit", 0));
    if (reported(run, "max-heap-size", 0) > 0)
        put(settings->own, "heap-limit", OPTION_BYTES, reported(run, "max-heap-size", 0));
}

/* A log does not tell the roots. But libgc collects only once the program has allocated a third of
 * them and of what it must scan, so each cycle sets a bound. Those with little alive set the
 * surest. */
static double most_root_bytes(const struct run *run) {
    double scanned_share = 2 - (2 - 0.25) * logged_pointer_free_share(run);
    double most = INFINITY, all_live = 0;
    for (unsigned i = 0; i < run->collections->len; i++)
        all_live += (double)run_collection(run, i)->used_after_bytes;
    for (unsigned i = 1; i < run->collections->len; i++) {
        uint64_t live = run_collection(run, i - 1)->used_after_bytes;
        uint64_t allocated = known_difference(run_collection(run, i)->used_before_bytes, live);
        if (allocated != GC_UNKNOWN && (double)live * run->collections->len <= all_live)
            most = fmin(most, LIBGC_DIVISOR * (double)allocated - scanned_share * (double)live);
    }
    return isfinite(most) ? most : 0;
}

static void read_libgc(const struct run *run, struct recorded_settings *settings) {
    settings->large_from_bytes = LIBGC_THRESHOLD;
    if (reported(run, "free-space-divisor", 0) > 0)
        put(settings->own, "free-space-divisor", OPTION_COUNT,
            reported(run, "free-space-divisor", 0));
    if (reported(run, "initial-heap-bytes", 0) >= 64 * KIB)
        put(settings->own, "initial-heap-size", OPTION_BYTES,
            reported(run, "initial-heap-bytes", 0));
    double roots = reported(run, "root-bytes", most_root_bytes(run));
    if (roots > 0)
        put(settings->own, "static-roots", OPTION_BYTES, round(roots));
    if (run->lives &&
        reported(run, "freed-bytes", 0) > NOTABLE_SHARE * (double)run->lives->allocated_bytes)
        warn(settings,
             "The program frees objects itself, and a profile leaves them to the collector.");
    if (reported(run, "incremental", 0) != 0)
        warn(settings, "It collects incrementally, and predictions are for stopping the world.");
}

struct recorded_settings settings_of_run(const struct run *run, json_t *changed) {
    struct recorded_settings settings = {
        json_object(), changed ? changed : json_object(), json_array(), 0, 0, NAN};
    const char *runtime = record_text(run->record, "collector");
    if (g_str_equal(runtime, "real-dotnet"))
        read_dotnet(run, &settings);
    else if (g_str_equal(runtime, "real-mono"))
        read_mono(run, &settings);
    else
        read_libgc(run, &settings);
    return settings;
}

void recorded_settings_clear(struct recorded_settings *settings) {
    json_decref(settings->own);
    json_decref(settings->changed);
    json_decref(settings->caveats);
}

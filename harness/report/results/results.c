/* Reads the runs once, and pools them by experiment and cell. */
#include "report/results/results.h"
#include "data/catalog/judging.h"

#include "base/values/names.h"
#include "data/record/stages.h"
#include "report/results/disturbance.h"
#include "report/results/filter.h"
#include "report/results/naming.h"
#include "report/results/sections.h"

#include <math.h>

static json_t *find_machine(const json_t *machines, const char *id) {
    for (size_t i = 0; i < json_array_size(machines); i++)
        if (g_strcmp0(record_text(json_array_get(machines, i), "id"), id) == 0)
            return json_array_get(machines, i);
    return NULL;
}

const json_t *entry_machine(const struct entry *entry) {
    return find_machine(entry->experiment->machines, entry->machine);
}

bool entry_stands_apart(const struct entry *entry) {
    return entry->cores == CORES_SHARED && !entry->experiment->shared_cores;
}

double section_score(const struct section *section, const struct entry *entry) {
    if (!section->basis || !entry_is_whole(entry))
        return NAN;
    struct estimate median = entry_estimate(entry, section->basis->name);
    /* Frames that could be judged only now and then are no ground for a rank. */
    bool is_rare = metric_is_frame_score(section->basis) && 2 * median.count <= entry->samples->len;
    return is_rare ? NAN : median.value;
}

GPtrArray *section_answers(const struct section *section) {
    static const char *const members[] = {"best", "default"};
    GPtrArray *answers = g_ptr_array_new();
    for (size_t m = 0; m < G_N_ELEMENTS(members); m++)
        for (unsigned i = 0; i < section->entries->len; i++) {
            struct entry *entry = entry_at(section->entries, i);
            if (entry->label == interned_text(entry->experiment->outline, members[m]) &&
                !g_ptr_array_find(answers, entry, NULL))
                g_ptr_array_add(answers, entry);
        }
    return answers;
}

GPtrArray *results_entries(const struct results *results) {
    GPtrArray *entries = g_ptr_array_new();
    for (unsigned i = 0; i < results->experiments->len; i++) {
        const struct experiment_results *experiment = results->experiments->pdata[i];
        g_ptr_array_extend(entries, experiment->entries, NULL, NULL);
    }
    return entries;
}

static void experiment_free(void *data) {
    struct experiment_results *experiment = data;
    g_ptr_array_unref(experiment->sections);
    g_ptr_array_unref(experiment->entries);
    json_decref(experiment->machines);
    json_decref(experiment->notes);
    json_decref(experiment->outline);
    g_free(experiment);
}

struct loading {
    struct results *results;
    struct store *store;
    const char *cell; /* of the last run */
    bool stages_chosen;
};

static struct experiment_results *experiment_of(const struct loading *loading,
                                                const json_t *record) {
    GPtrArray *experiments = loading->results->experiments;
    const json_t *described = json_object_get(record, "experiment");
    const char *id = interned_text(described, "id");
    struct experiment_results *last =
        experiments->len ? experiments->pdata[experiments->len - 1] : NULL;
    if (last && last->id == id)
        return last;
    struct experiment_results *experiment = g_new(struct experiment_results, 1);
    *experiment = (struct experiment_results){
        .store = loading->store,
        .id = id,
        .kind = interned_text(described, "kind"),
        .name = interned_text(described, "name"),
        .entries = g_ptr_array_new_with_free_func(entry_free),
        .sections = g_ptr_array_new_with_free_func(section_free),
        .machines = json_array(),
        .notes = json_array(),
        .tuned = *interned_text(record, "stage") != '\0',
    };
    g_ptr_array_add(experiments, experiment);
    return experiment;
}

/* Only a few of the tuner's settings reach its later stages, whose seeds make other work. */
static bool shows_stage(const struct loading *loading, const char *stage) {
    if (!*stage || g_str_equal(stage, STAGE_SEARCH))
        return true;
    return loading->stages_chosen && !g_str_equal(stage, STAGE_SIZES);
}

/* Runs arrive experiment by experiment and cell by cell, and no two experiments share a cell. */
static bool add_run(int64_t run_id, json_t *record, void *data, GError **error G_GNUC_UNUSED) {
    struct loading *loading = data;
    if (!shows_stage(loading, interned_text(record, "stage")))
        return true;
    struct experiment_results *experiment = experiment_of(loading, record);
    GPtrArray *entries = experiment->entries;
    if (entries->len == 0 || loading->cell != interned_text(record, "cell")) {
        struct entry *entry = entry_new(record, loading->results->columns);
        entry->experiment = experiment;
        g_ptr_array_add(entries, entry);
        loading->cell = interned_text(record, "cell");
    }
    entry_add_run(entry_at(entries, entries->len - 1), run_id, record);
    experiment->runs++;
    return true;
}

static bool load_runs(struct results *results, struct store *store, char *const *where,
                      GError **error) {
    struct loading loading = {results, store, NULL, filter_names(where, "stage")};
    if (!filter_each_run(store, where, add_run, &loading, error))
        return false;
    if (results->experiments->len == 0)
        return fail_input(error, "none of these runs is of the tuner's search; choose another "
                                 "stage with --where stage=NAME");
    return true;
}

/* A label as the file spells it; one that matches exactly wins over one that differs in case. */
static bool find_label(const struct results *results, const char **label, GError **error) {
    g_autoptr(GPtrArray) entries = results_entries(results);
    g_autoptr(GPtrArray) labels = g_ptr_array_new_null_terminated(0, NULL, true);
    for (unsigned i = 0; i < entries->len; i++)
        if (!g_ptr_array_find(labels, entry_at(entries, i)->label, NULL))
            g_ptr_array_add(labels, (char *)entry_at(entries, i)->label);
    const char *const *known = (const char *const *)labels->pdata;
    int index = name_find("baseline label", *label, known, error);
    if (index < 0)
        return false;
    *label = g_strv_contains(known, *label) ? g_intern_string(*label) : known[index];
    return true;
}

/* Format 1 did not say whose a note is, so there its kind decides. */
static bool is_note_of(const struct experiment_results *experiment, const json_t *note) {
    const char *id = interned_text(note, "experiment"), *kind = interned_text(note, "kind");
    if (*id)
        return id == experiment->id;
    return experiment->tuned == (g_str_equal(kind, "tune") || g_str_equal(kind, "minimize"));
}

static void take_notes(struct experiment_results *experiment, const json_t *notes) {
    for (size_t i = 0; i < json_array_size(notes); i++) {
        json_t *note = json_array_get(notes, i);
        if (!is_note_of(experiment, note))
            continue;
        json_array_append(experiment->notes, note);
        if (experiment->tuned && g_str_equal(interned_text(note, "kind"), "minimize"))
            experiment->minimized = metric_find(interned_text(note, "text"), NULL);
        if (g_str_equal(interned_text(note, "kind"), "outline")) { /* a resumed job has several */
            json_decref(experiment->outline);
            experiment->outline = json_loads(record_text(note, "text"), 0, NULL);
        }
    }
}

/* A file's single runs may be from several releases. Its last cell is from the latest. */
static void forget_outdated_figures(const GPtrArray *entries) {
    const struct entry *latest = entry_at(entries, entries->len - 1);
    for (unsigned i = 0; i < entries->len; i++)
        if (!json_equal(entry_at(entries, i)->definitions, latest->definitions))
            entry_forget_outdated(entry_at(entries, i), latest);
}

static void survey_entries(struct experiment_results *experiment, const json_t *machines,
                           const char *baseline) {
    struct stolen_tally stolen = {0};
    experiment->shared_cores = true;
    forget_outdated_figures(experiment->entries);
    for (unsigned i = 0; i < experiment->entries->len; i++) {
        const struct entry *entry = entry_at(experiment->entries, i);
        if (!entry_machine(entry))
            json_array_append(experiment->machines, find_machine(machines, entry->machine));
        if (entry->label == baseline)
            experiment->baseline = baseline;
        experiment->shared_cores &= entry->cores == CORES_SHARED;
        stolen_tally_add(&stolen, entry);
    }
    experiment->disturbance =
        experiment->shared_cores ? SHARED_CORES_NOTICE : stolen_notice(stolen);
}

struct results *results_load(struct store *store, char *const *where, const char *baseline,
                             GError **error) {
    g_autoptr(Results) results = g_new(struct results, 1);
    *results = (struct results){
        .experiments = g_ptr_array_new_with_free_func(experiment_free),
        .columns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    if (!load_runs(results, store, where, error) ||
        (baseline && !find_label(results, &baseline, error)))
        return NULL;
    g_autoptr(json_t) machines = store_machines(store, error);
    g_autoptr(json_t) notes = machines ? store_notes(store, NULL, error) : NULL;
    if (!notes)
        return NULL;
    for (unsigned i = 0; i < results->experiments->len; i++) {
        struct experiment_results *experiment = results->experiments->pdata[i];
        experiment->title = results->experiments->len > 1 ? experiment->name : NULL;
        take_notes(experiment, notes);
        survey_entries(experiment, machines, baseline);
        entries_name(experiment);
        sections_arrange(experiment);
    }
    return g_steal_pointer(&results);
}

void results_free(struct results *results) {
    g_ptr_array_unref(results->experiments);
    g_hash_table_unref(results->columns);
    g_free(results);
}

/* Two imports are of one process if their labels agree, nothing that they say of the process
 * differs, and the pauses of one start with those of the other. How a file is named, saved or
 * filtered then makes no difference. */
#include "backends/logs/earlier.h"

/* Pauses are logged to 10 us, so one or two may be equal by chance, but hardly this many. */
#define TELLING_PAUSES 4

struct earlier {
    int64_t run_id;
    json_t *record;
    GArray *marks; /* read when they are first needed */
    bool is_taken;
};

struct earlier_imports {
    struct store *store;
    GArray *runs; /* of struct earlier */
};

static void earlier_clear(void *data) {
    struct earlier *earlier = data;
    json_decref(earlier->record);
    g_clear_pointer(&earlier->marks, g_array_unref);
}

void earlier_imports_free(struct earlier_imports *imports) {
    g_array_unref(imports->runs);
    g_free(imports);
}

static bool note_run(int64_t run_id, json_t *record, void *runs, GError **error) {
    (void)error;
    static const char *const needed[] = {"collector",   "label",   "workload_label",
                                         "imported",    "wall_ns", "pause_count",
                                         "collections", "cell",    "machine"};
    struct earlier earlier = {.run_id = run_id, .record = json_object()};
    for (size_t i = 0; i < G_N_ELEMENTS(needed); i++)
        json_object_set(earlier.record, needed[i], json_object_get(record, needed[i]));
    g_array_append_val((GArray *)runs, earlier);
    return true;
}

struct earlier_imports *earlier_imports_read(struct store *store, GError **error) {
    g_autoptr(EarlierImports) imports = g_new(struct earlier_imports, 1);
    *imports = (struct earlier_imports){store, g_array_new(false, false, sizeof(struct earlier))};
    g_array_set_clear_func(imports->runs, earlier_clear);
    if (!store_each_run(store, STORE_CURRENT, note_run, imports->runs, error))
        return NULL;
    return g_steal_pointer(&imports);
}

/* The pauses' lengths; for a log that has none, the heap's size before each collection. */
static GArray *marks_of(const struct run *run) {
    GArray *marks = g_array_new(false, false, sizeof(uint64_t));
    for (guint i = 0; i < run->pauses->len; i++) {
        const struct gc_pause *pause = &g_array_index(run->pauses, struct gc_pause, i);
        uint64_t length_ns = pause->end_ns - pause->start_ns;
        g_array_append_val(marks, length_ns);
    }
    for (guint i = 0; !run->pauses->len && i < run->collections->len; i++) {
        uint64_t bytes = run_collection(run, i)->used_before_bytes;
        if (bytes != GC_UNKNOWN)
            g_array_append_val(marks, bytes);
    }
    return marks;
}

static bool load_marks(struct store *store, struct earlier *earlier, GError **error) {
    g_autoptr(Run) run = run_new();
    bool has_pauses = json_integer_value(json_object_get(earlier->record, "pause_count")) > 0;
    if (!store_load_events(store, earlier->run_id, has_pauses ? LOAD_PAUSES : LOAD_COLLECTIONS, run,
                           error))
        return false;
    earlier->marks = marks_of(run);
    return true;
}

static const json_t *imported(const json_t *record, const char *name) {
    const json_t *value = json_object_get(json_object_get(record, "imported"), name);
    return json_is_null(value) ? NULL : value;
}

static bool agree(const json_t *a, const json_t *b, const char *name) {
    return json_equal(imported(a, name), imported(b, name));
}

static bool differ(const json_t *a, const json_t *b, const char *name) {
    return imported(a, name) && imported(b, name) && !agree(a, b, name);
}

static bool same_member(const json_t *a, const json_t *b, const char *name) {
    return json_equal(json_object_get(a, name), json_object_get(b, name));
}

static bool may_be_same(const json_t *old, const json_t *new) {
    bool same_name = agree(old, new, "name") || same_member(old, new, "workload_label");
    return same_name && same_member(old, new, "collector") && same_member(old, new, "label") &&
           !differ(old, new, "pid") && !differ(old, new, "origin");
}

static bool marks_match(const struct earlier *old, const json_t *record, const GArray *marks) {
    guint shorter = MIN(old->marks->len, marks->len), equal = 0;
    while (equal < shorter &&
           g_array_index(old->marks, uint64_t, equal) == g_array_index(marks, uint64_t, equal))
        equal++;
    if (old->marks->len == marks->len)
        return equal == shorter && (equal || agree(old->record, record, "file"));
    if (equal >= TELLING_PAUSES)
        return equal + 1 >= shorter; /* a log may have been cut between two lines of one pause */
    return equal == shorter &&
           (agree(old->record, record, "origin") || agree(old->record, record, "file"));
}

static json_int_t collections_in(const json_t *record) {
    const json_t *counts = json_object_get(record, "collections");
    json_int_t total = 0;
    for (size_t i = 0; i < json_array_size(counts); i++)
        total += json_integer_value(json_array_get(counts, i));
    return total;
}

static json_int_t span_of(const json_t *record) {
    return json_integer_value(json_object_get(record, "wall_ns"));
}

static bool tells_more(const json_t *record, const GArray *marks, const struct earlier *old) {
    if (marks->len != old->marks->len)
        return marks->len > old->marks->len;
    /* A process is named after its pid once its log has grown to hold another. */
    bool now_stands_apart =
        !json_equal(imported(record, "name"), json_object_get(record, "workload_label")) &&
        !same_member(record, old->record, "workload_label");
    return collections_in(record) > collections_in(old->record) ||
           span_of(record) > span_of(old->record) || now_stands_apart ||
           (imported(record, "nursery_bytes") && !agree(record, old->record, "nursery_bytes"));
}

bool earlier_imports_match(struct earlier_imports *imports, const struct run *run,
                           struct earlier_match *match, GError **error) {
    g_autoptr(GArray) marks = marks_of(run);
    *match = (struct earlier_match){.kind = EARLIER_NONE};
    for (guint i = 0; i < imports->runs->len; i++) {
        struct earlier *old = &g_array_index(imports->runs, struct earlier, i);
        if (old->is_taken || !may_be_same(old->record, run->record))
            continue;
        if (!old->marks && !load_marks(imports->store, old, error))
            return false;
        if (!marks_match(old, run->record, marks))
            continue;
        old->is_taken = true;
        match->kind = tells_more(run->record, marks, old) ? EARLIER_HAS_LESS : EARLIER_HAS_ALL;
        match->run_id = old->run_id;
        break;
    }
    return true;
}

void earlier_imports_share_cell(const struct earlier_imports *imports, json_t *record) {
    for (guint i = 0; i < imports->runs->len; i++) {
        const json_t *old = g_array_index(imports->runs, struct earlier, i).record;
        if (same_member(old, record, "collector") && same_member(old, record, "label") &&
            same_member(old, record, "workload_label")) {
            json_object_set(record, "cell", json_object_get(old, "cell"));
            json_object_set(record, "machine", json_object_get(old, "machine"));
            return;
        }
    }
}

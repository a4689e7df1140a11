/* A sample is kept here until its fate is known. Samples cover the warm-up too, since what lives in
 * a window may have been born before it. */
#include "backends/mono/mono_lives.h"

#include "backends/logs/history.h"
#include "data/record/figures.h"
#include "runner/mono_hook/lines.h"

struct type {
    uint32_t number;
    bool is_finalizable;
};

struct census {
    uint64_t numbers[MONO_CENSUS_NUMBERS];
};

struct mono_lives {
    struct lives *lives;
    GHashTable *types, *living; /* by the recorder's ids: struct type, struct life */
    uint64_t major_clock;       /* whatever is old and lives now was alive then, or not yet born */
    struct census latest;
    bool is_unclaimed; /* no pause has been logged for `latest` */
    GArray *censuses;  /* one for each pause of the run */
    uint64_t overhead_ns, warm_up_overhead_ns;
};

struct mono_lives *mono_lives_new(void) {
    struct mono_lives *reader = g_new(struct mono_lives, 1);
    *reader = (struct mono_lives){.lives = lives_new(),
                                  .types = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                  .living = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                  .censuses = g_array_new(false, false, sizeof(struct census))};
    return reader;
}

void mono_lives_free(struct mono_lives *reader) {
    lives_free(reader->lives);
    g_hash_table_unref(reader->types);
    g_hash_table_unref(reader->living);
    g_array_unref(reader->censuses);
    g_free(reader);
}

/* A name may be long and hold anything, so the numbers are found from the end. */
static void read_type(struct mono_lives *reader, const char *text) {
    g_autofree char *name = g_strdup(strstr(text, MONO_HOOK_TYPE) + strlen(MONO_HOOK_TYPE));
    uint64_t numbers[MONO_TYPE_NUMBERS];
    for (int i = MONO_TYPE_NUMBERS - 1; i >= 0; i--) {
        char *space = strrchr(name, ' ');
        if (!space)
            return;
        numbers[i] = g_ascii_strtoull(space, NULL, 10);
        *space = '\0';
    }
    struct type type = {lives_type(reader->lives, name), numbers[MONO_TYPE_IS_FINALIZABLE]};
    g_hash_table_insert(reader->types, GSIZE_TO_POINTER(numbers[MONO_TYPE_ID]),
                        g_memdup2(&type, sizeof type));
}

static void advance(struct lives *lives, uint64_t clock) {
    lives->allocated_bytes = MAX(lives->allocated_bytes, clock);
}

static void read_birth(struct mono_lives *reader, const uint64_t *numbers) {
    const struct type *type =
        g_hash_table_lookup(reader->types, GSIZE_TO_POINTER(numbers[MONO_BORN_TYPE]));
    if (!type)
        return;
    struct life life = {.type = type->number,
                        .references = numbers[MONO_BORN_REFERENCES],
                        .bytes = numbers[MONO_BORN_BYTES],
                        .weight = numbers[MONO_BORN_WEIGHT],
                        .born = numbers[MONO_BORN_CLOCK],
                        .alive_at = numbers[MONO_BORN_CLOCK],
                        .dead_at = GC_UNKNOWN,
                        .is_finalizable = type->is_finalizable};
    g_hash_table_insert(reader->living, GSIZE_TO_POINTER(numbers[MONO_BORN_ID]),
                        g_memdup2(&life, sizeof life));
    reader->lives->threads = MAX(reader->lives->threads, numbers[MONO_BORN_THREAD]);
    advance(reader->lives, life.born);
}

static void settle(struct mono_lives *reader, struct life life, uint64_t dead_at) {
    life.alive_at = MAX(life.alive_at, reader->major_clock);
    life.dead_at = MAX(dead_at, life.alive_at);
    lives_add(reader->lives, life);
}

static void read_fate(struct mono_lives *reader, const struct probe_line *line) {
    void *id = GSIZE_TO_POINTER(line->numbers[MONO_FATE_ID]);
    uint64_t clock = line->numbers[MONO_FATE_CLOCK];
    struct life *life = g_hash_table_lookup(reader->living, id);
    if (!life)
        return;
    if (g_str_equal(line->words, MONO_HOOK_DIED)) {
        settle(reader, *life, clock);
        g_hash_table_remove(reader->living, id);
        return;
    }
    life->alive_at = MAX(life->alive_at, clock);
    life->is_pinned |= g_str_equal(line->words, MONO_HOOK_PINNED);
}

static void read_census(struct mono_lives *reader, const uint64_t *numbers) {
    memcpy(reader->latest.numbers, numbers, sizeof reader->latest.numbers);
    reader->is_unclaimed = true;
    reader->major_clock = MAX(reader->major_clock, numbers[MONO_CENSUS_MAJOR_CLOCK]);
}

static void read_totals(struct mono_lives *reader, const uint64_t *numbers, bool measured) {
    reader->overhead_ns = numbers[MONO_TOTAL_OVERHEAD_NS];
    if (!measured)
        reader->warm_up_overhead_ns = reader->overhead_ns;
    advance(reader->lives, numbers[MONO_TOTAL_CLOCK]);
}

void mono_lives_read(struct mono_lives *reader, const char *text, bool measured) {
    struct probe_line line;
    probe_parse(text, &line);
    if (g_str_has_prefix(line.words, MONO_HOOK_TYPE))
        read_type(reader, text);
    else if (g_str_equal(line.words, MONO_HOOK_BORN))
        read_birth(reader, line.numbers);
    else if (g_str_equal(line.words, MONO_HOOK_CENSUS))
        read_census(reader, line.numbers);
    else if (g_str_equal(line.words, MONO_HOOK_TOTALS))
        read_totals(reader, line.numbers, measured);
    else
        read_fate(reader, &line);
}

void mono_lives_note_pause(struct mono_lives *reader) {
    if (reader->is_unclaimed)
        g_array_append_val(reader->censuses, reader->latest);
    reader->is_unclaimed = false;
}

static void fill_unknown(uint64_t *figure, uint64_t bytes) {
    if (*figure == GC_UNKNOWN)
        *figure = bytes;
}

/* Mono logs what a minor promotes, and the heap after a sweep. The samples tell the rest. */
static void add_survivors(struct gc_collection *collection, const uint64_t *census) {
    fill_unknown(&collection->condemned_bytes[0], census[MONO_CENSUS_YOUNG_BYTES]);
    fill_unknown(&collection->survived_bytes[0], census[MONO_CENSUS_YOUNG_KEPT]);
    if (collection->generation == 0 || !census[MONO_CENSUS_MAJOR_CLOCK])
        return;
    collection->condemned_bytes[1] = census[MONO_CENSUS_OLD_BYTES];
    collection->survived_bytes[1] = census[MONO_CENSUS_OLD_KEPT];
}

/* The census of the pause that holds this time, at or after the pause `*at`. */
static const uint64_t *census_at(const struct mono_lives *reader, const struct run *run,
                                 uint64_t time_ns, guint *at) {
    guint count = MIN(run->pauses->len, reader->censuses->len);
    while (*at + 1 < count &&
           g_array_index(run->pauses, struct gc_pause, *at + 1).start_ns <= time_ns)
        ++*at;
    return g_array_index(reader->censuses, struct census, *at).numbers;
}

static void add_clocks(struct mono_lives *reader, struct run *run) {
    guint first = 0;
    for (guint i = 0; i < run->collections->len && reader->censuses->len; i++) {
        struct gc_collection *collection = run_collection(run, i);
        const uint64_t *census = census_at(reader, run, collection->start_ns, &first);
        g_array_append_val(reader->lives->clocks, census[MONO_CENSUS_CLOCK]);
        guint last = first;
        if (collection->flags & GC_CONCURRENT)
            census = census_at(reader, run, collection->end_ns, &last);
        add_survivors(collection, census);
    }
}

static int by_birth(const void *a, const void *b) {
    const struct life *left = a, *right = b;
    return (left->born > right->born) - (left->born < right->born);
}

void mono_lives_fill_run(struct mono_lives *reader, struct run *run) {
    if (!reader->lives->threads) {
        run_fail(run, RUN_CRASHED,
                 "Mono did not load gclab's recorder; the command must keep "
                 "LD_PRELOAD and MONO_ENV_OPTIONS, and Mono must be 5.6 or later");
        return;
    }
    /* A table's order follows addresses, which would make the same run give other samples. */
    g_autoptr(GList) living = g_list_sort(g_hash_table_get_values(reader->living), by_birth);
    for (const GList *each = living; each; each = each->next)
        settle(reader, *(struct life *)each->data, GC_UNKNOWN);
    add_clocks(reader, run);
    reader->lives->mutator_overhead_ns =
        known_difference(reader->overhead_ns, reader->warm_up_overhead_ns);
    run->lives = g_steal_pointer(&reader->lives);
}

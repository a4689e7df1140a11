/* A pause is not tied to a collection: one may hold several, and a concurrent collection has
 * several pauses. So they are matched by time and generation. */
#include "data/record/pause_cause.h"

#include "base/values/json.h"

/* 0 if the pause cannot have been for this collection, which began before the pause's end. */
static int fitness(const struct run *run, int index, const struct gc_pause *pause) {
    if (index < 0)
        return 0;
    const struct gc_collection *collection = run_collection(run, index);
    bool overlaps = collection->end_ns > pause->start_ns || collection->start_ns >= pause->start_ns;
    bool blocks = overlaps && !(collection->flags & GC_CONCURRENT);
    return 4 * (collection->generation == pause->generation) + 2 * overlaps + blocks;
}

static bool begins_by(const struct gc_collection *collection, const struct gc_pause *pause) {
    return collection->start_ns < pause->end_ns || collection->start_ns <= pause->start_ns;
}

int *pause_causes(const struct run *run) {
    int *causes = g_new(int, run->pauses->len + 1);
    int latest[GC_MAX_GENERATIONS] = {-1, -1, -1}, concurrent = -1, next = 0;
    for (unsigned i = 0; i < run->pauses->len; i++) {
        const struct gc_pause *pause = &g_array_index(run->pauses, struct gc_pause, i);
        int best = -1;
        for (; next < (int)run->collections->len && pause->end_ns != GC_UNKNOWN &&
               begins_by(run_collection(run, next), pause);
             next++) {
            const struct gc_collection *collection = run_collection(run, next);
            latest[MIN(collection->generation, GC_MAX_GENERATIONS - 1)] = next;
            if (collection->flags & GC_CONCURRENT)
                concurrent = next;
            if (fitness(run, next, pause) > fitness(run, best, pause))
                best = next;
        }
        int earlier[] = {concurrent, latest[MIN(pause->generation, GC_MAX_GENERATIONS - 1)]};
        for (size_t e = 0; e < G_N_ELEMENTS(earlier); e++)
            if (fitness(run, earlier[e], pause) > fitness(run, best, pause))
                best = earlier[e];
        causes[i] = best;
    }
    return causes;
}

const char *collection_kind(const struct gc_collection *collection) {
    if (collection->flags & GC_CONCURRENT)
        return "concurrent";
    return collection->flags & GC_COMPACTED ? "compacting" : "blocking";
}

const char *collection_reason(const struct gc_collection *collection) {
    return gc_reason_names[MIN(collection->reason, GC_REASON_OTHER)];
}

static json_t *worst_pause_json(const struct run *run) {
    const struct gc_pause *pauses = (const struct gc_pause *)run->pauses->data;
    uint64_t longest = 0;
    int worst = -1;
    for (unsigned i = 0; i < run->pauses->len; i++) {
        uint64_t length = known_difference(pauses[i].end_ns, pauses[i].start_ns);
        if (length != GC_UNKNOWN && (worst < 0 || length > longest)) {
            longest = length;
            worst = (int)i;
        }
    }
    if (worst < 0)
        return json_null();
    g_autofree int *causes = pause_causes(run);
    const struct gc_collection *cause =
        causes[worst] < 0 ? NULL : run_collection(run, causes[worst]);
    return json_pack("{sososososo}", "ns", whole_json(longest), "start_ns",
                     whole_json(pauses[worst].start_ns), "generation",
                     whole_json(pauses[worst].generation), "kind",
                     json_text(cause ? collection_kind(cause) : NULL), "reason",
                     json_text(cause ? collection_reason(cause) : NULL));
}

void put_worst_pause(struct figures *figures, const char *why_none) {
    put_figure(figures, "worst_pause", worst_pause_json(figures->run), why_none);
}

char *pause_kind_text(const json_t *pause) {
    json_int_t generation = json_integer_value(json_object_get(pause, "generation"));
    if (!record_text(pause, "reason"))
        return g_strdup_printf("gen%" JSON_INTEGER_FORMAT ", between collections", generation);
    return g_strdup_printf("gen%" JSON_INTEGER_FORMAT " %s, %s", generation,
                           record_text(pause, "kind"), record_text(pause, "reason"));
}

char *worst_pause_text(const json_t *record) {
    const json_t *pause = json_object_get(record, "worst_pause");
    return json_is_object(pause) ? pause_kind_text(pause) : NULL;
}

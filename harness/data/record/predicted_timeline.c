/* Lays a replay's collections out in the real runtime's time. */
#include "data/record/predicted.h"

#include "base/values/json.h"
#include "data/record/figures.h"

#include <math.h>

static void retime_record(json_t *record, const struct run *run) {
    const json_t *predicted = json_object_get(record, "predicted");
    const char *const names[] = {"wall_ns", "pause_total_ns", "pause_max_ns"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        json_object_set(record, names[i], json_object_get(predicted, names[i]));
    double wall = json_number_value(json_object_get(record, "wall_ns"));
    double paused = json_number_value(json_object_get(record, "pause_total_ns"));
    json_object_set_new(record, "pause_share", wall > 0 ? json_real(paused / wall) : json_null());
    json_object_set_new(record, "pause_count", json_integer(run->pauses->len));
    size_t generation;
    json_t *count;
    json_array_foreach(json_object_get(record, "collections"), generation, count) {
        json_int_t made = 0;
        for (unsigned i = 0; i < run->collections->len; i++)
            made += run_collection(run, i)->generation == generation;
        json_integer_set(count, made);
    }
}

bool predicted_retime(json_t *record, struct run *run) {
    const json_t *recording = json_object_get(record, "recording");
    const json_t *costs = json_object_get(recording, "costs");
    if (!costs ||
        !json_is_number(json_object_get(json_object_get(record, "predicted"), "pause_total_ns")))
        return false;
    unsigned generations = json_integer_value(json_object_get(record, "generations"));
    double ns_per_byte = json_number_value(json_object_get(costs, "mutator-per-mib")) / MIB;
    double now = -ns_per_byte * json_number_value(json_object_get(costs, "warm-up"));
    unsigned first = first_predicted_collection(recording, run);
    g_autofree struct figure_range *pauses = predicted_pauses(recording, run, generations);
    uint64_t kept = 0;
    g_array_set_size(run->pauses, 0);
    for (unsigned i = 0; i < run->collections->len; i++) {
        struct gc_collection *each = run_collection(run, i);
        now += ns_per_byte * (double)allocated_before_collection(each, &kept);
        if (i < first)
            continue;
        each->start_ns = (uint64_t)fmax(0, now);
        each->end_ns = each->start_ns + (uint64_t)pauses[i].value;
        now = (double)each->end_ns;
        for (unsigned phase = 0; phase < G_N_ELEMENTS(each->phase_ns); phase++)
            each->phase_ns[phase] = GC_UNKNOWN;
        struct gc_pause pause = {each->start_ns, GC_UNKNOWN, each->end_ns, each->generation};
        g_array_append_val(run->pauses, pause);
    }
    g_array_remove_range(run->collections, 0, first);
    retime_record(record, run);
    return true;
}

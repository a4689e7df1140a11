/* The replays read the profile's text as any command will, so what is checked is what is written.
 */
#include "experiment/record/recorder.h"

#include "data/record/figures.h"
#include "experiment/progress.h"
#include "experiment/record/probes.h"
#include "experiment/record/profile_text.h"
#include "experiment/record/totals.h"
#include "experiment/record/weights.h"

#include <glib/gstdio.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#define FEW_COLLECTIONS 10      /* a line through fewer pauses is a guess */
#define LEAST_REPLAY_ERROR 0.05 /* two runs of one program differ by as much */
/* .NET heeds the cards from 400 slots up. The least rate takes 12 MiB to write as many; the most
 * writes them between any two collections. */
#define LEAST_STORES_PER_MIB 32
#define MOST_STORES_PER_MIB 512
/* .NET's budget for a heap falls by a third with each collection, from 64 MiB under DATAS. */
#define SETTLING_BYTES_PER_HEAP (192 * MIB)
#define NOTABLE_GAP_SHARE 0.1 /* two runs of one program differ by half as much */

void recorder_clear(struct recorder *recorder) {
    run_free(recorder->run);
    recorded_settings_clear(&recorder->settings);
    g_free(recorder->classes);
    g_free(recorder->digest);
    json_decref(recorder->present);
}

static void warn(struct recorder *recorder, const char *sentence) {
    json_array_append_new(recorder->settings.caveats, json_string(sentence));
}

static bool find_lives(struct recorder *recorder, GError **error) {
    struct run *run = recorder->run;
    const struct recorded_settings *settings = &recorder->settings;
    if (run->lives && run->lives->samples->len) {
        if (recorder->generations > 1)
            weights_match_young_survivors(run, settings->large_from_bytes);
        else
            weights_match_live_bytes(run, settings->large_from_bytes, initial_heap_bytes(run));
        return true;
    }
    lives_free(run->lives);
    run->lives = lives_from_totals(run, recorder->generations, settings->nursery_bytes,
                                   2 * settings->large_from_bytes);
    warn(recorder, "It has no samples of objects, so it cannot name types, place a threshold, or "
                   "tell what a smaller nursery would promote.");
    return run->lives || fail_input(error, "its collections do not say how much was allocated "
                                           "between them, so no profile can be fitted");
}

/* A window begins one usual distance before its first collection. */
static double window_start(const struct run *run) {
    const GArray *clocks = run->lives->clocks;
    if (!clocks->len || (json_is_null(json_object_get(run->record, "warmup_ns")) &&
                         json_is_null(json_object_get(run->record, "load"))))
        return 0;
    double first = (double)g_array_index(clocks, uint64_t, 0);
    return fmax(0, first - ((double)run->lives->allocated_bytes - first) / clocks->len / 2);
}

static void fit_costs(struct recorder *recorder, double start_bytes) {
    const struct run *run = recorder->run;
    double recorded_pause = json_number_value(json_object_get(run->record, "pause_total_ns"));
    bool has_time = run->end.wall_ns != GC_UNKNOWN && run->lives->mutator_overhead_ns != GC_UNKNOWN;
    double mutator = ((double)run->end.wall_ns - recorded_pause) * own_share(run) -
                     (double)run->lives->mutator_overhead_ns;
    recorder->mutator_ns_per_byte =
        has_time && mutator > 0 ? mutator / ((double)run->lives->allocated_bytes - start_bytes)
                                : NAN;
    probe_misses(recorder->mutator_ns_per_byte, recorder->costs.misses);
    double pause = costs_fit(run, recorder->generations, start_bytes, &recorder->costs);
    recorder->measured[AGREE_PAUSE] = run->pauses->len ? pause : NAN;
    double waited = recorder->generations == 2 ? (double)recorder->settings.nursery_bytes / 2 : 0;
    recorder->allocated_per_background_byte =
        allocated_per_background_byte(run, recorder->generations, waited);
    for (unsigned i = 0; i < run->collections->len; i++)
        recorder->most_heaps = fmax(recorder->most_heaps, collection_heaps(run_collection(run, i)));
    recorder->new_memory_ns_per_byte = new_memory_ns_per_byte();
    if (run->collections->len < FEW_COLLECTIONS)
        warn(
            recorder,
            "The run made few collections, so lifetimes and costs are rough. Record a longer one.");
    if (json_object_get(run->record, "load_ended_early"))
        warn(recorder, "Its load ended before the window did.");
    for (unsigned i = 0; i < run->collections->len; i++) {
        if (run_collection(run, i)->reason == GC_REASON_EXPLICIT) {
            warn(recorder, "The program asks for collections itself, and its recording does not.");
            break;
        }
    }
}

static struct cell *model_cell(const struct recorder *recorder, GError **error) {
    g_autofree char *path = NULL, *text = recorder_text(recorder);
    int fd = g_file_open_tmp("gclab-XXXXXX.yaml", &path, error);
    if (fd < 0)
        return NULL;
    g_close(fd, NULL);
    struct cell *cell =
        g_file_set_contents(path, text, -1, error) ? cell_new(recorder->model, path, error) : NULL;
    g_unlink(path);
    return cell;
}

/* `changed` may be NULL, for the program's own settings. */
static struct run *replay(struct recorder *recorder, json_t *changed, GError **error) {
    g_autoptr(Cell) cell = model_cell(recorder, error);
    if (!cell)
        return NULL;
    g_free(recorder->digest);
    recorder->digest = g_strdup(record_text(cell->recording, "digest"));
    const char *name;
    json_t *text;
    json_object_foreach(changed, name, text) {
        if (!cell_set_option(cell, name, json_string_value(text), error))
            return NULL;
    }
    cell_set_counters(cell, COUNTERS_OFF);
    g_autoptr(Run) run = cell_prepare(cell, error) ? progress_perform(cell, 1, error) : NULL;
    if (run && run->status != RUN_OK) {
        (void)fail_run(error, "the replay on %s failed: %s", recorder->model, run->cause);
        return NULL;
    }
    return g_steal_pointer(&run);
}

static int card_collections(const struct run *run, unsigned first) {
    int count = 0;
    for (unsigned i = first; i < run->collections->len; i++)
        count += run_collection(run, i)->reason == GC_REASON_CARD_EFFICIENCY;
    return count;
}

/* Samples say nothing of stores into old objects. But .NET collects generation 1 for the cards that
 * they leave, so their rate is the least with which the replay does that about as often. */
static struct run *replay_with_stores(struct recorder *recorder, struct profile_shape shape,
                                      GError **error) {
    int recorded = card_collections(recorder->run, 0);
    recorder->warm_up_bytes =
        window_start(recorder->run) + (double)initial_heap_allocation(&shape.initial);
    for (shape.stores_per_mib = recorded ? LEAST_STORES_PER_MIB : 0;; shape.stores_per_mib *= 4) {
        g_free(recorder->classes);
        recorder->classes = profile_text(recorder->run->lives, &shape);
        g_autoptr(Run) run = replay(recorder, recorder->settings.changed, error);
        if (!run || shape.stores_per_mib >= MOST_STORES_PER_MIB ||
            card_collections(run, first_collection_after(run, recorder->warm_up_bytes)) >=
                recorded * 3 / 4)
            return g_steal_pointer(&run);
    }
}

/* The share of generation 2 that its collections left as gaps; NAN if they do not tell. */
static double gap_share(const struct run *run) {
    double gaps = 0, objects = 0;
    for (unsigned i = 0; i < run->collections->len; i++) {
        const struct gc_collection *each = run_collection(run, i);
        if (each->generation == 2 &&
            known_sum(each->free_bytes, each->size_bytes[2]) != GC_UNKNOWN) {
            gaps += (double)each->free_bytes;
            objects += (double)each->size_bytes[2];
        }
    }
    return gaps / (gaps + objects);
}

/* Nor do samples say whether neighbours die together, as the parts of a cache's entry do. That is
 * the usual case, unless it leaves the replay with too few gaps. */
static struct run *replay_fitted(struct recorder *recorder, struct profile_shape shape,
                                 GError **error) {
    g_autoptr(Run) together = replay_with_stores(recorder, shape, error);
    double recorded = gap_share(recorder->run);
    if (!together || !(recorded - gap_share(together) > NOTABLE_GAP_SHARE))
        return g_steal_pointer(&together);
    shape.dies_together = false;
    return replay_with_stores(recorder, shape, error);
}

static void check(struct recorder *recorder, const struct run *replayed) {
    unsigned first = first_collection_after(replayed, recorder->warm_up_bytes);
    const json_t *pause =
        json_object_get(json_object_get(replayed->record, "predicted"), "pause_total_ns");
    agreement_figures(recorder->run, 0, recorder->generations, recorder->measured);
    agreement_figures(replayed, first, recorder->generations, recorder->replayed);
    recorder->replayed[AGREE_PAUSE] = json_is_number(pause) ? json_number_value(pause) : NAN;
    recorder->peak_heap_bytes = (double)replayed->end.peak_committed_bytes;
    recorder->reproduces = true;
    for (unsigned i = 0; i < AGREEMENTS; i++)
        recorder->reproduces &=
            figures_agree(i, recorder->generations, recorder->measured[i], recorder->replayed[i]);
    double ratio = recorder->replayed[AGREE_PAUSE] / recorder->measured[AGREE_PAUSE];
    recorder->replay_error =
        fmax(LEAST_REPLAY_ERROR, isnormal(ratio) ? fmax(ratio, 1 / ratio) - 1 : 0);
}

static struct run *replay_and_check(struct recorder *recorder, struct profile_shape shape,
                                    GError **error) {
    struct run *run = replay_fitted(recorder, shape, error);
    if (run)
        check(recorder, run);
    return run;
}

/* Two things show only in a run's counts, and either adds collections. A running .NET process may
 * have got over the budget that building its first heap gave generation 0. And the survivors of a
 * libgc log may lie side by side, which leaves whole blocks free and the heap small. */
static bool make_more_collections(const struct recorder *recorder, struct profile_shape *shape) {
    if (shape->initial.has_ages)
        shape->initial.settling_bytes = (uint64_t)recorder->most_heaps * SETTLING_BYTES_PER_HEAP;
    else if (logged_pointer_free_share(recorder->run) > 0)
        shape->dies_together = true;
    else
        return false;
    return true;
}

static struct run *replay_best(struct recorder *recorder, GError **error) {
    bool is_libgc = recorder->generations == 1;
    struct profile_shape usual = {
        initial_heap_of(recorder->run, recorder->settings.large_from_bytes),
        .dies_together = !is_libgc, .is_libgc = is_libgc};
    struct profile_shape other = usual;
    g_autoptr(Run) first = replay_and_check(recorder, usual, error);
    double recorded = recorder->measured[AGREE_COLLECTIONS];
    double too_few = recorded - recorder->replayed[AGREE_COLLECTIONS];
    if (!first || recorder->reproduces || too_few <= 0 || !make_more_collections(recorder, &other))
        return g_steal_pointer(&first);
    g_autoptr(Run) second = replay_and_check(recorder, other, error);
    if (!second || fabs(recorder->replayed[AGREE_COLLECTIONS] - recorded) < too_few)
        return g_steal_pointer(&second);
    return replay_and_check(recorder, usual, error);
}

/* The model's median budget for each heap's generation 0. */
static double nursery_of(const struct run *run) {
    g_autoptr(GArray) budgets = g_array_new(false, false, sizeof(double));
    for (unsigned i = 0; i < run->collections->len; i++) {
        const struct gc_collection *each = run_collection(run, i);
        double bytes = (double)each->budget_bytes[0] / collection_heaps(each);
        if (each->budget_bytes[0] != GC_UNKNOWN)
            g_array_append_val(budgets, bytes);
    }
    double median = gsl_stats_median((double *)budgets->data, 1, budgets->len);
    return ceil(median / MIB) * MIB;
}

bool recorder_fit(struct recorder *recorder, GError **error) {
    const struct run *run = recorder->run;
    const char *runtime = record_text(run->record, "collector");
    recorder->model = recording_model(runtime);
    recorder->generations = json_integer_value(json_object_get(run->record, "generations"));
    recorder->peak_heap_bytes = recorder->replay_error = NAN;
    if (!run->collections->len)
        return fail_run(error,
                        "the program made no collection, so there is nothing to record or to tune");
    if (!find_lives(recorder, error))
        return false;
    fit_costs(recorder, window_start(run));
    g_autoptr(Run) recorded = replay_best(recorder, error);
    if (!recorded)
        return false;
    g_autoptr(Run) present = json_object_size(recorder->settings.changed)
                                 ? replay(recorder, NULL, error)
                                 : g_steal_pointer(&recorded);
    g_autoptr(Cell) cell = present ? model_cell(recorder, error) : NULL;
    if (!cell)
        return false;
    /* DATAS has no one size. */
    if (cell_option(cell, "nursery-size") == 0 &&
        !(cell_option(cell, "server") == 1 && cell_option(cell, "datas") == 1))
        recorder->nursery_bytes = nursery_of(present);
    recorder->present = predicted_json(cell->recording, present, recorder->generations);
    return true;
}

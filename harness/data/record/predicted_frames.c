/* Plays a recording's frames again on paper: each takes its own work, and the predicted pauses of
 * the collections that the model began in it. A concurrent one's pauses all fall in that frame. */
#include "data/record/predicted.h"

#include "data/record/frames.h"

#include <math.h>

enum { VALUE, LOW, HIGH, SIDES };
enum { MISSED, HITCHES, WORST, SCORE, FIGURES };

static const struct latency *frame_at(const struct run *run, unsigned index) {
    return &g_array_index(run->latencies, struct latency, index);
}

static bool follows_loading(const struct run *run, unsigned index) {
    return index == 0 || frame_at(run, index)->due_ns !=
                             frame_at(run, index - 1)->due_ns + frame_at(run, 0)->allowed_ns;
}

/* The first frame that ended after this time, or the number of frames. */
static unsigned frame_of(const struct run *run, uint64_t time_ns) {
    unsigned low = 0, high = run->latencies->len;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (frame_at(run, middle)->end_ns < time_ns)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Fills paused[frame * SIDES + side]. Returns the collections in play. */
static unsigned place_pauses(const json_t *recording, const struct run *run, unsigned generations,
                             double *paused) {
    g_autofree struct figure_range *pauses = predicted_pauses(recording, run, generations);
    unsigned count = 0;
    for (unsigned i = first_predicted_collection(recording, run); i < run->collections->len; i++) {
        const struct gc_collection *each = run_collection(run, i);
        size_t frame = frame_of(run, each->start_ns);
        if (frame == run->latencies->len ||
            (each->start_ns < frame_at(run, frame)->due_ns && follows_loading(run, frame)))
            continue;
        struct figure_range pause = pauses[i];
        paused[frame * SIDES + VALUE] += pause.value;
        paused[frame * SIDES + LOW] += pause.low;
        paused[frame * SIDES + HIGH] += pause.high;
        count++;
    }
    return count;
}

/* `paused` is one side's. */
static void play(const struct run *run, double work_ns, const double *paused, double *figures) {
    double budget = (double)frame_at(run, 0)->allowed_ns, late = 0, worst = 0;
    uint64_t missed = 0, hitches = 0;
    for (unsigned i = 0; i < run->latencies->len; i++) {
        double behind = follows_loading(run, i) ? 0 : late;
        double length = behind + work_ns + paused[(size_t)i * SIDES];
        worst = isnan(length) || length > worst ? length : worst;
        missed += length > budget;
        hitches += length > budget && behind == 0;
        late = fmax(0, length - budget);
    }
    double minutes = run->latencies->len * budget / NS_PER_MINUTE;
    figures[MISSED] = isnan(worst) ? NAN : (double)missed;
    figures[HITCHES] = isnan(worst) ? NAN : (double)hitches / minutes;
    figures[WORST] = worst;
    figures[SCORE] = isnan(worst) ? NAN : frame_score(missed, worst, budget);
}

void predict_frames(json_t *predicted, const struct cell *cell, const struct run *run) {
    static const char *const names[FIGURES] = {"missed_frames", "hitches_per_minute",
                                               "worst_frame_ns", "frame_score"};
    double figures[SIDES][FIGURES], work_ns = cell_param(cell, "frame-work");
    const char *why = "frames are predicted only for a timed run of one thread";
    bool is_played = run->latencies->len && cell->threads == 1, is_judged = false;
    if (is_played) {
        g_autofree double *paused = g_new0(double, (size_t)run->latencies->len *SIDES);
        unsigned count = place_pauses(cell->recording, run, cell->generations, paused);
        for (int side = 0; side < SIDES; side++)
            play(run, work_ns, paused + side, figures[side]);
        bool fits = work_ns <= (double)frame_at(run, 0)->allowed_ns;
        is_judged = fits && count > 0;
        why = !fits ? MISSED_WITHOUT_PAUSE : count ? NO_COST : NO_COLLECTION_IN_PLAY;
    }
    for (int i = 0; i < FIGURES; i++) {
        struct figure_range range = {NAN, NAN, NAN};
        if (is_played && (is_judged || i != SCORE))
            range = (struct figure_range){figures[VALUE][i], figures[LOW][i], figures[HIGH][i]};
        predicted_put(predicted, names[i], range, i == HITCHES || i == SCORE, why);
    }
}

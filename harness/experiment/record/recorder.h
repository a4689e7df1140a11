/* Makes a recording of a real run, and checks it by replaying it on the runtime's model. */
#pragma once

#include "experiment/record/agreement.h"
#include "experiment/record/costs.h"
#include "experiment/record/settings.h"

struct recorder {
    /* Given. */
    struct run *run; /* with its record */
    struct recorded_settings settings;

    /* From recorder_fit. */
    const char *model;
    unsigned generations;
    char *classes; /* the profile's text below the section */
    char *digest;
    struct pause_costs costs;
    double warm_up_bytes, mutator_ns_per_byte, new_memory_ns_per_byte;
    double allocated_per_background_byte, most_heaps;
    double peak_heap_bytes, replay_error; /* of the replay */
    double measured[AGREEMENTS], replayed[AGREEMENTS];
    bool reproduces;
    double nursery_bytes; /* what the program's own setting comes to, or 0 */
    json_t *present;      /* what is predicted at the program's own settings */
};
void recorder_clear(struct recorder *recorder);
typedef struct recorder Recorder;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recorder, recorder_clear)

bool recorder_fit(struct recorder *recorder, GError **error);
/* The whole profile, as far as it is known. Free it. */
char *recorder_text(const struct recorder *recorder);

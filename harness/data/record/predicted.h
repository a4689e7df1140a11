/* Turns the work that a model counted for a recording into the real runtime's times and memory. */
#pragma once

#include "data/cell/cell.h"
#include "data/profile/recording.h"

#define NO_COST "the recording has no cost for a kind of collection that this run made"

struct figure_range {
    double value, low, high;
};

/* What a pause is priced by: the kind of its collection, and the bytes that this found alive. The
 * bytes are NAN if the collection does not tell. */
unsigned collection_cost_kind(const struct gc_collection *collection);
double collection_work(const struct gc_collection *collection, unsigned generations);
/* The threads that shared them; 1 if it does not tell. */
double collection_heaps(const struct gc_collection *collection);
/* The part of those that a blocking one found in generation 0, and that generation's size. */
double collection_young_work(const struct gc_collection *collection);
double collection_nursery(const struct gc_collection *collection);

/* The index of a model's first collection after a warm-up of this many bytes. One that the profile
 * asks for at the warm-up's end is a part of that. */
unsigned first_collection_after(const struct run *run, double allocated_bytes);

/* A record's `predicted`, for a run that succeeded on the recording's model. */
json_t *predicted_json(const json_t *recording, const struct run *run, unsigned generations);
/* Adds the figures of frames to that, for a cell that has frames. */
void predict_frames(json_t *predicted, const struct cell *cell, const struct run *run);

/* Replaces the model's times, in a stored run's record and events, by the predicted ones. False,
 * with nothing changed, if it has no predicted pauses. */
bool predicted_retime(json_t *record, struct run *run);

/* What those three share. There is a pause for each collection, which is NAN if the recording has
 * no cost for its kind. Free them. */
struct figure_range *predicted_pauses(const json_t *recording, const struct run *run,
                                      unsigned generations);
/* For a model's collections in order, with a `*kept` that starts at 0. */
uint64_t allocated_before_collection(const struct gc_collection *collection, uint64_t *kept);
unsigned first_predicted_collection(const json_t *recording, const struct run *run);
void predicted_put(json_t *predicted, const char *name, struct figure_range figure,
                   bool has_fraction, const char *why_null);

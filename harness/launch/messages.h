/* Reads what a runner wrote to its channel. */
#pragma once

#include "counters/message.h"
#include "record/run.h"

/* Fills in the run's events, totals and status, and appends each struct counter_message to
 * `counters`. False if the messages break off before MESSAGE_END, or are malformed. */
bool messages_read(GBytes *channel, struct run *run, GArray *counters);

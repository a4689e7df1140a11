/* The last message of a run, however it ends. */
#pragma once

#include <stdint.h>

/* Call it just before the heap is made. */
void ending_note_baseline(void);
void ending_ok(uint64_t checksum);

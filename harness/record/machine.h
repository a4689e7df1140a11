/* The machine that runs are measured on. */
#pragma once

#include "values/error.h"

/* {id, host, cpu, kernel, memory_bytes, settings: {governor, ...}, topology, gclab}. The id covers
 * all but the topology and gclab's version. Lives until the program ends. */
const json_t *machine_description(void);
const char *machine_id(void);

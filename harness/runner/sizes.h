/* The histogram of object sizes that --sizes asks for. */
#pragma once

#include "gc.h"

void sizes_count(gc_ref object);
/* In ascending order, once the mutators have ended. */
void sizes_send(void);

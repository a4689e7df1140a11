/* Binds threads to the processors that gclab chose. Without --cpus nothing is bound. */
#pragma once

/* Confines the process, and returns how many processors it may use. */
unsigned bind_process(void);
/* To the processor at this place in --cpus, wrapping around. */
void bind_thread(unsigned place);

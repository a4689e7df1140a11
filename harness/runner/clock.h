/* The run's clocks. They stand at 0 until the workload begins, and stop when it ends. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

void clock_start(void);
void clock_stop(void);
bool clock_is_running(void);
uint64_t clock_now(void);
/* Of every thread, less the waiting below. Ask after clock_stop. */
uint64_t clock_cpu_ns(void);
void clock_wait_until(uint64_t due_ns);

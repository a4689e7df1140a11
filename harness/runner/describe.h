#pragma once

/* Prints the JSON that protocol.h describes. */
void describe(void);

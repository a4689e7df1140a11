#include "vector.h"

#include "observer.h"

#include <stdlib.h>

void *vector_grow(void *items, size_t *capacity, size_t needed, size_t item_bytes) {
    *capacity = max_size(needed, 2 * *capacity + 64);
    void *grown = realloc(items, *capacity * item_bytes);
    if (!grown)
        observer_out_of_memory("no memory for the collector's own lists");
    return grown;
}

static int by_address(const void *left, const void *right) {
    const struct span *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

void spans_sort(span_list *spans) {
    size_t ordered = 1;
    while (ordered < spans->count && spans->items[ordered - 1].start < spans->items[ordered].start)
        ordered++;
    if (ordered >= spans->count)
        return;
    qsort(spans->items, spans->count, sizeof *spans->items, by_address);
    size_t kept = 1;
    for (size_t i = 1; i < spans->count; i++)
        if (spans->items[i].start != spans->items[kept - 1].start)
            spans->items[kept++] = spans->items[i];
    spans->count = kept;
}

/* The slow path of allocation: in the nursery, in the holes of blocks, or among the large objects.
 */
#include "nursery.h"

#include "inspect.h"

#define NURSERY_BUFFER_BYTES (64 * KIB) /* so that a refill costs each object next to nothing */

/* A larger object is more likely to be sparse, and would take its memory for nothing. */
#define MOST_POPULATED_BYTES (256 * MIB)

struct request {
    struct gc_mutator *mutator;
    struct stream *stream;
    size_t ref_count, bytes;
};

static struct gc_mutator *buffer_of(struct gc_mutator *mutator, const struct stream *stream) {
    return buffer_for(&mutator->thread, stream == &immix_mutator(mutator)->streams[LEAVES]);
}

/* While they are still in the cache. It gathers a chunk's bits in a register, since each update of
 * the live map would wait for the last. Only the outermost chunks can hold bits of other leaves. */
static void note_leaf_ends(struct span leaves) {
    struct chunk *first = chunk_of(leaves.start), *final = chunk_of(leaves.end - 8), *chunk = first;
    uint64_t below = first->slots, above = final->slots, ends = 0;
    for (char *at = leaves.start; at < leaves.end;) {
        size_t bytes = ((gc_ref)at)->bytes;
        do { /* over equal sizes, where no step has to wait for the header before it */
            at += bytes;
            ends &= -(uint64_t)(chunk == chunk_of(at - 8));
            chunk = chunk_of(at - 8);
            chunk->slots = ends |= single_bits[word_in_chunk(at - 8)];
        } while (at < leaves.end && ((gc_ref)at)->bytes == bytes);
    }
    first->slots |= below;
    final->slots |= above;
}

/* Counts a run of objects that were born in lines. */
GC_INLINE void note_births(struct gc_mutator *mutator, const struct hold *hold,
                           struct span objects) {
    if (hold->block->kind == LEAVES && lines.leaves_unread)
        note_leaf_ends(objects);
    if (!has_nursery())
        return;
    size_t to_sample = -mutator->old_bytes % SAMPLE_STEP_BYTES;
    if (to_sample < span_bytes(objects))
        sample_pretenured(objects, objects.start + to_sample);
    mutator->old_bytes += span_bytes(objects);
    if (!settings.verify && (!heap.remembers || hold->block->kind == LEAVES))
        return;
    for (char *at = objects.start; at < objects.end; at += ((gc_ref)at)->bytes) {
        livemap_note_slots((gc_ref)at);
        if (settings.verify)
            verify_note_birth((gc_ref)at);
    }
}

/* Retires the stream's buffer for this one, which may be empty. */
GC_INLINE void install_buffer(struct gc_mutator *mutator, struct stream *stream, struct span next) {
    struct gc_mutator *buffer = buffer_of(mutator, stream);
    struct span objects = {buffer->start, buffer->cursor};
    if (objects.start && objects.start != objects.end && in_lines(objects.start))
        note_births(mutator, &stream->hold, objects);
    mutator->allocated_bytes += span_bytes(objects);
    buffer->start = buffer->cursor = buffer->limit = next.start;
    buffer->end = next.end;
}

static void retire_stream(struct gc_mutator *mutator, struct stream *stream) {
    const struct gc_mutator *buffer = buffer_of(mutator, stream);
    struct span unused = {buffer->cursor, buffer->end};
    if (in_lines(buffer->start))
        hold_return(&stream->hold, unused);
    else if (buffer->start)
        area_give_back(&heap.nursery, unused);
    install_buffer(mutator, stream, (struct span){0});
    hold_release(&stream->hold);
    run_retire(&stream->overflow);
}

void immix_retire(struct gc_mutator *mutator) {
    for (unsigned kind = 0; kind < BLOCK_KINDS; kind++)
        retire_stream(mutator, &immix_mutator(mutator)->streams[kind]);
}

GC_INLINE void *allocate_in_buffer(const struct request *request, struct span next) {
    install_buffer(request->mutator, request->stream, next);
    return bump_extend(buffer_of(request->mutator, request->stream), request->bytes);
}

static void *allocate_in_overflow(const struct request *request) {
    struct gc_mutator *mutator = request->mutator;
    struct stream *stream = request->stream;
    struct run *overflow = &stream->overflow;
    size_t bytes = request->bytes;
    gc_ref object =
        gc_object_init(memset(overflow->hole.start, 0, bytes), request->ref_count, bytes);
    overflow->hole.start += bytes;
    mutator->allocated_bytes += bytes;
    immix_mutator(mutator)->overflow_bytes += bytes;
    note_births(mutator, &overflow->hold, object_span(object));
    /* Where no small objects come to use up the buffer, the fast path gets this hole instead. */
    const struct gc_mutator *buffer = buffer_of(mutator, stream);
    if (buffer->cursor == stream->cursor_at_overflow &&
        buffer->end - buffer->cursor < MAX_SMALL_BYTES) {
        install_buffer(mutator, stream, overflow->hole);
        struct hold hold = stream->hold;
        stream->hold = overflow->hold;
        *overflow = (struct run){.hold = hold};
    }
    stream->cursor_at_overflow = buffer->cursor;
    return object;
}

/* From the blocks that the thread holds, so without the lock. */
GC_INLINE void *allocate_in_holes(const struct request *request) {
    struct stream *stream = request->stream;
    if (request->bytes <= MAX_SMALL_BYTES) {
        struct span hole = hold_next_hole(&stream->hold, request->bytes);
        return hole.start ? allocate_in_buffer(request, hole) : NULL;
    }
    if (request->bytes > span_bytes(stream->overflow.hole) &&
        !run_next_hole(&stream->overflow, request->bytes))
        return NULL;
    return allocate_in_overflow(request);
}

/* The sources below have the heap lock. Those that are `forced` heed only the heap limit. */

static void *take_block(const struct request *request, bool forced) {
    struct stream *stream = request->stream;
    bool overflows = request->bytes > MAX_SMALL_BYTES;
    if (overflows)
        run_retire(&stream->overflow);
    else
        install_buffer(request->mutator, stream, (struct span){0});
    struct span hole = hold_next_block(overflows ? &stream->overflow.hold : &stream->hold,
                                       kind_for(request->ref_count), request->bytes,
                                       forced || may_take(BLOCK_BYTES));
    if (!hole.start)
        return NULL;
    if (!overflows)
        return allocate_in_buffer(request, hole);
    stream->overflow.hole = hole;
    return allocate_in_overflow(request);
}

static void *take_large(const struct request *request, bool forced) {
    if (!forced && !may_take(request->bytes))
        return NULL;
    void *memory = large_take(request->ref_count, request->bytes, cycle.stage == CYCLE_MARKING,
                              &immix_mutator(request->mutator)->unzeroed);
    if (memory)
        count_birth(request->mutator, request->bytes, BORN_LARGE);
    return memory;
}

static void *take_nursery(const struct request *request) {
    retire_stream(request->mutator, request->stream);
    size_t share = sizing.nursery_bytes / 16 / settings.threads & ~(size_t)7;
    struct span buffer =
        area_take(&heap.nursery, request->bytes, min_size(NURSERY_BUFFER_BYTES, share));
    return buffer.start ? allocate_in_buffer(request, buffer) : NULL;
}

static bool uses_nursery(void) {
    return has_nursery() && !heap.pretenures;
}

static bool is_large(size_t bytes) {
    bool nursery_serves = uses_nursery() && bytes <= sizing.nursery_bytes / 2;
    return bytes >= large_from_bytes || (bytes > BLOCK_BYTES && !nursery_serves);
}

static size_t handed_since_collection(void) {
    return lines.handed_bytes - min_size(lines.handed_bytes, sizing.handed_at_collection);
}

static bool sticky_nursery_is_full(void) {
    return is_sticky() && handed_since_collection() >= sizing.nursery_bytes;
}

static void *take(const struct request *request, bool forced) {
    if (heap.pretenures && handed_since_collection() >= sizing.burst_bytes) {
        heap.pretenures = false;
        if (settings.threads == 1 && !options.concurrent)
            set_barrier();
    }
    if (uses_nursery() && !is_large(request->bytes)) {
        void *memory = take_nursery(request);
        if (memory || !forced)
            return memory;
        heap.pretenures = true; /* pins or the heap limit leave the nursery no room */
        sizing.burst_bytes = handed_since_collection() + sizing.nursery_bytes;
    }
    if (is_large(request->bytes))
        return take_large(request, forced);
    return forced || !sticky_nursery_is_full() ? take_block(request, forced) : NULL;
}

static void *take_or_collect(const struct request *request) {
    struct gc_mutator *mutator = request->mutator;
    if (snapshot_wants_pause())
        collect_now(mutator, oldest_generation(), GC_REASON_OLD_GROWTH);
    void *memory = take(request, false);
    if (memory)
        return memory;
    if (is_large(request->bytes))
        collect_now(mutator, oldest_generation(), GC_REASON_LARGE_ALLOCATION);
    else if (uses_nursery() || sticky_nursery_is_full())
        collect_now(mutator, 0, GC_REASON_ALLOCATION);
    else
        collect_now(mutator, oldest_generation(), GC_REASON_ALLOCATION);
    memory = take(request, true);
    if (!memory && cycle.stage != CYCLE_IDLE) {
        world_pause(mutator, snapshot_finish, oldest_generation(), GC_REASON_HEAP_LIMIT);
        memory = take(request, true);
    }
    if (memory)
        return memory;
    collect_now(mutator, oldest_generation(), GC_REASON_HEAP_LIMIT);
    return take(request, true);
}

/* The rest of the object is fresh. Asking for its pages at once costs far less than a fault for
 * each, and one that is read before it is written would take two. */
static void prepare_large(struct span unzeroed, size_t bytes) {
    memset(unzeroed.start, 0, span_bytes(unzeroed));
    struct span fresh = {align_up(unzeroed.end, BLOCK_BYTES), unzeroed.start + bytes};
    if (fresh.start < fresh.end && span_bytes(fresh) <= MOST_POPULATED_BYTES)
        memory_populate(fresh);
}

void *immix_allocate(struct gc_mutator *mutator, size_t ref_count, size_t bytes) {
    struct immix_mutator *self = immix_mutator(mutator);
    const struct request request = {mutator, &self->streams[kind_for(ref_count)], ref_count, bytes};
    void *memory = NULL;
    if (bytes < large_from_bytes) {
        struct gc_mutator *buffer = buffer_of(mutator, request.stream);
        memory = bytes <= (size_t)(buffer->end - buffer->cursor) ? bump_extend(buffer, bytes)
                                                                 : allocate_in_holes(&request);
    }
    if (memory)
        return memory;
    heap_lock(mutator);
    memory = take_or_collect(&request);
    heap_unlock();
    if (self->unzeroed.start) /* outside the lock; no pause can begin before the caller polls */
        prepare_large(self->unzeroed, bytes);
    self->unzeroed = (struct span){0};
    return memory;
}

/* Allocates what a profile describes. */
#include "../frames.h"
#include "cohorts.h"
#include "model.h"
#include "wheel.h"

enum { FINALIZE_EVERY_BYTES = 16 * SLICE_BYTES };
#define MOST_FRAMES 1e7 /* each is kept in the results; these are two days of play */

static struct model model;
static double scale;
static struct { uint64_t fps, frame_work, frame_bytes, rate, request_bytes, deadline; } pacing;

static const struct gc_option params[] = {
    {"scale", OPTION_NUMBER, &scale, .initial = 1, .min = 1e-6, .max = 1000,
     .help = "Multiplies the bytes that each phase allocates"},
    {"fps", OPTION_COUNT, &pacing.fps, .min = 1, .max = 1e6, .zero_name = "none",
     .help = "Frames a second"},
    {"frame-work", OPTION_DURATION, &pacing.frame_work, .max = 10e9,
     .help = "Processor time that a frame needs beside allocating and collecting"},
    {"garbage-per-frame", OPTION_BYTES, &pacing.frame_bytes, .min = 1, .max = GIB,
     .zero_name = "none", .help = "Bytes that a frame allocates"},
    {"rate", OPTION_COUNT, &pacing.rate, .min = 1, .max = 1e9, .zero_name = "none",
     .help = "Requests that arrive at each thread in a second"},
    {"garbage-per-request", OPTION_BYTES, &pacing.request_bytes, .min = 1, .max = GIB,
     .zero_name = "none", .help = "Bytes that a request allocates"},
    {"deadline", OPTION_DURATION, &pacing.deadline, .min = 1, .max = 3600e9, .zero_name = "none",
     .help = "A request that takes longer counts as missed"},
    PACE_PARAM,
    {0},
};

struct pin {
    struct pin *next;
    struct gc_handle *handle;
    uint64_t until;
};

struct class_state {
    const struct class_model *model;
    struct cohorts cohorts;
    int64_t credit;                    /* bytes that it may allocate, times PROFILE_ONE */
    uint64_t tick_end;                 /* on the clock */
    uint64_t reads_due, mutations_due; /* times MIB */
    struct quota pins, finalizers;
    struct pin *oldest_pin, *newest_pin;
};

struct generator {
    struct gc_thread *gc;
    uint64_t clock, random, sum;
    uint64_t objects, pins, reads, mutations, finalized;
    bool finalizes;
    struct gc_root wheel; /* NULL if no lifetime is a histogram */
    size_t class_count;
    struct class_state classes[PROFILE_MAX_CLASSES];
};

static const char *check_pacing(void) {
    if (pacing.fps && pacing.rate)
        return "a profile has frames or requests, so give fps or rate but not both";
    if (!pacing.fps != !pacing.frame_bytes || (pacing.frame_work && !pacing.fps))
        return "frames need both fps and garbage-per-frame";
    if (!pacing.rate != !pacing.request_bytes || (pacing.deadline && !pacing.rate))
        return "requests need both rate and garbage-per-request";
    if (!pacing.fps && !pacing.rate)
        return workload_pace == PACE_FAST ? "pace=fast needs frames or requests" : NULL;
    double played_bytes = 0;
    for (size_t i = 0; i < model.count.phases; i++)
        played_bytes += model_is_loading(&model, i) ? 0 : (double)model.phases[i].bytes * scale;
    if (played_bytes / (double)(pacing.frame_bytes + pacing.request_bytes) > MOST_FRAMES)
        return "that makes over 10 million frames or requests; lower scale, or let each allocate "
               "more";
    return NULL;
}

static const char *prepare(const char *data) {
    if (!model_read(&model, data))
        return "a profile is run by the name of its file, as in -w my-service.yaml";
    for (size_t i = 0; i < model.count.classes; i++) {
        if (model.classes[i].compiled.pinned && gc_collector.lacks & GC_PINNING)
            return "the profile pins objects, and this collector lacks pinning";
        if (model.classes[i].compiled.finalized && gc_collector.lacks & GC_FINALIZERS)
            return "the profile finalizes objects, and this collector lacks finalizers";
    }
    return check_pacing();
}

static void pin_object(struct generator *generator, struct class_state *class, gc_ref object) {
    struct pin *pin = plain_array(1, sizeof *pin);
    pin->handle = gc_handle_new(generator->gc, object, GC_PINNED);
    pin->until = generator->clock + class->model->compiled.pinned_for;
    *(class->oldest_pin ? &class->newest_pin->next : &class->oldest_pin) = pin;
    class->newest_pin = pin;
    generator->pins++;
}

static void release_pins(struct gc_thread *gc, struct class_state *class, uint64_t clock) {
    for (struct pin *pin; (pin = class->oldest_pin) && pin->until <= clock; gc_poll(gc)) {
        class->oldest_pin = pin->next;
        gc_handle_free(gc, pin->handle);
        free(pin);
    }
}

/* Gives an object the pin and the finalizer that are due. Returns where it is now, or NULL if
 * neither is. */
static gc_ref single_out(struct generator *generator, struct class_state *class, gc_ref object) {
    const bool pinned = quota_due(&class->pins), finalized = quota_due(&class->finalizers);
    if (!pinned && !finalized)
        return NULL;
    struct gc_root root;
    gc_push_root(generator->gc, &root, object);
    if (pinned)
        pin_object(generator, class, root.ref);
    if (finalized)
        gc_register_finalizer(generator->gc, root.ref);
    gc_pop_root(generator->gc, &root);
    return root.ref;
}

/* Returns the bytes of the holder that it took, if any. */
GC_INLINE size_t put_on_wheel(struct generator *generator, uint64_t place, gc_ref object,
                              size_t references) {
    struct gc_thread *gc = generator->gc;
    gc_ref link = references ? object : new_holder(gc, object);
    wheel_join(gc, generator->wheel.ref, wheel_slot(generator->clock, place), link,
               references ? references : 1);
    return references ? 0 : HOLDER_BYTES;
}

/* The flags are constants, so that the common kinds of class get a loop without the rest. */
GC_INLINE void spend_credit(struct generator *generator, struct class_state *class, bool lives,
                            bool singles_out, bool on_wheel) {
    struct gc_thread *gc = generator->gc;
    const struct class_model *class_model = class->model;
    const size_t references = class_model->compiled.references;
    const bool in_pinned_heap =
        singles_out && class_model->compiled.in_pinned_heap && gc_collector.alloc_pinned;
    uint64_t random = generator->random, objects = 0, sum = 0;
    int64_t credit = class->credit;
    const uint64_t shared_bits = lives && class_model->compiled.together ? QUANTILES - 1 : 0;
    const uint64_t shared_draw = shared_bits ? random_next(&random) & shared_bits : 0;
    for (; credit > 0; objects++) {
        const uint64_t draw = random_next(&random), bytes = model_size(class_model, draw);
        gc_ref object =
            in_pinned_heap ? gc_collector.alloc_pinned(gc, bytes) : gc_alloc(gc, references, bytes);
        set_stamp(object, references, bytes, draw);
        credit -= bytes * PROFILE_ONE;
        gc_ref singled_out = singles_out ? single_out(generator, class, object) : NULL;
        object = singled_out ? singled_out : object;
        const uint64_t to_live =
            lives ? model_ticks_to_live(class_model, (draw & ~shared_bits) | shared_draw)
                  : DIES_AT_ONCE;
        if (!lives || (on_wheel && to_live == DIES_AT_ONCE)) {
            for (size_t i = 0; i < references; i++)
                gc_store(gc, object, i, object);
            sum += get_stamp(object, references);
            continue;
        }
        if (on_wheel) {
            credit -= put_on_wheel(generator, to_live, object, singled_out ? 0 : references) *
                      PROFILE_ONE;
            continue;
        }
        const uint64_t tick = class->cohorts.now + to_live;
        if (GC_LIKELY(references && !singled_out)) {
            cohort_join(gc, &class->cohorts, tick, object, references);
        } else {
            cohort_hold(gc, &class->cohorts, tick, object);
            credit -= HOLDER_BYTES * PROFILE_ONE;
        }
    }
    class->credit = credit;
    generator->random = random;
    generator->objects += objects;
    generator->sum += sum;
}

static void allocate(struct generator *generator, struct class_state *class) {
    const bool lives = class->model->compiled.lifetime_kind != LIFE_IMMEDIATE;
    const bool on_wheel = class->model->compiled.lifetime_kind == LIFE_HISTOGRAM;
    if (class->pins.share || class->finalizers.share || class->model->compiled.in_pinned_heap)
        spend_credit(generator, class, lives, true, on_wheel);
    else if (on_wheel)
        spend_credit(generator, class, true, false, true);
    else if (lives)
        spend_credit(generator, class, true, false, false);
    else
        spend_credit(generator, class, false, false, false);
}

static void age_and_visit(struct generator *generator, struct class_state *class) {
    struct gc_thread *gc = generator->gc;
    struct cohorts *cohorts = &class->cohorts;
    for (; class->tick_end <= generator->clock; class->tick_end += class->model->tick_bytes)
        generator->sum += cohorts_advance(gc, cohorts);
    class->reads_due += class->model->compiled.reads_per_mib * SLICE_BYTES;
    for (; class->reads_due >= MIB && cohorts_next(gc, cohorts); class->reads_due -= MIB) {
        generator->sum += member_stamp(gc, cohorts, cohorts->cursor.ref);
        generator->reads++;
    }
    class->mutations_due += class->model->compiled.mutations_per_mib * SLICE_BYTES;
    for (; class->mutations_due >= MIB && cohorts_next(gc, cohorts); class->mutations_due -= MIB) {
        cohorts_mutate(gc, cohorts);
        generator->mutations++;
    }
    /* Visits that found nothing alive are not made up for. */
    class->reads_due %= MIB;
    class->mutations_due %= MIB;
}

static void run_slice(struct generator *generator, const struct phase *phase) {
    struct gc_thread *gc = generator->gc;
    for (size_t i = 0; i < generator->class_count; i++) {
        struct class_state *class = &generator->classes[i];
        if (class->cohorts.table.ref)
            age_and_visit(generator, class);
        release_pins(gc, class, generator->clock);
        class->credit += phase->shares[i] * SLICE_BYTES;
        if (class->credit > (int64_t)(class->model->compiled.together * PROFILE_ONE))
            allocate(generator, class);
    }
    generator->clock += SLICE_BYTES;
    if (generator->wheel.ref)
        generator->sum += wheel_advance(gc, generator->wheel.ref, generator->clock);
    if (generator->finalizes && generator->clock % FINALIZE_EVERY_BYTES == 0)
        for (; gc_next_finalizable(gc); gc_poll(gc))
            generator->finalized++;
    gc_poll(gc);
}

static void start_class(struct generator *generator, size_t index) {
    struct gc_thread *gc = generator->gc;
    const struct profile_class *compiled = &model.classes[index].compiled;
    struct class_state *class = &generator->classes[index];
    *class = (struct class_state){
        .model = &model.classes[index],
        .cohorts = {.references = compiled->references,
                    .forever = compiled->lifetime_kind == LIFE_FOREVER},
        .tick_end = model.classes[index].tick_bytes,
        .pins = quota_of((double)compiled->pinned / PROFILE_ONE),
        .finalizers = quota_of((double)compiled->finalized / PROFILE_ONE),
    };
    generator->finalizes |= compiled->finalized != 0;
    const size_t lists = compiled->references && (compiled->pinned || compiled->finalized) ? 2 : 1;
    const bool on_wheel = compiled->lifetime_kind == LIFE_HISTOGRAM;
    if (on_wheel && !generator->wheel.ref)
        generator->wheel.ref = new_table(gc, WHEEL_TABLE_SLOTS);
    const bool has_cohorts = !on_wheel && compiled->lifetime_kind != LIFE_IMMEDIATE;
    gc_push_root(gc, &class->cohorts.table, has_cohorts ? new_table(gc, lists * COHORTS) : NULL);
    gc_push_root(gc, &class->cohorts.cursor, NULL);
}

static void end_class(struct generator *generator, struct class_state *class) {
    release_pins(generator->gc, class, UINT64_MAX);
    for (size_t i = 0; class->cohorts.table.ref && i < COHORTS; i++)
        generator->sum += cohorts_advance(generator->gc, &class->cohorts);
    gc_pop_root(generator->gc, &class->cohorts.cursor);
    gc_pop_root(generator->gc, &class->cohorts.table);
}

static void allocate_until(struct generator *generator, const struct phase *phase, uint64_t end) {
    while (generator->clock < end)
        run_slice(generator, phase);
}

/* Where a series of frames or requests stands. One that a phase ends in goes on in the next. */
struct schedule {
    uint64_t start_ns, done;
    uint64_t start_bytes;
};

static void play(const struct workload_thread *self, struct generator *generator,
                 const struct phase *phase, uint64_t end, struct schedule *schedule) {
    const uint64_t each_bytes = pacing.fps ? pacing.frame_bytes : pacing.request_bytes;
    for (uint64_t until; (until = schedule->start_bytes + (schedule->done + 1) * each_bytes) <= end;
         schedule->done++) {
        const uint64_t period_ns = pacing.fps ? NS_PER_SECOND / pacing.fps : 0;
        const uint64_t due_ns =
            schedule->start_ns + (pacing.fps ? schedule->done * period_ns
                                             : schedule->done * NS_PER_SECOND / pacing.rate);
        workload_wait_until(self, due_ns);
        allocate_until(generator, phase, until);
        if (pacing.fps)
            end_frame(self, due_ns, period_ns, pacing.frame_work);
        else
            workload_latency(self, due_ns, pacing.deadline);
    }
    allocate_until(generator, phase, end);
}

/* The objects are the same with frames or requests as without. */
static void run_phases(const struct workload_thread *self, struct generator *generator) {
    struct schedule schedule = {.start_ns = workload_now()};
    uint64_t end = 0;
    for (size_t i = 0; i < model.count.phases; i++) {
        const bool paced = pacing.fps || pacing.rate;
        end += (uint64_t)(model.phases[i].bytes * scale);
        if (paced && !model_is_loading(&model, i))
            play(self, generator, &model.phases[i], end, &schedule);
        else
            allocate_until(generator, &model.phases[i], end);
        if (model.collecting_phases >> i & 1)
            gc_collect(self->gc, GC_FULL);
        if (paced && model_is_loading(&model, i))
            schedule = (struct schedule){.start_ns = end_loading(self), .start_bytes = end};
    }
}

static uint64_t run(const struct workload_thread *self) {
    struct generator generator = {.gc = self->gc, .random = self->seed};
    gc_push_root(self->gc, &generator.wheel, NULL);
    while (generator.class_count < model.count.classes)
        start_class(&generator, generator.class_count++);
    run_phases(self, &generator);
    for (size_t i = generator.class_count; i--;)
        end_class(&generator, &generator.classes[i]);
    for (size_t slot = 0; generator.wheel.ref && slot < WHEEL_TABLE_SLOTS; slot++)
        generator.sum += wheel_clear(self->gc, generator.wheel.ref, slot);
    gc_pop_root(self->gc, &generator.wheel);
    workload_metric("objects", generator.objects);
    workload_metric("reads", generator.reads);
    workload_metric("mutations", generator.mutations);
    workload_metric("pins", generator.pins);
    workload_metric("finalizers_run", generator.finalized);
    return generator.sum;
}

WORKLOAD(.name = "profile", .params = params, .separable = true, .hidden = true, .prepare = prepare,
         .run = run, .help = "The classes of objects that a YAML profile describes");

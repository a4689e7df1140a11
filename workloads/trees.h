/* Complete binary trees, whose nodes have two references and any size. */
#pragma once

#include "objects.h"

enum { LEFT, RIGHT };

/* Subtrees up to this depth are counted in a few microseconds, so without a poll. */
#define UNPOLLED_DEPTH 10

static inline uint64_t count_small_tree(struct gc_thread *gc, gc_ref tree) {
    gc_ref left = gc_load(gc, tree, LEFT);
    if (!left)
        return 1;
    return 1 + count_small_tree(gc, left) + count_small_tree(gc, gc_load(gc, tree, RIGHT));
}

static inline uint64_t count_tree(struct gc_thread *gc, gc_ref tree, unsigned depth) {
    if (depth <= UNPOLLED_DEPTH)
        return count_small_tree(gc, tree);
    struct gc_root root;
    gc_push_root(gc, &root, tree);
    gc_poll(gc);
    uint64_t nodes = 1 + count_tree(gc, gc_load(gc, root.ref, LEFT), depth - 1);
    gc_ref right = gc_load(gc, root.ref, RIGHT);
    gc_pop_root(gc, &root);
    return nodes + count_tree(gc, right, depth - 1);
}

/* Children first. The file that includes this one defines NODE_BYTES, so that the size folds. */
static inline gc_ref build_bottom_up(struct gc_thread *gc, unsigned depth);

GC_INLINE gc_ref build_tree(struct gc_thread *gc, unsigned depth) {
    return depth ? build_bottom_up(gc, depth) : gc_alloc(gc, 2, NODE_BYTES);
}

static inline gc_ref build_bottom_up(struct gc_thread *gc, unsigned depth) {
    struct gc_root left, right;
    gc_push_root(gc, &left, build_tree(gc, depth - 1));
    gc_push_root(gc, &right, build_tree(gc, depth - 1));
    gc_ref tree = gc_alloc(gc, 2, NODE_BYTES);
    gc_store(gc, tree, LEFT, left.ref);
    gc_store(gc, tree, RIGHT, right.ref);
    gc_pop_root(gc, &right);
    gc_pop_root(gc, &left);
    return tree;
}

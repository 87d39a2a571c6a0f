// A binary tree of bounding boxes, for the shapes of a world and the triangles of a mesh.
#pragma once

#include "base/array.h"
#include "dynamics/algebra.h"

typedef struct {
    Bounds bounds;
    uint32_t parent;      ///< Or the next free node.
    uint32_t children[2]; ///< A leaf has DYNAMICS_NONE and then its item.
} TreeNode;

/// A zeroed Tree is empty.
typedef struct {
    ARRAY(TreeNode) nodes;
    uint32_t root, first_free;
    uint32_t leaf_count, free_count;
} Tree;

typedef struct {
    Bounds bounds;
    uint32_t item;
} TreeLeaf;

/// A box that moves along a line. A visitor shortens `distance` as it finds nearer things.
typedef struct {
    Vec3 origin, half, direction;
    float distance;
} TreeSweep;

typedef void (*TreeVisitor)(void* context, uint32_t item);

/// Makes sure that insertions succeed while the tree has no more leaves than this.
bool tree_reserve(Tree* tree, size_t leaves);

/// Returns the new leaf.
uint32_t tree_insert(Tree* tree, Bounds bounds, uint32_t item);

void tree_remove(Tree* tree, uint32_t leaf);

/// Fills an empty tree with at least one leaf, reordering `leaves`. False if memory ran out.
bool tree_build(Tree* tree, TreeLeaf* leaves, uint32_t count);

void tree_query(const Tree* tree, Bounds bounds, TreeVisitor visit, void* context);
void tree_sweep(const Tree* tree, const TreeSweep* sweep, TreeVisitor visit, void* context);

// The bounding box tree. A leaf goes where it adds least surface area (Goldsmith and Salmon, 1987),
// and rotations on the way back up keep the tree good (Kopta et al., "Fast, effective BVH updates
// for animated scenes", 2012).
#include "dynamics/tree.h"

enum { STACK_SIZE = 64 }; // A walk that goes deeper carries on with another stack.

static bool is_leaf(const TreeNode* node)
{
    return node->children[0] == DYNAMICS_NONE;
}

bool tree_reserve(Tree* tree, size_t leaves)
{
    return 2 * leaves <= tree->nodes.count ||
           array_reserve(&tree->nodes, 2 * leaves - tree->nodes.count);
}

static uint32_t add_node(Tree* tree, TreeNode node)
{
    uint32_t index = tree->free_count ? tree->first_free : (uint32_t)tree->nodes.count++;
    if (tree->free_count) {
        tree->free_count--;
        tree->first_free = tree->nodes.items[index].parent;
    }
    tree->nodes.items[index] = node;
    return index;
}

static void free_node(Tree* tree, uint32_t index)
{
    tree->nodes.items[index].parent = tree->first_free;
    tree->first_free = index;
    tree->free_count++;
}

static void replace_child(Tree* tree, uint32_t parent, uint32_t old, uint32_t child)
{
    TreeNode* nodes = tree->nodes.items;
    nodes[child].parent = parent;
    if (parent == DYNAMICS_NONE)
        tree->root = child;
    else
        nodes[parent].children[nodes[parent].children[1] == old] = child;
}

/// Swaps a child with one of its sibling's children, if that makes the sibling smaller.
static void rotate(Tree* tree, uint32_t index)
{
    TreeNode* nodes = tree->nodes.items;
    float best_gain = 0;
    int best = -1;
    for (int side = 0; side < 2; side++) {
        const TreeNode* sibling = &nodes[nodes[index].children[!side]];
        for (int kept = 0; kept < 2 && !is_leaf(sibling); kept++) {
            Bounds after = aabb_join(nodes[nodes[index].children[side]].bounds,
                                     nodes[sibling->children[kept]].bounds);
            float gain = aabb_area(sibling->bounds) - aabb_area(after);
            best = gain > best_gain ? side * 2 + kept : best;
            best_gain = MAX(gain, best_gain);
        }
    }
    if (best < 0)
        return;

    uint32_t child = nodes[index].children[best / 2], sibling = nodes[index].children[!(best / 2)];
    uint32_t kept = nodes[sibling].children[best % 2],
             raised = nodes[sibling].children[!(best % 2)];
    replace_child(tree, index, child, raised);
    replace_child(tree, sibling, raised, child);
    nodes[sibling].bounds = aabb_join(nodes[child].bounds, nodes[kept].bounds);
}

/// Fits the ancestors to their children, as far up as that changes anything.
static void refit(Tree* tree, uint32_t index)
{
    for (TreeNode* nodes = tree->nodes.items; index != DYNAMICS_NONE; index = nodes[index].parent) {
        TreeNode* node = &nodes[index];
        Bounds before = node->bounds;
        node->bounds = aabb_join(nodes[node->children[0]].bounds, nodes[node->children[1]].bounds);
        if (aabb_contains(&before, &node->bounds) && aabb_contains(&node->bounds, &before))
            return;
        rotate(tree, index);
    }
}

/// Walks down the side that grows less, and returns the cheapest node on that way to pair with.
static uint32_t find_sibling(const Tree* tree, Bounds bounds)
{
    const TreeNode* nodes = tree->nodes.items;
    uint32_t index = tree->root, best = index;
    float joined = aabb_area(aabb_join(nodes[index].bounds, bounds));
    float best_cost = joined, own = aabb_area(bounds);
    float inherited = joined - aabb_area(nodes[index].bounds);
    while (!is_leaf(&nodes[index]) && inherited + own < best_cost) {
        float growth[2], area[2];
        for (int side = 0; side < 2; side++) {
            uint32_t child = nodes[index].children[side];
            area[side] = aabb_area(aabb_join(nodes[child].bounds, bounds));
            growth[side] = area[side] - aabb_area(nodes[child].bounds);
            best = inherited + area[side] < best_cost ? child : best;
            best_cost = MIN(inherited + area[side], best_cost);
        }
        int side = growth[1] == growth[0] ? area[1] < area[0] : growth[1] < growth[0];
        inherited += growth[side];
        index = nodes[index].children[side];
    }
    return best;
}

uint32_t tree_insert(Tree* tree, Bounds bounds, uint32_t item)
{
    uint32_t leaf = add_node(tree, (TreeNode){bounds, DYNAMICS_NONE, {DYNAMICS_NONE, item}});
    if (tree->leaf_count++ == 0) {
        tree->root = leaf;
        return leaf;
    }
    TreeNode* nodes = tree->nodes.items;
    uint32_t sibling = find_sibling(tree, bounds);
    uint32_t joint = add_node(tree, (TreeNode){AABB_EMPTY, DYNAMICS_NONE, {sibling, leaf}});
    replace_child(tree, nodes[sibling].parent, sibling, joint);
    nodes[sibling].parent = nodes[leaf].parent = joint;
    refit(tree, joint);
    return leaf;
}

void tree_remove(Tree* tree, uint32_t leaf)
{
    TreeNode* nodes = tree->nodes.items;
    uint32_t parent = nodes[leaf].parent;
    free_node(tree, leaf);
    if (--tree->leaf_count == 0)
        return;
    uint32_t above = nodes[parent].parent;
    replace_child(tree, above, parent, nodes[parent].children[nodes[parent].children[0] == leaf]);
    free_node(tree, parent);
    refit(tree, above);
}

// ---- Building all at once

/// Splits in the middle of the longest side. Where that leaves next to nothing on one side it
/// splits the list instead, so that the depth stays logarithmic.
static uint32_t partition(TreeLeaf* leaves, uint32_t count)
{
    Bounds centers = AABB_EMPTY;
    for (uint32_t i = 0; i < count; i++)
        centers = aabb_include(centers, aabb_center(leaves[i].bounds));
    Vec3 half = aabb_half(centers);
    int axis = half.x >= half.y && half.x >= half.z ? 0 : half.y >= half.z ? 1 : 2;
    float middle = vec3_component(aabb_center(centers), axis);

    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        TreeLeaf leaf = leaves[i];
        if (vec3_component(aabb_center(leaf.bounds), axis) < middle) {
            leaves[i] = leaves[below];
            leaves[below++] = leaf;
        }
    }
    return CLAMP(below, count / 16 + 1, count - count / 16 - 1);
}

static uint32_t build(Tree* tree, TreeLeaf* leaves, uint32_t count, uint32_t parent)
{
    uint32_t index =
        add_node(tree, (TreeNode){leaves[0].bounds, parent, {DYNAMICS_NONE, leaves[0].item}});
    if (count > 1) {
        uint32_t split = partition(leaves, count);
        uint32_t left = build(tree, leaves, split, index);
        uint32_t right = build(tree, leaves + split, count - split, index);
        TreeNode* nodes = tree->nodes.items;
        nodes[index] =
            (TreeNode){aabb_join(nodes[left].bounds, nodes[right].bounds), parent, {left, right}};
    }
    return index;
}

bool tree_build(Tree* tree, TreeLeaf* leaves, uint32_t count)
{
    if (!tree_reserve(tree, count))
        return false;
    tree->root = build(tree, leaves, count, DYNAMICS_NONE);
    tree->leaf_count = count;
    return true;
}

// ---- Searching

static void query_below(const TreeNode* nodes, uint32_t top, const Bounds* bounds,
                        TreeVisitor visit, void* context)
{
    uint32_t stack[STACK_SIZE];
    stack[0] = top;
    for (int count = 1; count > 0;) {
        const TreeNode* node = &nodes[stack[--count]];
        if (is_leaf(node)) {
            visit(context, node->children[1]);
        } else if (count + 2 > STACK_SIZE) {
            query_below(nodes, stack[count], bounds, visit, context);
        } else {
            for (int side = 0; side < 2; side++) {
                stack[count] = node->children[side];
                count += aabb_overlap(&nodes[node->children[side]].bounds, bounds);
            }
        }
    }
}

void tree_query(const Tree* tree, Bounds bounds, TreeVisitor visit, void* context)
{
    if (tree->leaf_count && aabb_overlap(&tree->nodes.items[tree->root].bounds, &bounds))
        query_below(tree->nodes.items, tree->root, &bounds, visit, context);
}

/// The slab test of Kay and Kajiya (1986).
static bool sweep_meets(const TreeSweep* sweep, Vec3 inverse, Bounds bounds)
{
    Vec3 low = vec3_times(vec3_sub(vec3_sub(bounds.low, sweep->origin), sweep->half), inverse);
    Vec3 high = vec3_times(vec3_add(vec3_sub(bounds.high, sweep->origin), sweep->half), inverse);
    Vec3 enter = vec3_min(low, high), leave = vec3_max(low, high);
    float first = MAX(MAX(enter.x, enter.y), MAX(enter.z, 0));
    float last = MIN(MIN(leave.x, leave.y), MIN(leave.z, sweep->distance));
    return first <= last * 1.000001F;
}

static float reciprocal(float value)
{
    return fabsf(value) > 1e-20F ? 1 / value : 1e20F;
}

static void sweep_below(const TreeNode* nodes, uint32_t top, const TreeSweep* sweep,
                        TreeVisitor visit, void* context)
{
    Vec3 direction = sweep->direction;
    Vec3 inverse = {reciprocal(direction.x), reciprocal(direction.y), reciprocal(direction.z)};
    uint32_t stack[STACK_SIZE];
    stack[0] = top;
    for (int count = 1; count > 0;) {
        const TreeNode* node = &nodes[stack[--count]];
        if (!sweep_meets(sweep, inverse, node->bounds))
            continue;
        if (is_leaf(node)) {
            visit(context, node->children[1]);
        } else if (count + 2 > STACK_SIZE) {
            sweep_below(nodes, stack[count], sweep, visit, context);
        } else {
            Vec3 across = vec3_sub(aabb_center(nodes[node->children[1]].bounds),
                                   aabb_center(nodes[node->children[0]].bounds));
            int nearer = vec3_dot(across, direction) < 0;
            stack[count++] = node->children[!nearer];
            stack[count++] = node->children[nearer];
        }
    }
}

void tree_sweep(const Tree* tree, const TreeSweep* sweep, TreeVisitor visit, void* context)
{
    if (tree->leaf_count)
        sweep_below(tree->nodes.items, tree->root, sweep, visit, context);
}

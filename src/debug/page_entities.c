// The overlay's tree of entities, and the editor of the chosen one's transform.
#include "debug/debug.h"

#include "entity/entity.h"
#include "natiny.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { SHOWN_AT_FIRST = 200, DEEPEST = 24 };

static const float editor_height = 104;

static struct {
    NatinyEntity chosen;
    uint32_t extra; ///< How many more siblings the user has asked to see.
} tree;

static void describe(EntityIndex index, char* text, size_t size)
{
    const Node* node = &entities.nodes[index];
    const char* kind = strchr(node->class->name, ' ') + 1;
    if (node->name) // A label's identity starts at its first "##".
        snprintf(text, size, "%.64s  (%s)##%" PRIu64, node->name, kind, entity_handle(index));
    else
        snprintf(text, size, "%s %u##%" PRIu64, kind, index + 1, entity_handle(index));
}

/// Returns the first entity with no parent from `index` on.
static EntityIndex find_root(EntityIndex index)
{
    for (; index < entities.pool.slots.count; index++)
        if (entities.pool.slots.items[index].item && entities.nodes[index].parent == ENTITY_NONE)
            return index;
    return ENTITY_NONE;
}

// NOLINTNEXTLINE(misc-no-recursion): DEEPEST bounds it.
static void show_siblings(EntityIndex index, uint32_t depth)
{
    for (uint32_t shown = 0; index != ENTITY_NONE; shown++) {
        if (shown == SHOWN_AT_FIRST + tree.extra) {
            tree.extra += natiny_ui_button("Show more") ? shown : 0;
            return;
        }
        char label[128];
        describe(index, label, sizeof label);
        EntityIndex child = depth < DEEPEST ? entities.nodes[index].first_child : ENTITY_NONE;
        bool open = child != ENTITY_NONE && natiny_ui_tree_begin(label, false);
        if (child == ENTITY_NONE ? natiny_ui_item(label, entity_handle(index) == tree.chosen)
                                 : natiny_ui_get_changed())
            tree.chosen = entity_handle(index);
        if (open) {
            show_siblings(child, depth + 1);
            natiny_ui_tree_end();
        }
        index = depth ? entities.nodes[index].next_sibling : find_root(index + 1);
    }
}

/// Returns whether the user changed any of the three.
static bool edit_vector(const char* name, float values[3], double step)
{
    static const char* const axes[] = {"##x", "##y", "##z"};
    bool changed = false;
    natiny_ui_group_begin(name);
    natiny_ui_row_begin(4);
    natiny_ui_note(name, NATINY_ALIGN_LEFT);
    for (size_t i = 0; i < 3; i++) {
        double value = natiny_ui_number(axes[i], values[i], step);
        if (natiny_ui_get_changed()) {
            values[i] = (float)value;
            changed = true;
        }
    }
    natiny_ui_row_end();
    natiny_ui_group_end();
    return changed;
}

static void edit(NatinyEntity entity)
{
    char label[128];
    float v[3];
    describe(entity_index(entity), label, sizeof label);
    *strrchr(label, '#') = '\0';
    *strrchr(label, '#') = '\0';
    overlay_heading(label);

    natiny_entity_get_position(entity, NATINY_SPACE_LOCAL, &v[0], &v[1], &v[2]);
    if (edit_vector("Position", v, 0.01))
        natiny_entity_set_position(entity, NATINY_SPACE_LOCAL, v[0], v[1], v[2]);
    natiny_entity_get_rotation(entity, NATINY_SPACE_LOCAL, &v[0], &v[1], &v[2]);
    if (edit_vector("Rotation", v, 0.5))
        natiny_entity_set_rotation(entity, NATINY_SPACE_LOCAL, v[0], v[1], v[2]);
    natiny_entity_get_scale(entity, &v[0], &v[1], &v[2]);
    if (edit_vector("Scale", v, 0.01))
        natiny_entity_set_scale(entity, v[0], v[1], v[2]);
}

void page_entities(void)
{
    natiny_ui_scroll_begin("entities", -editor_height, false);
    if (entities.pool.live == 0)
        natiny_ui_note("There are no entities.", NATINY_ALIGN_LEFT);
    show_siblings(find_root(0), 0);
    natiny_ui_scroll_end();
    if (natiny_entity_get_alive(tree.chosen))
        edit(tree.chosen);
}

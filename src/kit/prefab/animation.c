// Playing, fading and timing the animations of spawned prefabs.
#include "natiny/animation.h"

#include "base/hooks.h"
#include "base/log.h"
#include "kit/prefab/animator.h"

static Animator* newest;

static void destroy(void* part)
{
    Animator* animator = part;
    *(animator->previous ? &animator->previous->next : &newest) = animator->next;
    if (animator->next)
        animator->next->previous = animator->previous;
    memory_free(animator);
}

static const EntityClass root_class = {"a spawned prefab", destroy};

// ---- Time

/// Wraps the time of a track that loops. Any other ends where `speed` takes it past an end.
static void set_time(Track* track, const Prefab* prefab, double time, float speed)
{
    double duration = prefab->outline.model.animations[track->animation].duration;
    if (track->loops && (time < 0 || time >= duration))
        time = duration > 0 ? time - floor(time / duration) * duration : 0;
    track->ended = !track->loops && (speed < 0 ? time <= 0 : time >= duration);
    track->time = (float)CLAMP(time, 0, MAX(duration, 0));
}

static Track* get_current(Animator* animator)
{
    return animator && animator->has_current ? &animator->tracks[animator->track_count - 1] : NULL;
}

/// Moves a fade on by `dt`, and takes the pose. Tracks that have faded out put what they animated
/// back as they go.
static void settle(Animator* animator, const Prefab* prefab, float dt)
{
    Track* current = get_current(animator);
    bool done = animator->fade_left <= dt;
    float kept = done ? 0 : 1 - dt / animator->fade_left;
    animator->fade_left = done ? 0 : animator->fade_left - dt;
    for (Track* track = animator->tracks; track < animator->tracks + animator->track_count; track++)
        track->weight = track == current ? 1 - (1 - track->weight) * kept : track->weight * kept;

    animator_pose(animator, prefab);
    if (done && current)
        animator->tracks[0] = *current;
    if (done)
        animator->track_count = current != NULL;
}

static void advance_all(float dt)
{
    for (Animator* animator = newest; animator; animator = animator->next) {
        const Prefab* prefab = pool_find(&prefab_pool, animator->prefab);
        if (!prefab || animator->track_count == 0)
            continue;
        for (Track* track = animator->tracks; track < animator->tracks + animator->track_count;
             track++)
            set_time(track, prefab, track->time + (double)dt * animator->speed, animator->speed);
        settle(animator, prefab, dt);
    }
}

Handle animation_create_root(const Prefab* prefab, Handle** nodes, const char* function)
{
    Animator* animator =
        memory_zeroed(1, sizeof *animator + prefab->outline.model.node_count * sizeof(Handle));
    if (!animator)
        return log_error(function, "out of memory");
    Handle root = entity_create(&root_class, animator, function);
    if (!root) {
        memory_free(animator);
        return 0;
    }

    hooks_set(HOOK_ANIMATION, (Hooks){.before_frame = advance_all});
    animator->prefab = prefab->handle;
    animator->speed = 1;
    animator->next = newest;
    if (newest)
        newest->previous = animator;
    newest = animator;
    *nodes = animator->nodes;
    return root;
}

// ---- Playing

/// An entity's animator and its prefab: both or neither.
typedef struct {
    Animator* animator;
    const Prefab* prefab;
} Player;

/// Logs a bad handle. A prefab that was destroyed just has no animations.
static Player get_player(Handle root, const char* function)
{
    Animator* animator = entity_get_part(root, &root_class, function, 1);
    const Prefab* prefab = animator ? pool_find(&prefab_pool, animator->prefab) : NULL;
    return (Player){prefab ? animator : NULL, prefab};
}

static const GltfAnimation* find_animation(const Prefab* prefab, const char* name)
{
    for (uint32_t i = 0; prefab && i < prefab->outline.model.animation_count; i++)
        if (!name || strcmp(prefab->outline.model.animations[i].name, name) == 0)
            return &prefab->outline.model.animations[i];
    return NULL;
}

static bool report_missing(const Prefab* prefab, const char* name, const char* function)
{
    enum { MOST_LISTED = 8 };
    const GltfModel* model = &prefab->outline.model;
    if (model->animation_count == 0)
        return log_error(function, "the prefab has no animations");

    Buffer names = {0};
    for (uint32_t i = 0; i < MIN(model->animation_count, MOST_LISTED); i++)
        buffer_printf(&names, "%s\"%s\"", i ? ", " : "", model->animations[i].name);
    log_error(function, "there is no animation \"%s\"; the prefab has %s%s", name,
              buffer_text(&names), model->animation_count > MOST_LISTED ? " and more" : "");
    buffer_free(&names);
    return false;
}

static bool check_fade(float fade, const char* function)
{
    return (fade >= 0 && isfinite(fade)) ||
           log_error(function, "the fade is %g; it must be 0 or more", fade);
}

static Track take_track(Animator* animator, Track* track)
{
    Track taken = *track;
    *track = animator->tracks[--animator->track_count];
    return taken;
}

/// Takes out the animation's track if it has one, and otherwise returns a new one, for which the
/// faintest makes room if need be.
static Track claim_track(Player player, uint32_t animation)
{
    Animator* animator = player.animator;
    Track* faintest = animator->tracks;
    for (Track* track = animator->tracks; track < animator->tracks + animator->track_count;
         track++) {
        if (track->animation == animation)
            return take_track(animator, track);
        faintest = track->weight < faintest->weight ? track : faintest;
    }
    if (animator->track_count == MOST_TRACKS) {
        faintest->weight = 0;
        animator_pose(animator, player.prefab);
        take_track(animator, faintest);
    }
    return (Track){animation, .ended = true};
}

bool natiny_animation_play(NatinyEntity root, const char* name, float fade, bool loop)
{
    Player player = get_player(root, __func__);
    if (!player.animator || !check_fade(fade, __func__))
        return false;
    const GltfAnimation* animation = find_animation(player.prefab, name);
    if (!animation)
        return report_missing(player.prefab, name, __func__);

    Animator* animator = player.animator;
    uint32_t index = (uint32_t)(animation - player.prefab->outline.model.animations);
    Track* current = get_current(animator);
    if (current && current->animation == index && !current->ended) {
        current->loops = loop;
        return true;
    }

    // A loop that is still fading out is picked up where it is, so that its limbs do not jump.
    Track track = claim_track(player, index);
    if (track.ended || !track.loops || fade == 0)
        track.time = animator->speed < 0 && !loop ? animation->duration : 0;
    track.loops = loop;
    track.ended = false;
    animator->tracks[animator->track_count++] = track;
    animator->has_current = true;
    animator->fade_left = fade;
    settle(animator, player.prefab, 0);
    return true;
}

void natiny_animation_stop(NatinyEntity root, float fade)
{
    Player player = get_player(root, __func__);
    if (!player.animator || !check_fade(fade, __func__) ||
        (!player.animator->has_current && fade > 0))
        return;
    player.animator->has_current = false;
    player.animator->fade_left = fade;
    settle(player.animator, player.prefab, 0);
}

bool natiny_animation_get_playing(NatinyEntity root)
{
    const Track* track = get_current(get_player(root, __func__).animator);
    return track && !track->ended;
}

const char* natiny_animation_get_current(NatinyEntity root)
{
    Player player = get_player(root, __func__);
    const Track* track = get_current(player.animator);
    return track ? player.prefab->outline.model.animations[track->animation].name : "";
}

void natiny_animation_set_speed(NatinyEntity root, float speed)
{
    Animator* animator = entity_get_part(root, &root_class, __func__, 1);
    if (animator && isfinite(speed))
        animator->speed = speed;
    else if (animator)
        log_error(__func__, "the speed is NaN or infinite");
}

float natiny_animation_get_speed(NatinyEntity root)
{
    const Animator* animator = entity_get_part(root, &root_class, __func__, 1);
    return animator ? animator->speed : 0;
}

void natiny_animation_seek(NatinyEntity root, float time)
{
    Player player = get_player(root, __func__);
    Track* track = get_current(player.animator);
    if (track && isfinite(time)) {
        set_time(track, player.prefab, time, player.animator->speed);
        animator_pose(player.animator, player.prefab);
    } else if (player.animator) {
        log_error(__func__, track ? "the time is NaN or infinite" : "no animation has been played");
    }
}

float natiny_animation_get_time(NatinyEntity root)
{
    const Track* track = get_current(get_player(root, __func__).animator);
    return track ? track->time : 0;
}

float natiny_animation_get_duration(NatinyEntity root, const char* name)
{
    Player player = get_player(root, __func__);
    const Track* track = get_current(player.animator);
    const GltfAnimation* animation =
        name    ? find_animation(player.prefab, name)
        : track ? &player.prefab->outline.model.animations[track->animation]
                : NULL;
    return animation ? animation->duration : 0;
}

uint32_t natiny_animation_get_count(NatinyEntity root)
{
    const Prefab* prefab = get_player(root, __func__).prefab;
    return prefab ? prefab->outline.model.animation_count : 0;
}

const char* natiny_animation_get_name(NatinyEntity root, uint32_t index)
{
    const Prefab* prefab = get_player(root, __func__).prefab;
    return prefab && index < prefab->outline.model.animation_count
               ? prefab->outline.model.animations[index].name
               : "";
}

#include "view/viewpoint.h"

#include "sim/race.h"

#define PAN_SPEED 1300.0F // units a second
#define GLIDE_RATE 6.0F
#define FOV_RATE 7.0F
#define FOV_SETTLED 0.001F

Viewpoint viewpoint_start(void) {
    return (Viewpoint){.subject = NOBODY, .locked = NOBODY};
}

static Vec2 map_size(const Map *map) {
    return (Vec2){(float)(map->width * TILE_SIZE), (float)(map->height * TILE_SIZE)};
}

static bool can_follow(const Outlook *outlook, PlayerId id) {
    return id != NOBODY && outlook_is_contestant(outlook, id) &&
           !outlook->model->now->players[id].eliminated;
}

static PlayerId next_subject(const Outlook *outlook, PlayerId from, int32_t direction) {
    for (int32_t i = 1; i <= MAX_PLAYERS; i++) {
        const PlayerId id = (from + i * direction + 2 * MAX_PLAYERS) % MAX_PLAYERS;
        if (can_follow(outlook, id)) {
            return id;
        }
    }
    return NOBODY;
}

static PlayerId choose_subject(const Viewpoint *viewpoint, const Outlook *outlook) {
    if (viewpoint->mode == WATCH_FREE) {
        return NOBODY;
    }
    if (viewpoint->mode == WATCH_AUTOMATIC && outlook->seat->spotlight != NOBODY) {
        return outlook->seat->spotlight;
    }
    return can_follow(outlook, viewpoint->subject) ? viewpoint->subject
                                                   : next_subject(outlook, viewpoint->subject, 1);
}

static void track(Viewpoint *viewpoint, const SeenTee *tee, float dt) {
    const Vec2 position = vec2_of(tee->position);
    if (viewpoint->locked != tee->id || viewpoint->locked_life != tee->core.life) {
        // A racer who is teleported runs on at once, and must not be lost from sight.
        const bool cuts = viewpoint->locked == tee->id && lap_is_timed(&tee->core.lap);
        viewpoint->locked = tee->id;
        viewpoint->locked_life = tee->core.life;
        viewpoint->glide = cuts ? (Vec2){0, 0} : vec2_sub(viewpoint->centre, position);
    }
    viewpoint->glide = vec2_scale(viewpoint->glide, expf(-GLIDE_RATE * dt));
    viewpoint->centre = vec2_add(position, viewpoint->glide);
}

static void watch(Viewpoint *viewpoint, const Outlook *outlook, Vec2 pan, float dt) {
    if (!outlook->seat->free_sight) {
        viewpoint->mode = WATCH_FREE;
    }
    viewpoint->subject = choose_subject(viewpoint, outlook);
    // A new subject is not in the model until the server has heard of the gaze.
    const SeenTee *tee = model_tee(outlook->model, viewpoint->subject);
    if (tee != NULL) {
        track(viewpoint, tee, dt);
        return;
    }
    viewpoint->locked = NOBODY;
    if (viewpoint->mode == WATCH_FREE) {
        const Vec2 limit = map_size(outlook->model->map);
        const Vec2 moved = vec2_add_scaled(viewpoint->centre, pan, PAN_SPEED * dt);
        viewpoint->centre = (Vec2){CLAMP(moved.x, 0, limit.x), CLAMP(moved.y, 0, limit.y)};
    }
}

void viewpoint_update(Viewpoint *viewpoint, const Outlook *outlook, Vec2 pan, float dt) {
    const float fov = (float)outlook->seat->fov;
    if (viewpoint->fov == 0) {
        viewpoint->fov = fov;
        viewpoint->centre = vec2_scale(map_size(outlook->model->map), 0.5F);
    }
    const float eased = ease_toward(viewpoint->fov, fov, FOV_RATE, dt);
    viewpoint->fov = fabsf(eased - fov) < FOV_SETTLED ? fov : eased;

    const bool watching = outlook_is_watching(outlook);
    if (watching && !viewpoint->watching) {
        viewpoint->mode = outlook->player->stance != STANCE_PLAYING || outlook->model->recorded
                              ? WATCH_FREE
                              : WATCH_AUTOMATIC;
    }
    viewpoint->watching = watching;
    if (watching) {
        watch(viewpoint, outlook, pan, dt);
        return;
    }
    viewpoint->subject = outlook->self;
    viewpoint->locked = NOBODY;
    if (outlook->tee != NULL) {
        viewpoint->centre = vec2_of(outlook->tee->position);
    }
}

void viewpoint_next_mode(Viewpoint *viewpoint, const Outlook *outlook) {
    if (outlook->seat->free_sight) {
        viewpoint->mode = (WatchMode)((viewpoint->mode + 1) % WATCH_MODE_COUNT);
    }
}

void viewpoint_cycle(Viewpoint *viewpoint, const Outlook *outlook, int32_t direction) {
    if (outlook->seat->free_sight) {
        viewpoint->mode = WATCH_FOLLOW;
        viewpoint->subject = next_subject(outlook, viewpoint->subject, direction);
    }
}

Gaze viewpoint_gaze(const Viewpoint *viewpoint) {
    if (!viewpoint->watching) {
        return (Gaze){.kind = GAZE_OWN};
    }
    if (viewpoint->subject != NOBODY) {
        return (Gaze){.kind = GAZE_AT_PLAYER, .player = viewpoint->subject};
    }
    return (Gaze){.kind = GAZE_AT_PLACE,
                  .place =
                      vec_from_units((double)viewpoint->centre.x, (double)viewpoint->centre.y)};
}

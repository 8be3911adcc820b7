#include "client/view/world/camera_controller.h"

#include "shared/sim/race.h"

#define EASE_RATE 6.0F
#define FOV_RATE 7.0F
#define FOV_SETTLED 0.001F
#define REPLAY_FOV 1.6F

CameraController camera_controller_make(void) {
    return (CameraController){.target = NOBODY, .tracked = NOBODY};
}

static Vec2 map_size(const Map *map) {
    return (Vec2){(float)(map->width * TILE_SIZE), (float)(map->height * TILE_SIZE)};
}

static bool can_follow(const SeatContext *seat_context, PlayerId id) {
    return id != NOBODY && seat_context_is_contestant(seat_context, id) &&
           !seat_context->model->now->players[id].eliminated;
}

static PlayerId next_target(const SeatContext *seat_context, PlayerId from, int32_t direction) {
    for (int32_t i = 1; i <= MAX_PLAYERS; i++) {
        const PlayerId id = (from + i * direction + 2 * MAX_PLAYERS) % MAX_PLAYERS;
        if (can_follow(seat_context, id)) {
            return id;
        }
    }
    return NOBODY;
}

static PlayerId choose_target(const CameraController *camera_controller,
                              const SeatContext *seat_context) {
    if (camera_controller->mode == CAMERA_FREE) {
        return NOBODY;
    }
    if (camera_controller->mode == CAMERA_AUTOMATIC &&
        seat_context->seat->auto_camera_target != NOBODY &&
        !seat_context_sees_on_other_stage(seat_context, seat_context->seat->auto_camera_target)) {
        return seat_context->seat->auto_camera_target;
    }
    return can_follow(seat_context, camera_controller->target)
               ? camera_controller->target
               : next_target(seat_context, camera_controller->target, 1);
}

static void track(CameraController *camera_controller, const VisibleTee *tee, float dt) {
    const Vec2 position = vec2_of(tee->position);
    if (camera_controller->tracked != tee->id ||
        camera_controller->tracked_life != tee->core.life) {
        // A teleported racer keeps moving, so the camera cuts and does not ease.
        const bool cuts = camera_controller->tracked == tee->id && lap_is_timed(&tee->core.lap);
        camera_controller->tracked = tee->id;
        camera_controller->tracked_life = tee->core.life;
        camera_controller->offset =
            cuts ? (Vec2){0, 0} : vec2_sub(camera_controller->centre, position);
    }
    camera_controller->offset = vec2_scale(camera_controller->offset, expf(-EASE_RATE * dt));
    camera_controller->centre = vec2_add(position, camera_controller->offset);
}

static void spectate(CameraController *camera_controller, const SeatContext *seat_context, Vec2 pan,
                     float dt) {
    if (!seat_context->seat->free_camera) {
        camera_controller->mode = CAMERA_FREE;
    }
    camera_controller->target = choose_target(camera_controller, seat_context);
    // A new target is not in the model until the server has received the spectate target.
    const VisibleTee *tee = model_tee(seat_context->model, camera_controller->target);
    if (tee != NULL) {
        track(camera_controller, tee, dt);
        return;
    }
    camera_controller->tracked = NOBODY;
    if (camera_controller->mode == CAMERA_FREE) {
        const Vec2 limit = map_size(seat_context->model->map);
        const Vec2 moved = vec2_add_scaled(camera_controller->centre, pan, CAMERA_PAN_SPEED * dt);
        camera_controller->centre = (Vec2){CLAMP(moved.x, 0, limit.x), CLAMP(moved.y, 0, limit.y)};
    }
}

void camera_controller_update(CameraController *camera_controller, const SeatContext *seat_context,
                              Vec2 pan, float dt) {
    if (seat_context_has_replay(seat_context)) {
        camera_controller->fov = REPLAY_FOV;
        camera_controller->centre = vec2_of(seat_context->model->ending.replay.camera);
        camera_controller->tracked = NOBODY;
        return;
    }
    const float fov = (float)seat_context->seat->fov;
    if (camera_controller->fov == 0) {
        camera_controller->fov = fov;
        camera_controller->centre = vec2_scale(map_size(seat_context->model->map), 0.5F);
    }
    const float eased = ease_toward(camera_controller->fov, fov, FOV_RATE, dt);
    camera_controller->fov = fabsf(eased - fov) < FOV_SETTLED ? fov : eased;

    const bool spectating = seat_context_is_spectating(seat_context);
    if (spectating && !camera_controller->spectating) {
        camera_controller->mode =
            seat_context->player->stance != STANCE_PLAYING || seat_context->model->recorded
                ? CAMERA_FREE
                : CAMERA_AUTOMATIC;
    }
    camera_controller->spectating = spectating;
    if (spectating) {
        spectate(camera_controller, seat_context, pan, dt);
        return;
    }
    camera_controller->target = seat_context->self;
    camera_controller->tracked = NOBODY;
    if (seat_context->tee != NULL) {
        camera_controller->centre = vec2_of(seat_context->tee->position);
    }
}

void camera_controller_next_mode(CameraController *camera_controller,
                                 const SeatContext *seat_context) {
    if (seat_context->seat->free_camera) {
        camera_controller->mode = (CameraMode)((camera_controller->mode + 1) % CAMERA_MODE_COUNT);
    }
}

void camera_controller_cycle_target(CameraController *camera_controller,
                                    const SeatContext *seat_context, int32_t direction) {
    if (seat_context->seat->free_camera) {
        camera_controller->mode = CAMERA_FOLLOW;
        camera_controller->target = next_target(seat_context, camera_controller->target, direction);
    }
}

SpectateTarget camera_controller_spectate_target(const CameraController *camera_controller) {
    if (!camera_controller->spectating) {
        return (SpectateTarget){.kind = SPECTATE_OWN_TEE};
    }
    if (camera_controller->target != NOBODY) {
        return (SpectateTarget){.kind = SPECTATE_PLAYER, .player = camera_controller->target};
    }
    return (SpectateTarget){.kind = SPECTATE_POSITION,
                            .position = vec_from_units((double)camera_controller->centre.x,
                                                       (double)camera_controller->centre.y)};
}

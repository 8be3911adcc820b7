#include "client/model/world/model.h"

#include "shared/base/text.h"
#include "shared/sim/inventory.h"
#include "shared/sim/map_rules.h"
#include "shared/sim/pause.h"
#include "shared/sim/projectile.h"
#include "shared/sim/terrain.h"

#include <math.h>

Moment model_moment_of_seat(const Model *model, const SeatModel *seat) {
    return seat->free_camera ? model->interpolated : model->predicted;
}

const VisibleTee *model_tee(const Model *model, PlayerId id) {
    for (int32_t i = 0; i < model->tees.count; i++) {
        if (model->tees.items[i].id == id) {
            return &model->tees.items[i];
        }
    }
    return NULL;
}

int32_t model_seat_of(const Model *model, PlayerId id) {
    for (int32_t seat = 0; seat < MAX_SEATS && id != NOBODY; seat++) {
        if (model->seats[seat].player == id) {
            return seat;
        }
    }
    return NO_SEAT;
}

const char *model_name(const Model *model, PlayerId id) {
    return id == NOBODY ? "" : model->profiles[id].name;
}

void model_list_players(const Model *model, PlayerList *list) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        text_copy(list->names[id], NAME_SIZE, model->known[id] ? model->profiles[id].name : "");
        list->keys[id] = model->keys[id];
    }
}

void visible_shots_add(VisibleShots *shots, const Rules *common, const Map *map,
                       const Projectile *shot, double age) {
    Rules scratch;
    const Rules *rules = rules_for_shot(common, map, shot, &scratch);
    if (weapon_is_beam(shot->weapon) || age < 1 || age > rules->weapons[shot->weapon].life + 1) {
        return;
    }
    for (int32_t pellet = 0; pellet < PELLET_COUNT; pellet++) {
        if ((shot->pellets >> pellet & 1) == 0) {
            continue;
        }
        const Vec from = projectile_position(rules, shot, pellet, (int32_t)age);
        const Vec to = projectile_position(rules, shot, pellet, (int32_t)age + 1);
        const Vec2d position =
            vec2d_lerp(vec2d_from_position(from), vec2d_from_position(to), age - floor(age));
        const bool extrapolated = age > shot->age;
        if (!extrapolated ||
            terrain_line_is_clear(map, projectile_position(rules, shot, pellet, shot->age),
                                  vec_from_units(position.x, position.y))) {
            *LIST_ADD(*shots) = (VisibleShot){projectile_identity(shot),
                                              shot->stage,
                                              shot->weapon,
                                              position,
                                              vec2d_from_velocity(vec_sub(to, from)),
                                              projectile_owner(shot)};
        }
    }
}

void model_add_shot(Model *model, const Projectile *shot, double age) {
    visible_shots_add(&model->shots, model->rules, model->map, shot, age);
}

const ModManifest *model_rules_mod(const Model *model, StageId stage) {
    for (const MatchMod *mod = model->mods; mod < model->mods + model->mod_count; mod++) {
        if (stage == MAIN_STAGE && mod->active.has_rules && !mod->is_off) {
            return &mod->active.mod->manifest;
        }
    }
    return NULL;
}

double moment_steps_played(Moment moment) {
    const Pause *pause = &moment.state->pause;
    const double ahead = moment.step - moment.state->step;
    if (pause->state == PAUSE_OFF) {
        return ahead;
    }
    const int32_t whole = (int32_t)CLAMP(ahead, 0, MAX_TIMER);
    const int32_t played = pause_steps_played(pause, whole);
    return played + (pause_steps_played(pause, whole + 1) - played) * (ahead - whole);
}

double moment_game_step(Moment moment) {
    return state_game_step(moment.state) + moment_steps_played(moment);
}

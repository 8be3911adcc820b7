#include "shared/mod/mod_scene.h"

#include "shared/base/text.h"

#include <math.h>
#include <string.h>

enum { TUNING_SEARCH_FUEL = 500 };

const Player *mod_scene_player(const ModScene *scene, int32_t id) {
    const Player *player =
        scene->state != NULL && id >= 0 && id < MAX_PLAYERS ? &scene->state->players[id] : NULL;
    return player != NULL && player->present && player->stage == scene->stage ? player : NULL;
}

static int32_t next_player(const ModScene *scene, const ModCall *call) {
    const int32_t after = call->arguments[0].number;
    int32_t id = after + 1;
    while (id < MAX_PLAYERS && mod_scene_player(scene, id) == NULL) {
        id++;
    }
    mod_call_charge(call, id - after);
    return id < MAX_PLAYERS ? id : NOBODY;
}

static void read_tee(ModTee tee, const Player *player, ModCall *call) {
    WasmValue *result = &call->result;
    switch (call->import) {
    case MOD_IMPORT_player_is_alive:
        result->i32 = tee_is_solid(player, tee.core);
        break;
    case MOD_IMPORT_player_x:
        result->f32 = (float)tee.position.x;
        break;
    case MOD_IMPORT_player_y:
        result->f32 = (float)tee.position.y;
        break;
    case MOD_IMPORT_player_velocity_x:
        result->f32 = (float)tee.velocity.x;
        break;
    case MOD_IMPORT_player_velocity_y:
        result->f32 = (float)tee.velocity.y;
        break;
    case MOD_IMPORT_player_aim:
        result->f32 = (float)tee.aim;
        break;
    case MOD_IMPORT_player_health:
        result->i32 = tee.core->health;
        break;
    case MOD_IMPORT_player_armor:
        result->i32 = tee.core->armor;
        break;
    default:
        assert(call->import == MOD_IMPORT_player_weapon);
        result->i32 = (int32_t)tee.core->arms.in_hand;
    }
}

static void read_player(const ModScene *scene, ModCall *call) {
    const int32_t id = call->arguments[0].number;
    const Player *player = mod_scene_player(scene, id);
    if (call->import == MOD_IMPORT_next_player) {
        call->result.i32 = next_player(scene, call);
    } else if (call->import == MOD_IMPORT_player_team) {
        call->result.i32 = (int32_t)(player != NULL ? player->team : TEAM_SPECTATORS);
    } else if (player == NULL) {
        return;
    } else if (call->import == MOD_IMPORT_player_name) {
        const char *name = scene->name_of(scene->context, id);
        mod_call_return_bytes(call, 1, name, strlen(name));
    } else if (call->import == MOD_IMPORT_player_is_bot) {
        call->result.i32 = player->bot;
    } else if (call->import == MOD_IMPORT_player_score) {
        call->result.i32 = player->score;
    } else {
        const ModTee tee = scene->tee_of(scene->context, id);
        if (tee.core != NULL) {
            read_tee(tee, player, call);
        }
    }
}

TuningId mod_call_tuning(const ModCall *call, int32_t argument) {
    TuningId id = TUNING_COUNT;
    Error error;
    if (!tuning_find(call->arguments[argument].text, &id, &error)) {
        mod_call_trap(call, "%s", error.text);
    }
    return mod_call_charge(call, TUNING_SEARCH_FUEL) ? id : TUNING_COUNT;
}

static void read_match(const ModScene *scene, ModCall *call) {
    static const Stage NO_STAGE = {.phase = PHASE_WAITING};
    const Stage *stage = scene->state != NULL ? &scene->state->stages[scene->stage] : &NO_STAGE;
    switch (call->import) {
    case MOD_IMPORT_match_phase:
        // The interface has no phase for the lobby.
        call->result.i32 = (int32_t)(stage->phase == PHASE_LOBBY ? PHASE_WARMUP : stage->phase);
        break;
    case MOD_IMPORT_match_round:
        call->result.i32 = stage->round;
        break;
    case MOD_IMPORT_match_time:
        call->result.f32 = (float)stage->clock / STEPS_PER_SECOND;
        break;
    case MOD_IMPORT_team_score:
        call->result.i32 = stage->team_scores[call->arguments[0].number];
        break;
    default: {
        assert(call->import == MOD_IMPORT_tuning);
        const TuningId id = mod_call_tuning(call, 0);
        if (id != TUNING_COUNT) {
            const int32_t value = scene->tunings != NULL ? scene->tunings->values[id]
                                                         : tuning_info(id)->default_value;
            call->result.f32 = (float)((double)value / TUNING_SCALE);
        }
    }
    }
}

static void read_spot(const Spots *spots, ModCall *call) {
    if (!mod_call_check_index(call, 0, spots->count)) {
        return;
    }
    assert(spots->items != NULL);
    const Spot *spot = &spots->items[call->arguments[0].number];
    if (call->import == MOD_IMPORT_pickup_item) {
        call->result.i32 = mod_item_of(spot);
    } else {
        const bool is_x = call->import == MOD_IMPORT_spawn_x || call->import == MOD_IMPORT_pickup_x;
        call->result.f32 = (float)(is_x ? spot->x : spot->y);
    }
}

static int32_t tile_index(float coordinate) {
    return (int32_t)floorf(coordinate / TILE_SIZE);
}

static void read_map(const Map *map, ModCall *call) {
    switch (call->import) {
    case MOD_IMPORT_map_name:
        mod_call_return_bytes(call, 0, map->name, strlen(map->name));
        break;
    case MOD_IMPORT_map_width:
        call->result.f32 = (float)(map->width * TILE_SIZE);
        break;
    case MOD_IMPORT_map_height:
        call->result.f32 = (float)(map->height * TILE_SIZE);
        break;
    case MOD_IMPORT_map_tile:
        call->result.i32 = map->tiles == NULL
                               ? TILE_AIR
                               : (int32_t)map_tile(map, tile_index(call->arguments[0].real),
                                                   tile_index(call->arguments[1].real));
        break;
    case MOD_IMPORT_spawn_count:
        call->result.i32 = map->spawns.count;
        break;
    case MOD_IMPORT_pickup_count:
        call->result.i32 = map->pickups.count;
        break;
    case MOD_IMPORT_spawn_x:
    case MOD_IMPORT_spawn_y:
        read_spot(&map->spawns, call);
        break;
    default:
        read_spot(&map->pickups, call);
    }
}

void mod_scene_read(const ModScene *scene, ModCall *call) {
    static const Map NO_MAP = {.name = ""};
    const ModGroup group = mod_import(call->import)->group;
    if (group == MOD_GROUP_PLAYERS) {
        read_player(scene, call);
    } else if (group == MOD_GROUP_MATCH) {
        read_match(scene, call);
    } else {
        read_map(scene->map != NULL ? scene->map : &NO_MAP, call);
    }
}

#include "shared/replay/run/run_start_json.h"

#include "shared/replay/run/json_int64.h"
#include "shared/sim/fields.h"
#include "shared/sim/mode.h"

enum { MAX_RECORDED_PLAYERS = 1 << 16 };

static cJSON *entity_to_json(const FieldTable *table, const void *entity) {
    cJSON *json = cJSON_CreateObject();
    for (const Field *field = table->fields; field < table->fields + table->count; field++) {
        if (field_get(field, entity) != 0) {
            cJSON_AddNumberToObject(json, field->name, field_get(field, entity));
        }
    }
    return json;
}

static bool entity_from_json(const cJSON *json, const FieldTable *table, void *entity,
                             Error *error) {
    for (const Field *field = table->fields; field < table->fields + table->count; field++) {
        int32_t value = CLAMP(0, field->low, field->high);
        if (json_get(json, field->name) != NULL &&
            !json_int(json, field->name, field->low, field->high, &value, error)) {
            return false;
        }
        field_set(field, entity, value);
    }
    return true;
}

cJSON *recorded_players_to_json(const RecordedPlayers *players) {
    cJSON *list = cJSON_CreateArray();
    for (const RecordedPlayer *recorded = players->items;
         recorded != NULL && recorded < players->items + players->count; recorded++) {
        cJSON *json = json_append_object(list);
        cJSON_AddNumberToObject(json, "id", recorded->id);
        cJSON_AddItemToObject(json, "player", entity_to_json(&PLAYER_FIELDS, &recorded->player));
        cJSON_AddItemToObject(json, "tee", entity_to_json(&TEE_FIELDS, &recorded->tee));
    }
    return list;
}

static bool recorded_player_from_json(const cJSON *json, RecordedPlayer *recorded, Error *error) {
    const Hook *hook = &recorded->tee.hook;
    return json_int(json, "id", 0, MAX_PLAYERS - 1, &recorded->id, error) &&
           entity_from_json(json_get(json, "player"), &PLAYER_FIELDS, &recorded->player, error) &&
           entity_from_json(json_get(json, "tee"), &TEE_FIELDS, &recorded->tee, error) &&
           (hook->state != HOOK_ON_TEE || hook->target != NOBODY ||
            FAIL(error, "its hook holds nobody"));
}

bool recorded_players_from_json(const cJSON *list, RecordedPlayers *players, Error *error) {
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, list) {
        RecordedPlayer recorded = {.player.present = true};
        if (players->count == MAX_RECORDED_PLAYERS) {
            return FAIL(error, "more than %d players", MAX_RECORDED_PLAYERS);
        }
        if (!recorded_player_from_json(json, &recorded, error)) {
            return FAIL_IN(error, "player %d", players->count + 1);
        }
        *LIST_ADD(*players) = recorded;
    }
    return true;
}

static cJSON *history_to_json(const PositionHistory *history, const RecordedPlayers *players) {
    cJSON *list = cJSON_CreateArray();
    for (int32_t age = history->count - 1; age >= 0; age--) {
        const PositionFrame *frame = position_history_frame(history, age);
        cJSON *json = json_append_object(list);
        cJSON_AddNumberToObject(json, "step", frame->step);
        cJSON *tees = cJSON_AddArrayToObject(json, "tees");
        for (int32_t i = 0; i < players->count; i++) {
            const PlayerId id = players->items[i].id;
            if (id_set_has(&frame->present, id)) {
                cJSON *tee = json_append_object(tees);
                cJSON_AddNumberToObject(tee, "id", id);
                cJSON_AddNumberToObject(tee, "life", frame->lives[id]);
                cJSON_AddNumberToObject(tee, "x", frame->positions[id].x);
                cJSON_AddNumberToObject(tee, "y", frame->positions[id].y);
            }
        }
    }
    return list;
}

static bool read_step(const cJSON *json, const char *key, uint32_t *step, Error *error) {
    int64_t value = 0;
    const bool done = json_int64(json_get(json, key), key, 0, UINT32_MAX, &value, error);
    *step = (uint32_t)value;
    return done;
}

static bool frame_from_json(const cJSON *json, PositionFrame *frame, Error *error) {
    const Field *place = &TEE_FIELDS.fields[TEE_FIELD_X];
    const cJSON *tee = NULL;
    cJSON_ArrayForEach (tee, json_get(json, "tees")) {
        int32_t id = 0;
        int32_t life = 0;
        if (!json_int(tee, "id", 0, MAX_PLAYERS - 1, &id, error) ||
            !json_int(tee, "life", 0, SERIAL_CYCLE - 1, &life, error) ||
            !json_int(tee, "x", place->low, place->high, &frame->positions[id].x, error) ||
            !json_int(tee, "y", place->low, place->high, &frame->positions[id].y, error)) {
            return false;
        }
        id_set_add(&frame->present, id);
        frame->lives[id] = (uint8_t)life;
    }
    return read_step(json, "step", &frame->step, error);
}

static bool history_from_json(const cJSON *list, PositionHistory *history, Error *error) {
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, list) {
        PositionFrame frame = {0};
        if (!frame_from_json(json, &frame, error)) {
            return FAIL_IN(error, "\"history\"");
        }
        position_history_add(history, &frame);
    }
    return true;
}

cJSON *run_start_to_json(const RunStart *start) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "step", start->step);
    cJSON_AddNumberToObject(json, "seed", start->seed);
    cJSON_AddNumberToObject(json, "stage_id", start->stage_id);
    cJSON_AddItemToObject(json, "stage", entity_to_json(&STAGE_FIELDS, &start->stage));
    cJSON_AddItemToObject(json, "players", recorded_players_to_json(&start->players));
    cJSON *shots = cJSON_AddArrayToObject(json, "projectiles");
    for (int32_t i = 0; i < start->projectiles.count; i++) {
        cJSON *shot = entity_to_json(&PROJECTILE_FIELDS, &start->projectiles.items[i]);
        cJSON_AddNumberToObject(shot, "id", projectile_identity(&start->projectiles.items[i]));
        cJSON_AddItemToArray(shots, shot);
    }
    cJSON *turret_shots =
        start->turret_shots.count > 0 ? cJSON_AddArrayToObject(json, "turret_shots") : NULL;
    for (int32_t i = 0; i < start->turret_shots.count; i++) {
        cJSON *shot = entity_to_json(&TURRET_SHOT_FIELDS, &start->turret_shots.items[i]);
        cJSON_AddNumberToObject(shot, "id", turret_shot_identity(&start->turret_shots.items[i]));
        cJSON_AddItemToArray(turret_shots, shot);
    }
    cJSON *switches = cJSON_AddArrayToObject(json, "switches");
    for (int32_t i = 0; i < MARK_NUMBERS; i++) {
        if (start->switches[i].off || start->switches[i].wait > 0) {
            cJSON *item = entity_to_json(&SWITCH_FIELDS, &start->switches[i]);
            cJSON_AddNumberToObject(item, "id", i);
            cJSON_AddItemToArray(switches, item);
        }
    }
    cJSON_AddItemToObject(json, "history", history_to_json(&start->history, &start->players));
    return json;
}

static bool projectiles_from_json(const cJSON *list, RunStart *start, Error *error) {
    if (cJSON_GetArraySize(list) > MAX_PROJECTILES) {
        return FAIL(error, "more than %d projectiles", MAX_PROJECTILES);
    }
    int32_t id = -1;
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, list) {
        Projectile shot = {0};
        if (!json_int(json, "id", id + 1, MAX_PLAYERS * SERIAL_CYCLE - 1, &id, error) ||
            !entity_from_json(json, &PROJECTILE_FIELDS, &shot, error)) {
            return FAIL_IN(error, "\"projectiles\"");
        }
        shot.shooter = id / SERIAL_CYCLE;
        shot.shot = (uint8_t)(id % SERIAL_CYCLE);
        shot.stage = start->stage_id;
        *LIST_ADD(start->projectiles) = shot;
    }
    return true;
}

static bool turret_shots_from_json(const cJSON *list, RunStart *start, Error *error) {
    if (cJSON_GetArraySize(list) > MAX_TURRET_SHOTS) {
        return FAIL(error, "more than %d turret shots", MAX_TURRET_SHOTS);
    }
    int32_t id = -1;
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, list) {
        TurretShot shot = {0};
        if (!json_int(json, "id", id + 1, MAX_PLAYERS * SERIAL_CYCLE - 1, &id, error) ||
            !entity_from_json(json, &TURRET_SHOT_FIELDS, &shot, error)) {
            return FAIL_IN(error, "\"turret_shots\"");
        }
        shot.target = id / SERIAL_CYCLE;
        shot.serial = (uint8_t)(id % SERIAL_CYCLE);
        shot.stage = start->stage_id;
        *LIST_ADD(start->turret_shots) = shot;
    }
    return true;
}

static bool switches_from_json(const cJSON *list, RunStart *start, Error *error) {
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, list) {
        int32_t id = 0;
        if (!json_int(json, "id", 1, MARK_NUMBERS - 1, &id, error) ||
            !entity_from_json(json, &SWITCH_FIELDS, &start->switches[id], error)) {
            return FAIL_IN(error, "\"switches\"");
        }
    }
    return true;
}

static bool stage_from_json(const cJSON *json, Stage *stage, Error *error) {
    if (!entity_from_json(json, &STAGE_FIELDS, stage, error)) {
        return false;
    }
    const Mode *mode = mode_with_id(stage->mode);
    return (mode != NULL && mode->race) || FAIL(error, "its stage is not a race");
}

// Users of a run rely on each player being listed once.
static bool check_order(const RecordedPlayers *players, Error *error) {
    for (int32_t i = 1; i < players->count; i++) {
        if (players->items[i].id <= players->items[i - 1].id) {
            return FAIL(error, "player %d is listed twice, or out of order", players->items[i].id);
        }
    }
    return true;
}

bool run_start_from_json(const cJSON *json, RunStart *start, Error *error) {
    return read_step(json, "step", &start->step, error) &&
           read_step(json, "seed", &start->seed, error) &&
           json_int(json, "stage_id", 0, MAX_STAGES - 1, &start->stage_id, error) &&
           stage_from_json(json_get(json, "stage"), &start->stage, error) &&
           recorded_players_from_json(json_get(json, "players"), &start->players, error) &&
           check_order(&start->players, error) &&
           projectiles_from_json(json_get(json, "projectiles"), start, error) &&
           turret_shots_from_json(json_get(json, "turret_shots"), start, error) &&
           switches_from_json(json_get(json, "switches"), start, error) &&
           history_from_json(json_get(json, "history"), &start->history, error);
}

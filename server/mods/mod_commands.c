#include "server/mods/mod_commands.h"

#include "shared/sim/mode.h"

#define NUMBER(index) (call->arguments[index].number)
#define REAL(index) (call->arguments[index].real)

static void enqueue(ModCommands *commands, const ModContext *mod, ModCommand command) {
    if (commands->count_this_tick++ < MOD_MAX_COMMANDS_PER_TICK) {
        *LIST_ADD(commands->queue) = command;
    } else {
        mod_instance_warn_of_drop(mod->instance, "commands");
    }
}

// Every event is sent to clients, so the commands that cause them have an allowance.
void mod_commands_apply(ModCommands *commands, const ModContext *mod) {
    Events *events = &mod->game->events;
    const Seconds period = 1.0 / MOD_EVENTS_PER_SECOND;
    for (int32_t i = 0; i < commands->queue.count; i++) {
        const ModCommand *command = &commands->queue.items[i];
        const bool causes_events =
            command->kind == MOD_COMMAND_KILL || command->kind == MOD_COMMAND_TELEPORT ||
            command->kind == MOD_COMMAND_RESPAWN ||
            (command->kind == MOD_COMMAND_AURA && aura_group((Aura)command->value) == AURAS_BRIEF);
        if (!causes_events ||
            rate_limiter_allow(&commands->events, mod->clock->now, period, MOD_EVENT_BURST)) {
            world_apply_mod_command(mod->game->world, command, events);
        } else {
            mod_instance_warn_of_drop(mod->instance, "kills, teleports, respawns and brief auras");
        }
    }
    commands->queue.count = 0;
}

static bool check_teams(const ModContext *mod, const ModCall *call) {
    const Mode *mode = mod->game->ruleset.mode;
    return mode->teams || mod_call_trap(call, "the mode %s has no teams", mode->name);
}

static bool check_aura(const ModCall *call) {
    return mod_call_check_index(call, 1, AURA_COUNT) &&
           (aura_group((Aura)NUMBER(1)) != AURAS_HONOUR ||
            mod_call_trap(call, "the aura %s is for the host to give", aura_name((Aura)NUMBER(1))));
}

// A point outside the map becomes the nearest one on it.
static Vec2d point_on_map(const Map *map, float x, float y) {
    return (Vec2d){CLAMP((double)x, 0, map->width * TILE_SIZE - 1),
                   CLAMP((double)y, 0, map->height * TILE_SIZE - 1)};
}

// False if the call has trapped.
static bool read_player_command(const ModContext *mod, const ModCall *call, ModCommand *command) {
    static const ModCommandKind KINDS[MOD_IMPORT_COUNT] = {
        [MOD_IMPORT_set_score] = MOD_COMMAND_SCORE,
        [MOD_IMPORT_set_team] = MOD_COMMAND_TEAM,
        [MOD_IMPORT_give_weapon] = MOD_COMMAND_GIVE_WEAPON,
        [MOD_IMPORT_take_weapon] = MOD_COMMAND_TAKE_WEAPON,
        [MOD_IMPORT_select_weapon] = MOD_COMMAND_SELECT_WEAPON,
        [MOD_IMPORT_set_health] = MOD_COMMAND_HEALTH,
        [MOD_IMPORT_set_armor] = MOD_COMMAND_ARMOR,
        [MOD_IMPORT_teleport] = MOD_COMMAND_TELEPORT,
        [MOD_IMPORT_kill] = MOD_COMMAND_KILL,
        [MOD_IMPORT_respawn] = MOD_COMMAND_RESPAWN,
        [MOD_IMPORT_set_eliminated] = MOD_COMMAND_ELIMINATE,
        [MOD_IMPORT_set_aura] = MOD_COMMAND_AURA,
    };
    const ModParameter *parameters = mod_import(call->import)->parameters;
    *command = (ModCommand){KINDS[call->import], NUMBER(0),
                            .value = parameters[1].type == MOD_TYPE_INT ? NUMBER(1) : 0,
                            .amount = parameters[2].type == MOD_TYPE_INT ? NUMBER(2) : 0};
    if (command->kind == MOD_COMMAND_TELEPORT) {
        const Vec2d to = point_on_map(mod->scene.map, REAL(1), REAL(2));
        command->at = vec_from_units(to.x, to.y);
    }
    return (command->kind != MOD_COMMAND_TEAM || check_teams(mod, call)) &&
           (command->kind != MOD_COMMAND_AURA || check_aura(call));
}

static void spawn_pickup(ModCommands *commands, const ModContext *mod, const ModCall *call) {
    const int32_t item = NUMBER(1);
    if (item >= WEAPON_COUNT && item != MOD_ITEM_HEALTH && item != MOD_ITEM_ARMOR) {
        mod_call_trap(call, "item is %d, which is no weapon, health or armor", item);
        return;
    }
    const Vec2d at = point_on_map(mod->scene.map, REAL(2), REAL(3));
    const SpawnedPickup pickup = {item == MOD_ITEM_HEALTH  ? PICKUP_HEALTH
                                  : item == MOD_ITEM_ARMOR ? PICKUP_ARMOR
                                                           : PICKUP_WEAPON,
                                  item < WEAPON_COUNT ? (Weapon)item : WEAPON_NONE, (int32_t)at.x,
                                  (int32_t)at.y};
    enqueue(commands, mod,
            (ModCommand){item == WEAPON_NONE ? MOD_COMMAND_CLEAR_PICKUP : MOD_COMMAND_SPAWN_PICKUP,
                         .value = NUMBER(0), .pickup = pickup});
}

static void end_play(ModCommands *commands, const ModContext *mod, const ModCall *call) {
    if (NUMBER(1) == TEAM_NONE || check_teams(mod, call)) {
        enqueue(commands, mod,
                (ModCommand){call->import == MOD_IMPORT_end_round ? MOD_COMMAND_END_ROUND
                                                                  : MOD_COMMAND_END_MATCH,
                             mod_scene_player(&mod->scene, NUMBER(0)) != NULL ? NUMBER(0) : NOBODY,
                             .value = NUMBER(1)});
    }
}

static void set_bot_goal(const ModContext *mod, const ModCall *call) {
    const Player *player = mod_scene_player(&mod->scene, NUMBER(0));
    if (player != NULL && player->bot) {
        bots_set_order(mod->game->bots, NUMBER(0),
                       (BotOrder){point_on_map(mod->scene.map, REAL(1), REAL(2)), (double)REAL(3),
                                  (double)REAL(4)});
    }
}

void mod_commands_handle(ModCommands *commands, const ModContext *mod, ModCall *call) {
    ModCommand command;
    switch (call->import) {
    case MOD_IMPORT_set_team_score:
        if (check_teams(mod, call)) {
            enqueue(commands, mod,
                    (ModCommand){MOD_COMMAND_TEAM_SCORE, .value = NUMBER(0), .amount = NUMBER(1)});
        }
        break;
    case MOD_IMPORT_spawn_pickup:
        spawn_pickup(commands, mod, call);
        break;
    case MOD_IMPORT_hide_pickup:
        if (mod_call_check_index(call, 0, mod->scene.map->pickups.count)) {
            enqueue(commands, mod, (ModCommand){MOD_COMMAND_HIDE_PICKUP, .value = NUMBER(0)});
        }
        break;
    case MOD_IMPORT_end_round:
    case MOD_IMPORT_end_match:
        end_play(commands, mod, call);
        break;
    case MOD_IMPORT_set_zone:
        commands->zones[NUMBER(0)] = (ModZone){REAL(1), REAL(2), REAL(3), REAL(4)};
        commands->zone_count = MAX(commands->zone_count, NUMBER(0) + 1);
        break;
    case MOD_IMPORT_set_bot_goal:
        set_bot_goal(mod, call);
        break;
    default:
        if (read_player_command(mod, call, &command) &&
            mod_scene_player(&mod->scene, command.player) != NULL) {
            enqueue(commands, mod, command);
        }
    }
}

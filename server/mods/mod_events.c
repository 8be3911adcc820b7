#include "server/mods/mod_events.h"

#define CALL(name, ...)                                                                            \
    events->call(events->context, MOD_EXPORT_##name, (ModEvent){.arguments = {__VA_ARGS__}})

// Everyone's leaving comes first, so that a mod never counts more players than there are.
void mod_events_report_players(ModEvents *events, const ModContext *mod) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        SeenPlayer *seen = &events->players[id];
        const Player *player = seen->present ? mod_scene_player(&mod->scene, id) : NULL;
        if (seen->present && (player == NULL || player->generation != seen->generation)) {
            *seen = (SeenPlayer){0};
            CALL(on_leave, id);
        }
    }
    FOR_EACH_ID (id, mod->scene.state->player_ids) {
        SeenPlayer *seen = &events->players[id];
        const Player *player = mod_scene_player(&mod->scene, id);
        if (player != NULL && !seen->present) {
            *seen = (SeenPlayer){true, player->generation, player->team, 0};
            CALL(on_join, id);
        } else if (player != NULL && player->team != seen->team) {
            seen->team = player->team;
            CALL(on_team_change, id, (int32_t)player->team);
        }
    }
}

void mod_events_note_commands(ModEvents *events, const ModCommands *commands) {
    for (int32_t i = 0; i < commands->queue.count; i++) {
        const ModCommand *command = &commands->queue.items[i];
        if (command->kind == MOD_COMMAND_TEAM &&
            events->players[command->player].team != TEAM_SPECTATORS) {
            events->players[command->player].team = (Team)command->value;
        }
    }
}

static PlayerId if_present(const ModEvents *events, PlayerId id) {
    return id != NOBODY && events->players[id].present ? id : NOBODY;
}

static void report_flag(const ModEvents *events, const Map *map, const Event *event,
                        ModFlagAction action) {
    CALL(on_flag, if_present(events, event->tee), (int32_t)action,
         (int32_t)map->flags.items[event->amount].team);
}

static void report_tee_event(const ModEvents *events, const Map *map, const Event *event) {
    switch (event->kind) {
    case EVENT_SPAWN:
        CALL(on_spawn, event->tee);
        break;
    case EVENT_HIT:
        CALL(on_hit, event->tee, if_present(events, event->other), (int32_t)event->weapon,
             event->amount);
        break;
    case EVENT_KILL:
        CALL(on_death, event->tee, if_present(events, event->other), (int32_t)event->weapon);
        break;
    case EVENT_PICKUP:
    case EVENT_SPAWNED_PICKUP: {
        const Spot pickup = event_pickup(event, map);
        CALL(on_pickup, event->tee, mod_item_of(&pickup),
             event->kind == EVENT_PICKUP ? -1 : event->shot);
        break;
    }
    case EVENT_FINISH:
        CALL(on_finish, event->tee, (int32_t)MIN(event->lap_ns / 1000000, INT32_MAX));
        break;
    default:
        break;
    }
}

static void report_event(const ModEvents *events, const Map *map, const Event *event) {
    if (event->kind >= EVENT_FLAG_TAKEN && event->kind <= EVENT_FLAG_CAPTURED) {
        report_flag(events, map, event, (ModFlagAction)(event->kind - EVENT_FLAG_TAKEN));
    } else if (if_present(events, event->tee) != NOBODY) {
        report_tee_event(events, map, event);
    }
}

_Static_assert(EVENT_FLAG_DROPPED - EVENT_FLAG_TAKEN == MOD_FLAG_DROPPED &&
                   EVENT_FLAG_RETURNED - EVENT_FLAG_TAKEN == MOD_FLAG_RETURNED &&
                   EVENT_FLAG_CAPTURED - EVENT_FLAG_TAKEN == MOD_FLAG_CAPTURED,
               "report_event counts on their order");

// A restart changes neither number, but sets the clock back or the countdown up.
static bool has_round_started(const Stage *before, const Stage *now) {
    const bool counts_down = now->phase == PHASE_COUNTDOWN;
    return (counts_down || phase_is_in_play(now->phase)) &&
           (now->round != before->round || now->matches != before->matches ||
            now->clock < before->clock ||
            (counts_down && (before->phase != PHASE_COUNTDOWN || now->timer > before->timer)));
}

static bool is_over(Phase phase) {
    return phase == PHASE_ROUND_OVER || phase == PHASE_RESULTS;
}

static void report_new_events(ModEvents *events, const ModContext *mod) {
    const Events *list = &mod->game->events;
    while (events->next_event < list->count) {
        const Event *event = &list->items[events->next_event++];
        if (event->stage == MAIN_STAGE) {
            report_event(events, mod->scene.map, event);
        }
    }
}

void mod_events_report_match(ModEvents *events, const ModContext *mod) {
    const Stage *stage = &mod->scene.state->stages[MAIN_STAGE];
    if (has_round_started(&events->stage, stage)) {
        events->stage = *stage;
        CALL(on_round_start, stage->round);
    }
    report_new_events(events, mod);
    const bool has_ended = is_over(stage->phase) && !is_over(events->stage.phase);
    events->stage = *stage;
    if (has_ended) {
        CALL(on_round_end, if_present(events, stage->winner), (int32_t)stage->winning_team);
        report_new_events(events, mod);
    }
}

static bool zone_holds(const ModZone *zone, Vec2d point) {
    const float x = (float)point.x - zone->x;
    const float y = (float)point.y - zone->y;
    return x >= 0 && x < zone->width && y >= 0 && y < zone->height;
}

void mod_events_report_zones(ModEvents *events, const ModContext *mod,
                             const ModCommands *commands) {
    const State *state = mod->scene.state;
    FOR_EACH_ID (id, state->player_ids) {
        SeenPlayer *seen = &events->players[id];
        for (int32_t zone = 0; seen->present && zone < commands->zone_count; zone++) {
            const bool is_inside =
                state_is_solid(state, id) &&
                zone_holds(&commands->zones[zone], vec2d_from_position(state->tees[id].position));
            if (is_inside != ((seen->zones >> zone & 1) != 0)) {
                seen->zones ^= 1U << zone;
                events->call(events->context,
                             is_inside ? MOD_EXPORT_on_zone_enter : MOD_EXPORT_on_zone_leave,
                             (ModEvent){.arguments = {id, zone}});
            }
        }
    }
}

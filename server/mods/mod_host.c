#include "server/mods/mod_host.h"

#include "server/mods/mod_events.h"
#include "server/mods/mod_store.h"
#include "server/mods/mod_tunings.h"
#include "server/net/notify.h"
#include "shared/mod/mod_limits.h"

#include <string.h>

// Something that a player has sent.
typedef struct {
    ModExportId function;
    PlayerId player;
    uint8_t generation;
    int32_t number, size;
    uint8_t data[MAX((int)MOD_MAX_MESSAGE, (int)CHAT_SIZE)];
} Request;

// It lasts for one map.
typedef struct {
    bool has_waited; // for its stored values
    ModStore *store;
    ModEvents events;
    ModCommands commands;
    ModTunings tunings;
    ModMessages messages;
    LIST(Request) requests;
} RunningMod;

struct ModHost {
    ModContext context;
    RunningMod mod;
    Store *database;
    LIST(ModStore *) stores; // of every mod that has been played
};

static const char *name_of(const void *context, PlayerId id) {
    return roster_name(((const ModContext *)context)->roster, id);
}

static ModTee tee_of(const void *context, PlayerId id) {
    const Tee *tee = &((const ModContext *)context)->scene.state->tees[id];
    return tee->state == TEE_ABSENT
               ? (ModTee){0}
               : (ModTee){tee, vec2d_from_position(tee->position),
                          vec2d_from_velocity(tee->velocity), angle_to_radians(tee->input.aim)};
}

// The world has two states, and each step makes the other one current.
static void update_scene(ModContext *context) {
    const Game *game = context->game;
    context->scene =
        (ModScene){game->world->map, game_state(game), MAIN_STAGE, &game->tunings->common,
                   context,          name_of,          tee_of};
}

static void handle_import(void *context, ModCall *call) {
    ModHost *host = context;
    switch (mod_import(call->import)->group) {
    case MOD_GROUP_COMMANDS:
        mod_commands_handle(&host->mod.commands, &host->context, call);
        break;
    case MOD_GROUP_TUNINGS:
        mod_tunings_handle(&host->mod.tunings, &host->context, call);
        break;
    case MOD_GROUP_STORE:
        mod_store_handle(host->mod.store, &host->context, call);
        break;
    default:
        mod_messages_handle(&host->mod.messages, &host->context, call);
    }
}

// The commands of a function that has trapped are never applied.
static void finish_call(ModHost *host, bool is_on) {
    RunningMod *mod = &host->mod;
    mod_messages_end_page(&mod->messages, &host->context);
    if (is_on) {
        mod_events_note_commands(&mod->events, &mod->commands);
        mod_commands_apply(&mod->commands, &host->context);
    }
}

static void call_export(void *context, ModExportId id, ModEvent event) {
    ModHost *host = context;
    if (id == MOD_EXPORT_on_leave) {
        mod_tunings_clear_player(&host->mod.tunings, &host->context, event.arguments[0]);
        bots_set_order(host->context.game->bots, event.arguments[0], (BotOrder){0});
    }
    if (mod_instance_exports(host->context.instance, id)) {
        finish_call(host, mod_instance_call(host->context.instance, id, event));
    }
}

ModHost *mod_host_create(const ModContext *context, Store *store) {
    ModHost *host = NEW(ModHost);
    host->context = *context;
    host->database = store;
    return host;
}

static void stop(ModHost *host) {
    mod_instance_destroy(host->context.instance);
    host->context.instance = NULL;
    free(host->mod.commands.queue.items);
    free(host->mod.requests.items);
    host->mod = (RunningMod){.events = {.call = call_export, .context = host}};
}

void mod_host_destroy(ModHost *host) {
    stop(host);
    for (int32_t i = 0; i < host->stores.count; i++) {
        mod_store_destroy(host->stores.items[i]);
    }
    free(host->stores.items);
    free(host);
}

static ModStore *store_of(ModHost *host, const char *name) {
    for (int32_t i = 0; i < host->stores.count; i++) {
        if (mod_store_is_for(host->stores.items[i], name)) {
            return host->stores.items[i];
        }
    }
    return *LIST_ADD(host->stores) = mod_store_create(host->database, name);
}

void mod_host_take_answer(ModHost *host, const StoreQuery *answer) {
    mod_store_take_answer(store_of(host, answer->mod), answer, host->context.clock->now);
}

static const ActiveMod *rules_mod(const ModHost *host) {
    const Ruleset *ruleset = &host->context.game->ruleset;
    return &ruleset->mods[ruleset_rules_slot(ruleset)];
}

void mod_host_restart(ModHost *host) {
    stop(host);
    if (game_has_mod_rules(host->context.game)) {
        host->mod.store = store_of(host, rules_mod(host)->mod->manifest.name);
    }
}

static void respawn_everyone(Game *game) {
    FOR_EACH_ID (id, game_state(game)->player_ids) {
        world_apply_mod_command(game->world, &(ModCommand){MOD_COMMAND_RESPAWN, .player = id},
                                &game->events);
    }
}

// A mod's clock stands still during a pause.
static Seconds mod_time(const ModContext *context) {
    return context->clock->now - game_state(context->game)->pause.steps * STEP_SECONDS;
}

// False while it waits for its stored values.
static bool start(ModHost *host) {
    ModContext *context = &host->context;
    const ActiveMod *active = rules_mod(host);
    const bool uses_store = mod_module_imports(active->mod->server, MOD_IMPORT_store_get) ||
                            mod_module_imports(active->mod->server, MOD_IMPORT_store_set);
    if (uses_store && !mod_store_load(host->mod.store, context->clock->now)) {
        host->mod.has_waited = true;
        return false;
    }
    if (host->mod.has_waited) {
        respawn_everyone(context->game); // it has missed their on_spawn
        host->mod.events.next_event = context->game->events.count;
    }
    ModSetup setup = {*active, MOD_SERVER, random_next(&context->game->random), &context->scene,
                      .context = host};
    for (ModGroup group = MOD_GROUP_COMMANDS; group <= MOD_GROUP_STORE; group++) {
        setup.handlers[group] = handle_import;
    }
    context->instance = mod_instance_create(&setup, mod_time(context));
    finish_call(host, mod_instance_start(context->instance));
    return true;
}

static void enqueue(ModHost *host, Request request, const void *data) {
    const Player *player =
        request.player != NOBODY ? &game_state(host->context.game)->players[request.player] : NULL;
    if (player != NULL && host->mod.requests.count < MOD_MAX_WAITING_REQUESTS) {
        request.generation = player->generation;
        memcpy(request.data, data, (size_t)request.size);
        *LIST_ADD(host->mod.requests) = request;
    }
}

void mod_host_receive(ModHost *host, Client *client, const ModData *data) {
    const bool is_button = data->kind == MOD_DATA_BUTTON;
    if (host->context.instance != NULL && client->mod.is_up_to_date &&
        data->slot == host->context.game->mod.state.slot &&
        (is_button || data->kind == MOD_DATA_MESSAGE) &&
        rate_limiter_allow(&client->mod.messages, host->context.clock->now,
                           1.0 / MOD_CLIENT_MESSAGES_PER_SECOND, MOD_CLIENT_MESSAGE_BURST)) {
        enqueue(host,
                (Request){is_button ? MOD_EXPORT_on_client_button : MOD_EXPORT_on_client_message,
                          client->seats[data->seat].player, .number = data->number,
                          .size = is_button ? 0 : data->size},
                data->data);
    }
}

bool mod_host_queue_command(ModHost *host, PlayerId id, const char *name, const char *argument) {
    const int32_t number = mod_messages_find_command(&host->mod.messages, name);
    if (number < 0 || game_state(host->context.game)->players[id].stage != MAIN_STAGE) {
        return false;
    }
    enqueue(
        host,
        (Request){MOD_EXPORT_on_command, id, .number = number, .size = (int32_t)strlen(argument)},
        argument);
    return true;
}

const ModChatCommand *mod_host_command(const ModHost *host, int32_t number) {
    return number < host->mod.messages.command_count ? &host->mod.messages.commands[number] : NULL;
}

// Players must not be able to use up the mod's fuel, so theirs wait when half of it is gone.
static void report_requests(ModHost *host) {
    RunningMod *mod = &host->mod;
    int32_t done = 0;
    while (done < MIN(mod->requests.count, MOD_MAX_REQUESTS_PER_TICK) &&
           mod_instance_fuel(host->context.instance) > MOD_PERIOD_FUEL / 2) {
        const Request *request = &mod->requests.items[done++];
        const SeenPlayer *seen = &mod->events.players[request->player];
        if (seen->present && seen->generation == request->generation) {
            mod->messages.asker = request->function != MOD_EXPORT_on_client_message
                                      ? mod_context_client(&host->context, request->player)
                                      : NULL;
            call_export(
                host, request->function,
                (ModEvent){{request->player, request->number}, request->data, request->size});
            mod->messages.asker = NULL;
        }
    }
    if (done > 0) {
        mod->requests.count -= done;
        memmove(mod->requests.items, mod->requests.items + done,
                (size_t)mod->requests.count * sizeof(Request));
    }
}

static void update_new_clients(const ModContext *context) {
    for (int32_t i = 0; i < context->clients->list.count; i++) {
        Client *client = context->clients->list.items[i];
        if (client->state == CLIENT_PLAYING && !client->mod.is_up_to_date) {
            client->mod.is_up_to_date = true;
            client_table_send(context->clients, client,
                              &(Message){MESSAGE_MOD_DATA, .mod_data = context->game->mod.state});
            mod_tunings_send_all(context, client);
        }
    }
}

static void switch_off(ModHost *host) {
    const ModContext *context = &host->context;
    Game *game = context->game;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        mod_tunings_clear_player(&host->mod.tunings, context, id);
        bots_set_order(game->bots, id, (BotOrder){0});
    }
    host->mod.tunings.common_has_changed = false;
    mod_tunings_flush(&host->mod.tunings, context);
    game_clear_mod_overrides(game, MOD_DATA_OFF);
    mod_messages_send_to_all(context, &(Message){MESSAGE_MOD_DATA, .mod_data = game->mod.state});
    world_apply_mod_command(game->world, &(ModCommand){.kind = MOD_COMMAND_UNDO}, &game->events);
    server_event_emit(context->events, (ServerEvent){.kind = SERVER_EVENT_TUNINGS_CHANGED});
    notify_all(context->clients,
               "The mod %s has failed, and is switched off. The match goes on as %s.",
               rules_mod(host)->mod->manifest.name, game->ruleset.mode->title);
    stop(host);
}

static void run_tick(ModHost *host) {
    RunningMod *mod = &host->mod;
    const ModContext *context = &host->context;
    mod_instance_refuel(context->instance, mod_time(context));
    mod_events_report_players(&mod->events, context);
    mod_events_report_match(&mod->events, context);
    // During a pause it hears only of what commands have done, such as joining and leaving.
    if (!world_was_paused(context->game->world)) {
        mod_events_report_zones(&mod->events, context, &mod->commands);
        report_requests(host);
        call_export(host, MOD_EXPORT_on_tick, (ModEvent){0});
    }
    mod_events_report_match(&mod->events, context);
    mod->events.next_event = 0;
    mod->commands.count_this_tick = 0;
    if (mod_instance_is_on(context->instance)) {
        mod_tunings_flush(&mod->tunings, context);
        mod_messages_flush(&mod->messages, context);
    } else {
        switch_off(host);
    }
}

void mod_host_tick(ModHost *host) {
    ModContext *context = &host->context;
    if (ruleset_rules_slot(&context->game->ruleset) >= 0) {
        update_scene(context);
        update_new_clients(context);
    }
    if (game_has_mod_rules(context->game) && (context->instance != NULL || start(host))) {
        run_tick(host);
    }
    for (int32_t i = 0; i < host->stores.count; i++) {
        mod_store_flush(host->stores.items[i], context->clock->now);
    }
}

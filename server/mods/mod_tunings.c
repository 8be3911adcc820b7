#include "server/mods/mod_tunings.h"

#include "server/mods/mod_messages.h"

static void send_changes(ModTunings *tunings, const ModContext *mod) {
    if (tunings->unsent.count > 0) {
        mod_messages_send_to_all(
            mod, &(Message){MESSAGE_PLAYER_TUNINGS, .player_tunings = tunings->unsent});
        tunings->unsent.count = 0;
    }
}

static void apply(ModTunings *tunings, const ModContext *mod, PlayerTuning change) {
    player_tunings_set(mod->game->tunings, change);
    tunings->unsent.changes[tunings->unsent.count++] = change;
    if (tunings->unsent.count == MAX_SENT_PLAYER_TUNINGS) {
        send_changes(tunings, mod);
    }
}

// Undoing a change was paid for by making it.
void mod_tunings_clear_player(ModTunings *tunings, const ModContext *mod, PlayerId id) {
    const PlayerTunings *table = mod->game->tunings;
    for (TuningId tuning = 0; tuning < TUNING_COUNT && id_set_has(&table->tuned, id); tuning++) {
        if (player_tunings_get(table, id, tuning) != TUNING_UNSET) {
            apply(tunings, mod, (PlayerTuning){id, tuning, TUNING_UNSET});
        }
    }
}

static bool read_value(const ModCall *call, TuningId id, int32_t argument, int32_t *value) {
    Error error;
    return id != TUNING_COUNT &&
           (tuning_from_real(id, (double)call->arguments[argument].real, value, &error) ||
            mod_call_trap(call, "%s", error.text));
}

static void tune_player(ModTunings *tunings, const ModContext *mod, const ModCall *call,
                        TuningId id, int32_t argument) {
    PlayerTuning change = {call->arguments[0].number, id, 0};
    const bool is_valid =
        read_value(call, id, argument, &change.value) &&
        (tuning_is_per_player(id) ||
         mod_call_trap(call, "%s is the same for everyone: use tune", tuning_info(id)->name));
    if (is_valid && mod_scene_player(&mod->scene, change.player) != NULL &&
        player_tunings_get(mod->game->tunings, change.player, id) != change.value &&
        mod_call_charge(call, MOD_TUNE_FUEL) &&
        mod_context_allow(mod, &tunings->bytes, MOD_BYTES_PER_TUNING, MOD_BYTES_PER_SECOND,
                          MOD_BYTE_BURST, "tunings for single players")) {
        apply(tunings, mod, change);
    }
}

static void tune(ModTunings *tunings, const ModContext *mod, const ModCall *call) {
    const TuningId id = mod_call_tuning(call, 0);
    int32_t value = 0;
    if (read_value(call, id, 1, &value) && mod->game->mod.tunings.values[id] != value) {
        mod->game->mod.tunings.values[id] = value;
        tunings->common_has_changed = true;
    }
}

void mod_tunings_handle(ModTunings *tunings, const ModContext *mod, ModCall *call) {
    const int32_t number = call->arguments[0].number;
    switch (call->import) {
    case MOD_IMPORT_tune:
        tune(tunings, mod, call);
        break;
    case MOD_IMPORT_tune_player:
        tune_player(tunings, mod, call, mod_call_tuning(call, 1), 2);
        break;
    case MOD_IMPORT_set_fov:
        tune_player(tunings, mod, call, TUNING_fov_base, 1);
        break;
    case MOD_IMPORT_lock_teams:
        tunings->common_has_changed |= mod->game->mod.locks_teams != (number != 0);
        mod->game->mod.locks_teams = number != 0;
        break;
    default:
        assert(call->import == MOD_IMPORT_reset_tunings);
        if (mod_scene_player(&mod->scene, number) != NULL && mod_call_charge(call, MOD_TUNE_FUEL)) {
            mod_tunings_clear_player(tunings, mod, number);
        }
    }
}

void mod_tunings_flush(ModTunings *tunings, const ModContext *mod) {
    send_changes(tunings, mod);
    if (tunings->common_has_changed &&
        rate_limiter_allow(&tunings->retunes, mod->clock->now, 1.0 / MOD_RETUNES_PER_SECOND,
                           MOD_RETUNE_BURST)) {
        tunings->common_has_changed = false;
        server_event_emit(mod->events, (ServerEvent){.kind = SERVER_EVENT_TUNINGS_CHANGED});
    }
}

void mod_tunings_send_all(const ModContext *mod, const Client *client) {
    const PlayerTunings *table = mod->game->tunings;
    Message message = {.kind = MESSAGE_PLAYER_TUNINGS};
    PlayerTuningsMessage *batch = &message.player_tunings;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        for (TuningId tuning = 0; tuning < TUNING_COUNT && id_set_has(&table->tuned, id);
             tuning++) {
            const int32_t value = player_tunings_get(table, id, tuning);
            if (value != TUNING_UNSET) {
                batch->changes[batch->count++] = (PlayerTuning){id, tuning, value};
            }
            if (batch->count == MAX_SENT_PLAYER_TUNINGS) {
                client_table_send(mod->clients, client, &message);
                batch->count = 0;
            }
        }
    }
    if (batch->count > 0) {
        client_table_send(mod->clients, client, &message);
    }
}

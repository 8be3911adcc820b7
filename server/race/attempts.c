// Attempts at a race: from the recorder to their runners, the judge and the records.
#include "server/core.h"

#include "shared/base/log.h"
#include "shared/base/text.h"

enum {
    SHORTEST_KEPT = STEPS_PER_SECOND,
    MOST_UNFINISHED_WAITING = 1 << 21, // keystrokes, of 16 bytes each
    MOST_WAITING = 1 << 23,
};

static void tell(Server *server, const Client *client, int32_t seat, const Run *run,
                 LapUpdate update, const Split *split) {
    if (client != NULL) {
        const uint32_t step = run->start.step + (uint32_t)MAX(run->steps, 1);
        client_send(server, client,
                    &(Message){MESSAGE_LAP, .lap = {update, seat, run->id, run->runners, step,
                                                    split != NULL ? *split : (Split){0}}});
    }
}

// The runner may have left since, and someone else have their number.
static const Client *client_of(const Server *server, const Run *run) {
    const Player *player = &server_state(server)->players[run->runner];
    const bool same = player->present &&
                      player->generation == run_find_player(run, run->runner)->player.generation;
    return same ? server->members[run->runner].client : NULL;
}

static bool is_mate(const Run *run, const RecordedPlayer *recorded) {
    return run->runners > 1 && recorded->id != run->runner &&
           recorded->player.team != TEAM_SPECTATORS;
}

static void on_began(void *context, Run *run) {
    Server *server = context;
    run->date = server_date(server);
    run->profile = server->members[run->runner].profile;
    char mates[2 * TITLE_SIZE] = "";
    for (int32_t i = 0; i < run->start.players.count; i++) {
        const RecordedPlayer *recorded = &run->start.players.items[i];
        if (is_mate(run, recorded)) {
            text_append(mates, sizeof mates, "%s%s", mates[0] != '\0' ? ", " : "",
                        server->members[recorded->id].profile.name);
        }
    }
    text_copy(run->teammates, sizeof run->teammates, mates);
    tell(server, client_of(server, run), server->seat_of[run->runner], run, LAP_UPDATE_START, NULL);
}

static void on_passed(void *context, const Run *run, const Split *split) {
    Server *server = context;
    tell(server, client_of(server, run), server->seat_of[run->runner], run, LAP_UPDATE_SPLIT,
         split);
}

static void on_ended(void *context, Run *run, bool too_long) {
    Server *server = context;
    const Client *client = client_of(server, run);
    const int8_t seat = server->seat_of[run->runner];
    const bool finished = run_is_finished(run);
    const bool has_room = run_verifier_backlog(server->verifier) <
                          (finished ? MOST_WAITING : MOST_UNFINISHED_WAITING);
    if (!finished || !has_room) {
        tell(server, client, seat, run, finished ? LAP_UPDATE_REJECTED : LAP_UPDATE_ABANDONED,
             NULL);
    }
    if (client != NULL && too_long) {
        chat_tell(server, client,
                  "This lap has grown too long to record, and will set no record. "
                  "A stage of your own allows the most: /open race");
    } else if (client != NULL && finished && !has_room) {
        chat_tell(server, client,
                  "The server has too many laps to check, and cannot count this one.");
    }
    if (client == NULL || too_long || !has_room || (!finished && run->steps < SHORTEST_KEPT)) {
        run_destroy(run);
        return;
    }
    VerifyJob *attempt = NEW(VerifyJob);
    *attempt = (VerifyJob){run, client->peer, seat, .key = client->key};
    run_verifier_submit(server->verifier, attempt, server->world->map);
}

void attempts_stop(Server *server) {
    run_recorder_destroy(server->recorder);
    server->recorder = NULL;
}

void attempts_start(Server *server) {
    server->recorder =
        run_recorder_create(server->world, &server->config.tunings,
                            (RunRecorderCallbacks){on_began, on_passed, on_ended, server});
}

// Each member of a team has a run of their own, and one speaks for all.
static bool speaks_for_team(const Run *run) {
    for (int32_t i = 0; i < run->start.players.count; i++) {
        if (is_mate(run, &run->start.players.items[i]) &&
            run->start.players.items[i].id < run->runner) {
            return false;
        }
    }
    return true;
}

static void accept(Server *server, const Client *client, const VerifyJob *attempt) {
    const Run *run = attempt->run;
    tell(server, client, attempt->seat, run, LAP_UPDATE_VERIFIED, NULL);
    if (speaks_for_team(run)) {
        char deed[CHAT_SIZE];
        text_copy(deed, sizeof deed, run->profile.name);
        text_append(deed, sizeof deed, "%s%s finished %s in %s", run->runners > 1 ? " and " : "",
                    run->teammates, run->map_name, lap_time_text(run_time_ns(run)).text);
        log_info("%s", deed);
        if (client != NULL && permissions_find_sanction(server, client, SANCTION_MUTE) == NULL) {
            server_announce(server, "%s", deed);
        }
    }
    records_add(server, attempt);
}

void attempts_deliver_verdicts(Server *server, bool wait) {
    for (VerifyJob *attempt; (attempt = run_verifier_take(server->verifier, wait)) != NULL;
         verify_job_destroy(attempt)) {
        Client *client = clients_find(server, attempt->peer);
        if (attempt->verified) {
            accept(server, client, attempt);
        } else if (run_is_finished(attempt->run)) {
            log_warning("the lap of %s is rejected: %s", attempt->run->profile.name,
                        attempt->fault.text);
            tell(server, client, attempt->seat, attempt->run, LAP_UPDATE_REJECTED, NULL);
            continue;
        }
        if (client != NULL) {
            run_sender_post(client, RUN_TRANSFER_ATTEMPT, &attempt->packed);
        }
    }
}

#include "server/race/attempts.h"

#include "server/net/notify.h"
#include "server/net/run_sender.h"
#include "server/race/leaderboard.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"
#include "shared/sim/race.h"

enum {
    MAX_UNFINISHED_BACKLOG = 1 << 21, // input changes, of 16 bytes each
    MAX_BACKLOG = 1 << 23,
};

static void send_update(const RaceService *race, const Client *client, int32_t seat, const Run *run,
                        LapUpdate update, const Split *split) {
    if (client != NULL) {
        const uint32_t step = run->start.step + (uint32_t)MAX(run->steps, 1);
        client_table_send(race->clients, client,
                          &(Message){MESSAGE_LAP, .lap = {update, seat, run->id, run->runners, step,
                                                          split != NULL ? *split : (Split){0}}});
    }
}

// The runner may have left since, and someone else have their id.
static const Client *client_of(const RaceService *race, const Run *run) {
    const Player *player = &game_state(race->game)->players[run->runner];
    const bool same = player->present &&
                      player->generation == run_find_player(run, run->runner)->player.generation;
    return same ? race->roster->slots[run->runner].client : NULL;
}

static bool is_teammate(const Run *run, const RecordedPlayer *recorded) {
    return run->runners > 1 && recorded->id != run->runner &&
           recorded->player.team != TEAM_SPECTATORS;
}

static void on_start(void *context, Run *run) {
    const RaceService *race = context;
    run->date = server_clock_date(race->clock);
    run->profile = race->roster->slots[run->runner].profile;
    char teammates[2 * TITLE_SIZE] = "";
    for (int32_t i = 0; i < run->start.players.count; i++) {
        const RecordedPlayer *recorded = &run->start.players.items[i];
        if (is_teammate(run, recorded)) {
            text_append(teammates, sizeof teammates, "%s%s", teammates[0] != '\0' ? ", " : "",
                        roster_name(race->roster, recorded->id));
        }
    }
    text_copy(run->teammates, sizeof run->teammates, teammates);
    send_update(race, client_of(race, run), race->roster->seat_of[run->runner], run,
                LAP_UPDATE_START, NULL);
}

static void on_split(void *context, const Run *run, const Split *split) {
    const RaceService *race = context;
    send_update(race, client_of(race, run), race->roster->seat_of[run->runner], run,
                LAP_UPDATE_SPLIT, split);
}

static void on_end(void *context, Run *run, bool too_long) {
    const RaceService *race = context;
    const Client *client = client_of(race, run);
    const int8_t seat = race->roster->seat_of[run->runner];
    const bool finished = run_is_finished(run);
    const bool has_room =
        run_verifier_backlog(race->verifier) < (finished ? MAX_BACKLOG : MAX_UNFINISHED_BACKLOG);
    if (!finished || !has_room) {
        send_update(race, client, seat, run, finished ? LAP_UPDATE_REJECTED : LAP_UPDATE_ABANDONED,
                    NULL);
    }
    if (client != NULL && too_long) {
        notify_client(race->clients, client,
                      "This lap has grown too long to record, and will set no record. "
                      "A stage of your own allows the most: /open race");
    } else if (client != NULL && finished && !has_room) {
        notify_client(race->clients, client,
                      "The server has too many laps to check, and cannot count this one.");
    }
    if (client == NULL || too_long || !has_room || (!finished && run->steps < MIN_ATTEMPT_STEPS)) {
        run_destroy(run);
        return;
    }
    VerifyJob *job = NEW(VerifyJob);
    *job = (VerifyJob){run, client->peer, seat, .key = client->key};
    run_verifier_submit(race->verifier, job, race->game->world->map);
}

void attempts_stop(RaceService *race) {
    run_recorder_destroy(race->game->recorder);
    race->game->recorder = NULL;
}

void attempts_start(RaceService *race) {
    Game *game = race->game;
    if (!game_has_mod_rules(game) && map_has_course(game->world->map)) {
        game->recorder =
            run_recorder_create(game->world, &game->tunings->common,
                                (RunRecorderCallbacks){on_start, on_split, on_end, race});
    }
}

// Each member of a team has a run of their own, and only the one with the lowest id is announced.
static bool is_first_of_team(const Run *run) {
    for (int32_t i = 0; i < run->start.players.count; i++) {
        if (is_teammate(run, &run->start.players.items[i]) &&
            run->start.players.items[i].id < run->runner) {
            return false;
        }
    }
    return true;
}

static void accept_lap(const RaceService *race, const Client *client, const VerifyJob *job) {
    const Run *run = job->run;
    send_update(race, client, job->seat, run, LAP_UPDATE_VERIFIED, NULL);
    if (is_first_of_team(run)) {
        char text[CHAT_SIZE];
        text_copy(text, sizeof text, run->profile.name);
        text_append(text, sizeof text, "%s%s finished %s in %s", run->runners > 1 ? " and " : "",
                    run->teammates, run->map_name, lap_time_text(run_time_ns(run)).text);
        log_info("%s", text);
        if (client != NULL &&
            permissions_find_sanction(race->permissions, client, SANCTION_MUTE) == NULL) {
            notify_all(race->clients, "%s", text);
        }
    }
    leaderboard_add(race, job);
}

void attempts_handle_results(const RaceService *race, bool wait) {
    for (VerifyJob *job; (job = run_verifier_take(race->verifier, wait)) != NULL;
         verify_job_destroy(job)) {
        Client *client = client_table_find(race->clients, job->peer);
        if (job->verified) {
            accept_lap(race, client, job);
        } else if (run_is_finished(job->run)) {
            log_warning("the lap of %s is rejected: %s", job->run->profile.name, job->fault.text);
            send_update(race, client, job->seat, job->run, LAP_UPDATE_REJECTED, NULL);
            continue;
        }
        if (client != NULL) {
            run_sender_post(client, RUN_TRANSFER_ATTEMPT, &job->packed);
        }
    }
}

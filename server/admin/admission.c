#include "server/admin/admission.h"

#include <stdio.h>

enum { MAX_QUEUE_LENGTH = 64, MAX_LEAVERS = 2 * MAX_PLAYERS };

static const Seconds RESUME_TIME = 180;

void admission_release(Admission *admission) {
    password_check_destroy(admission->password_check);
    free(admission->leavers.items);
}

static void remember_seat(Admission *admission, const Game *game, const Client *client,
                          int32_t seat) {
    int32_t kept = 0;
    for (int32_t i = admission->leavers.count >= MAX_LEAVERS; i < admission->leavers.count; i++) {
        if (admission->leavers.items[i].until > admission->clock->now) {
            admission->leavers.items[kept++] = admission->leavers.items[i];
        }
    }
    admission->leavers.count = kept;
    const PlayerId id = client->seats[seat].player;
    const ResumeState resume_state = game_state(game)->players[id].present
                                         ? roster_resume_state(admission->roster, game, id)
                                         : admission->roster->slots[id].resume_state;
    *LIST_ADD(admission->leavers) = (RecentLeaver){client->key,
                                                   client->token,
                                                   admission->clock->now + RESUME_TIME,
                                                   seat,
                                                   {resume_state, admission->roster->stats[id]}};
}

void admission_remember(Admission *admission, const Game *game, const Client *client) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (client->seats[seat].player != NOBODY) {
            remember_seat(admission, game, client, seat);
        }
    }
}

void admission_extend_resume_time(Admission *admission, Seconds by) {
    for (int32_t i = 0; i < admission->leavers.count; i++) {
        RecentLeaver *leaver = &admission->leavers.items[i];
        leaver->until += leaver->until > admission->clock->now ? by : 0;
    }
}

static void forget_main_stage_score(ResumeState *resume_state) {
    if (resume_state->stage == MAIN_STAGE) {
        resume_state->score = 0;
    }
}

void admission_forget_scores(Admission *admission) {
    for (int32_t i = 0; i < admission->leavers.count; i++) {
        forget_main_stage_score(&admission->leavers.items[i].comeback.resume_state);
    }
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        forget_main_stage_score(&admission->roster->slots[id].resume_state);
    }
}

static bool has_resume_token(const Client *client, PublicKey key, const ResumeToken *token) {
    return keys_equal(client->key, key) &&
           secrets_equal(&client->join.resume, token, sizeof *token);
}

// What that seat was on the client's earlier connection, or NULL.
static RecentLeaver *find_leaver(const Admission *admission, const Client *client, int32_t seat) {
    for (int32_t i = 0; i < admission->leavers.count; i++) {
        RecentLeaver *leaver = &admission->leavers.items[i];
        if (leaver->seat == seat && leaver->until > admission->clock->now &&
            has_resume_token(client, leaver->key, &leaver->token)) {
            return leaver;
        }
    }
    return NULL;
}

// If another of its seats has opened their stage again, this one follows it there.
static void follow_reopened_stage(const Admission *admission, const Client *client,
                                  ResumeState *resume) {
    const Game *game = admission->seating->game;
    for (int32_t seat = 0; seat < MAX_SEATS && resume->reopens; seat++) {
        const PlayerId id = client->seats[seat].player;
        if (id == NOBODY || !game_state(game)->players[id].present) {
            continue;
        }
        const ResumeState *other = &admission->roster->slots[id].resume_state;
        if (other->reopens && other->stage == resume->stage) {
            resume->reopens = false;
            resume->stage = game_state(game)->players[id].stage;
            resume->stage_generation = game_state(game)->stages[resume->stage].generation;
            resume->match = game_match_number(game, resume->stage);
        }
    }
}

void admission_change_seat(Admission *admission, Client *client, const SeatMessage *message) {
    RecentLeaver *leaver = find_leaver(admission, client, message->seat);
    if (leaver != NULL) {
        follow_reopened_stage(admission, client, &leaver->comeback.resume_state);
    }
    seats_receive_change(admission->seating, client, message,
                         leaver != NULL ? &leaver->comeback : NULL);
    if (leaver != NULL && client->seats[message->seat].player != NOBODY) {
        leaver->until = 0;
    }
}

static bool try_join(Admission *admission, Client *client) {
    RecentLeaver *leaver = find_leaver(admission, client, 0);
    if (!seats_take(admission->seating, client, 0, &client->join.profile,
                    leaver != NULL ? &leaver->comeback : NULL)) {
        return false;
    }
    if (leaver != NULL) {
        leaver->until = 0;
    }
    seats_send_welcome(admission->seating, client);
    roster_send_profiles(admission->roster, client);
    return true;
}

// The old connection may be dead without the server knowing yet. Returns whether there was one.
static bool drop_earlier_connection(Admission *admission, const Client *client) {
    for (int32_t i = 0; i < admission->clients->list.count; i++) {
        Client *earlier = admission->clients->list.items[i];
        if (client_has_joined(earlier) && has_resume_token(client, earlier->key, &earlier->token)) {
            client_table_drop(admission->clients, earlier, DISCONNECT_REFUSED,
                              "you joined again from another connection");
            return true;
        }
    }
    return false;
}

static int32_t queue_length(const Admission *admission) {
    int32_t length = 0;
    for (int32_t i = 0; i < admission->clients->list.count; i++) {
        length += admission->clients->list.items[i]->state == CLIENT_QUEUED;
    }
    return length;
}

// Drops the client unless the verdict is PASSWORD_ACCEPTED or PASSWORD_PENDING.
static PasswordVerdict check_password(Admission *admission, Client *client) {
    static const GoodbyeMessage REFUSALS[] = {
        [PASSWORD_MISSING] = {DISCONNECT_PASSWORD, "this server needs a password"},
        [PASSWORD_WRONG] = {DISCONNECT_PASSWORD, "wrong password"},
        [PASSWORD_RATE_LIMITED] = {DISCONNECT_REFUSED,
                                   "too many wrong passwords have been tried; wait a minute"},
        [PASSWORD_FAILED] = {DISCONNECT_REFUSED,
                             "the server has too little memory to check a password"},
    };
    const ConnectedMessage connected = {client->address, client->key, .binding = client->binding};
    const PasswordVerdict verdict =
        password_check(admission->password_check, admission->config->password, &connected,
                       client->join.has_proof ? &client->join.proof : NULL, admission->clock->now);
    if (verdict != PASSWORD_ACCEPTED && verdict != PASSWORD_PENDING) {
        client_table_drop(admission->clients, client, REFUSALS[verdict].cause,
                          REFUSALS[verdict].reason);
    }
    return verdict;
}

static bool drop_if_banned(Admission *admission, Client *client) {
    const Sanction *ban = permissions_find_sanction(admission->permissions, client, SANCTION_BAN);
    if (ban != NULL) {
        char reason[REASON_SIZE];
        snprintf(reason, sizeof reason, "you are banned for %lld more minutes: %s",
                 (long long)((permissions_seconds_left(admission->permissions, ban) + 59) / 60),
                 ban->reason);
        client_table_drop(admission->clients, client, DISCONNECT_REFUSED, reason);
    }
    return ban != NULL;
}

static void admit(Admission *admission, Client *client) {
    if (drop_if_banned(admission, client) ||
        check_password(admission, client) != PASSWORD_ACCEPTED) {
        return;
    }
    if ((drop_earlier_connection(admission, client) || queue_length(admission) == 0) &&
        try_join(admission, client)) {
        return;
    }
    if (queue_length(admission) < MAX_QUEUE_LENGTH) {
        client->state = CLIENT_QUEUED;
    } else {
        client_table_drop(admission->clients, client, DISCONNECT_REFUSED,
                          "the server is full, and so is its queue");
    }
}

void admission_request(Admission *admission, Client *client, const JoinMessage *join) {
    client->join = *join;
    client->state = CLIENT_VERIFYING;
    admit(admission, client);
}

// In order of connecting. Admitting one can remove others, so they are found again by their peers.
static void admit_verifying(Admission *admission) {
    LIST(PeerId) peers = {0};
    for (int32_t i = 0; i < admission->clients->list.count; i++) {
        if (admission->clients->list.items[i]->state == CLIENT_VERIFYING) {
            *LIST_ADD(peers) = admission->clients->list.items[i]->peer;
        }
    }
    for (int32_t i = 0; i < peers.count; i++) {
        admit(admission, client_table_find(admission->clients, peers.items[i]));
    }
    free(peers.items);
}

void admission_update(Admission *admission) {
    admit_verifying(admission);
    // A ban or the password may have changed while they waited.
    bool pending = false;
    for (int32_t i = admission->clients->list.count - 1; i >= 0; i--) {
        Client *client = admission->clients->list.items[i];
        if (client->state == CLIENT_QUEUED && !drop_if_banned(admission, client)) {
            pending |= check_password(admission, client) == PASSWORD_PENDING;
        }
    }
    int32_t waiting = 0;
    for (int32_t i = 0; i < admission->clients->list.count && !pending; i++) {
        Client *client = admission->clients->list.items[i];
        if (client->state != CLIENT_QUEUED || (waiting == 0 && try_join(admission, client))) {
            continue;
        }
        if (client->queue_place != ++waiting) {
            client->queue_place = waiting;
            client_table_send(admission->clients, client,
                              &(Message){MESSAGE_QUEUE, .queue = {waiting}});
        }
    }
}

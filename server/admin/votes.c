#include "server/admin/votes.h"

#include "server/admin/vote_choices.h"
#include "server/admin/vote_options.h"
#include "server/net/notify.h"
#include "shared/base/hash.h"
#include "shared/base/log.h"

#include <math.h>
#include <string.h>

enum { COOLDOWN_SECONDS = 60 };

static const Seconds VOTE_TIME = 25;

typedef struct {
    PublicKey key;
    bool yes;
} Answer;

struct Vote {
    VoteProposal proposal;
    StageId stage; // the caller's
    Team team;     // likewise
    Seconds ends;
    LIST(Answer) answers;
    int32_t yes, no, voters;
};

// Whether the vote shares any voters with that scope.
static bool overlaps(const Vote *vote, VoteScope scope, StageId stage, Team team) {
    const VoteScope widest = MIN(vote->proposal.scope, scope);
    return widest == VOTE_EVERYONE ||
           (vote->stage == stage && (widest == VOTE_STAGE || vote->team == team));
}

// A client that is loading a map may still vote on what concerns everyone.
static bool may_vote(const Votes *votes, const Vote *vote, const Client *client) {
    for (const Seat *seat = client->seats; seat < client->seats + MAX_SEATS; seat++) {
        const Player *player =
            seat->player != NOBODY ? &game_state(votes->game)->players[seat->player] : NULL;
        if (player != NULL && overlaps(vote, VOTE_TEAM, player->stage, player->team)) {
            return true;
        }
    }
    return false;
}

static Vote *vote_of(const Votes *votes, const Client *client) {
    for (int32_t i = 0; i < votes->open.count; i++) {
        if (may_vote(votes, votes->open.items[i], client)) {
            return votes->open.items[i];
        }
    }
    return NULL;
}

static Answer *answer_of(const Vote *vote, PublicKey key) {
    for (int32_t i = 0; i < vote->answers.count; i++) {
        if (keys_equal(vote->answers.items[i].key, key)) {
            return &vote->answers.items[i];
        }
    }
    return NULL;
}

static void count_answers(const Votes *votes, Vote *vote) {
    vote->yes = vote->no = vote->voters = 0;
    Client *const *clients = votes->clients->list.items;
    for (int32_t i = 0; i < votes->clients->list.count; i++) {
        bool counts = may_vote(votes, vote, clients[i]);
        for (int32_t earlier = 0; counts && earlier < i; earlier++) {
            counts = !keys_equal(clients[earlier]->key, clients[i]->key) ||
                     !may_vote(votes, vote, clients[earlier]);
        }
        const Answer *answer = counts ? answer_of(vote, clients[i]->key) : NULL;
        vote->voters += counts;
        vote->yes += answer != NULL && answer->yes;
        vote->no += answer != NULL && !answer->yes;
    }
}

static void vote_destroy(Vote *vote) {
    free(vote->answers.items);
    free(vote);
}

static bool check_may_call(const Votes *votes, const Client *client, VoteKind kind, Error *error) {
    const bool is_exempt = kind == VOTE_KIND_RESUME && keys_equal(client->key, votes->pause_caller);
    const Sanction *wait =
        is_exempt ? NULL
                  : permissions_find_sanction(votes->permissions, client, SANCTION_VOTE_WAIT);
    return (votes->live_config->config->votes || FAIL(error, "this server has no votes")) &&
           (wait == NULL || FAIL(error, "wait %lld s before calling another",
                                 (long long)permissions_seconds_left(votes->permissions, wait)));
}

static bool check_may_open(const Votes *votes, Vote *vote, Error *error) {
    for (int32_t i = 0; i < votes->open.count; i++) {
        if (overlaps(votes->open.items[i], vote->proposal.scope, vote->stage, vote->team)) {
            return FAIL(error, "another vote is still open");
        }
    }
    count_answers(votes, vote);
    return vote->voters >= vote->proposal.min_voters ||
           FAIL(error, "that takes at least %d voters", vote->proposal.min_voters);
}

bool votes_call(Votes *votes, PlayerId caller, VoteKind kind, const char *argument) {
    const Client *client = votes->roster->slots[caller].client;
    const Player *player = &game_state(votes->game)->players[caller];
    Vote *vote = NEW(Vote);
    *vote =
        (Vote){.stage = player->stage, .team = player->team, .ends = votes->clock->now + VOTE_TIME};
    const VoteContext context = {caller, game_state(votes->game), votes->roster, votes->permissions,
                                 votes->live_config};
    Error error;
    if (!check_may_call(votes, client, kind, &error) ||
        !vote_proposal_make(&context, kind, argument, &vote->proposal, &error) ||
        !check_may_open(votes, vote, &error)) {
        const bool waits = rotation_loader_is_busy(votes->live_config->loader);
        if (!waits) {
            notify_client(votes->clients, client, "No vote: %s.", error.text);
        }
        vote_destroy(vote);
        return !waits;
    }
    log_info("%s called a vote: %s", roster_name(votes->roster, caller), vote->proposal.question);
    *LIST_ADD(vote->answers) = (Answer){client->key, true};
    *LIST_ADD(votes->open) = vote;
    if (kind == VOTE_KIND_PAUSE) {
        votes->pause_caller = client->key;
    } else if (keys_equal(client->key, votes->pause_caller)) {
        votes->pause_caller = (PublicKey){0};
    }
    // A player who is alone needs no cooldown.
    if (vote->voters > 1) {
        permissions_impose(
            votes->permissions,
            permissions_make_sanction(client, roster_name(votes->roster, client->seats[0].player),
                                      SANCTION_VOTE_WAIT, ""),
            COOLDOWN_SECONDS);
    }
    return true;
}

void votes_answer(Votes *votes, PlayerId voter, bool yes) {
    const Client *client = votes->roster->slots[voter].client;
    Vote *vote = vote_of(votes, client);
    if (vote == NULL) {
        notify_client(votes->clients, client, "There is no vote for you to answer.");
        return;
    }
    Answer *answer = answer_of(vote, client->key);
    *(answer != NULL ? answer : LIST_ADD(vote->answers)) = (Answer){client->key, yes};
}

static void end_vote(Votes *votes, int32_t index, bool passed) {
    Vote *vote = votes->open.items[index];
    votes->open.items[index] = votes->open.items[--votes->open.count];
    log_info("the vote %s: %s", passed ? "passed" : "failed", vote->proposal.question);
    for (int32_t i = 0; i < votes->clients->list.count; i++) {
        if (may_vote(votes, vote, votes->clients->list.items[i])) {
            notify_client(votes->clients, votes->clients->list.items[i], "The vote %s: %s",
                          passed ? "passed" : "failed", vote->proposal.question);
        }
    }
    if (passed) {
        server_event_emit(votes->events,
                          (ServerEvent){SERVER_EVENT_VOTE_PASSED, .text = vote->proposal.command});
    }
    vote_destroy(vote);
}

static void send_state(Votes *votes, Client *client) {
    const Vote *vote = vote_of(votes, client);
    const bool answered = vote != NULL && answer_of(vote, client->key) != NULL;
    uint64_t hash = 0;
    if (vote != NULL) {
        const uint64_t counts =
            (uint64_t)(vote->yes << 20 | vote->no << 10 | vote->voters) << 1 | answered;
        hash = hash_add((uint64_t)(vote->ends * 1000), counts) | 1;
    }
    if (hash == client->sent_vote_hash) {
        return;
    }
    client->sent_vote_hash = hash;
    Message message = {.kind = MESSAGE_VOTE};
    if (vote != NULL) {
        message.vote = (VoteMessage){true,
                                     vote->proposal.scope,
                                     "",
                                     vote->yes,
                                     vote->no,
                                     vote->voters,
                                     (int32_t)ceil(vote->ends - votes->clock->now),
                                     answered};
        memcpy(message.vote.question, vote->proposal.question, CHAT_SIZE);
    }
    client_table_send(votes->clients, client, &message);
}

// A majority of all decides at once. When time is up, so does a majority of those who answered, if
// it is more than the caller.
void votes_update(Votes *votes) {
    for (int32_t i = votes->open.count - 1; i >= 0; i--) {
        Vote *vote = votes->open.items[i];
        count_answers(votes, vote);
        const bool timed_out = votes->clock->now >= vote->ends;
        const bool passed =
            2 * vote->yes > vote->voters || (timed_out && vote->yes > MAX(vote->no, 1));
        if (passed || timed_out || 2 * vote->no >= vote->voters) {
            end_vote(votes, i, passed);
        }
    }
    for (int32_t i = 0; i < votes->clients->list.count; i++) {
        send_state(votes, votes->clients->list.items[i]);
    }
    vote_choices_send(votes->clients, votes->live_config);
}

void votes_release(Votes *votes) {
    for (int32_t i = 0; i < votes->open.count; i++) {
        vote_destroy(votes->open.items[i]);
    }
    free(votes->open.items);
}

// Calling and counting votes. Each key has one voice, however many tees or connections it has.
#include "server/admin/vote_options.h"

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

static bool concerns(const Vote *vote, VoteScope scope, StageId stage, Team team) {
    const VoteScope widest = MIN(vote->proposal.scope, scope);
    return widest == VOTE_EVERYONE ||
           (vote->stage == stage && (widest == VOTE_STAGE || vote->team == team));
}

// Someone who is loading a map keeps their say in what concerns everyone.
static bool has_a_say(const Server *server, const Vote *vote, const Client *client) {
    for (const Seat *seat = client->seats; seat < client->seats + MAX_SEATS; seat++) {
        const Player *player =
            seat->player != NOBODY ? &server_state(server)->players[seat->player] : NULL;
        if (player != NULL && concerns(vote, VOTE_TEAM, player->stage, player->team)) {
            return true;
        }
    }
    return false;
}

static Vote *vote_of(const Server *server, const Client *client) {
    for (int32_t i = 0; i < server->votes.count; i++) {
        if (has_a_say(server, server->votes.items[i], client)) {
            return server->votes.items[i];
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

static void tally(const Server *server, Vote *vote) {
    vote->yes = vote->no = vote->voters = 0;
    Client *const *clients = server->clients.items;
    for (int32_t i = 0; i < server->clients.count; i++) {
        bool counts = has_a_say(server, vote, clients[i]);
        for (int32_t earlier = 0; counts && earlier < i; earlier++) {
            counts = !keys_equal(clients[earlier]->key, clients[i]->key) ||
                     !has_a_say(server, vote, clients[earlier]);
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

static bool check_may_call(const Server *server, const Client *client, Error *error) {
    const Sanction *wait = permissions_find_sanction(server, client, SANCTION_VOTE_WAIT);
    return (server->config.votes || FAIL(error, "this server has no votes")) &&
           (wait == NULL || FAIL(error, "wait %lld s before calling another",
                                 (long long)(wait->until - server_date(server))));
}

static bool check_may_open(const Server *server, Vote *vote, Error *error) {
    for (int32_t i = 0; i < server->votes.count; i++) {
        if (concerns(server->votes.items[i], vote->proposal.scope, vote->stage, vote->team)) {
            return FAIL(error, "another vote is still open");
        }
    }
    tally(server, vote);
    return vote->voters >= vote->proposal.least_voters ||
           FAIL(error, "that takes at least %d voters", vote->proposal.least_voters);
}

bool votes_call(Server *server, PlayerId caller, const char *request) {
    const Client *client = server->members[caller].client;
    const Player *player = &server_state(server)->players[caller];
    Vote *vote = NEW(Vote);
    *vote = (Vote){.stage = player->stage, .team = player->team, .ends = server->now + VOTE_TIME};
    Error error;
    if (!check_may_call(server, client, &error) ||
        !vote_proposal_parse(server, caller, request, &vote->proposal, &error) ||
        !check_may_open(server, vote, &error)) {
        const bool waits = map_loader_is_busy(server->map_loader);
        if (!waits) {
            chat_tell(server, client, "No vote: %s.", error.text);
        }
        vote_destroy(vote);
        return !waits;
    }
    log_info("%s called a vote: %s", server->members[caller].profile.name, vote->proposal.question);
    *LIST_ADD(vote->answers) = (Answer){client->key, true};
    *LIST_ADD(server->votes) = vote;
    // Someone alone bothers nobody.
    if (vote->voters > 1) {
        permissions_impose(server,
                           permissions_make_sanction(server, client, SANCTION_VOTE_WAIT, ""),
                           COOLDOWN_SECONDS);
    }
    return true;
}

void votes_answer(Server *server, PlayerId voter, bool yes) {
    const Client *client = server->members[voter].client;
    Vote *vote = vote_of(server, client);
    if (vote == NULL) {
        chat_tell(server, client, "There is no vote for you to answer.");
        return;
    }
    Answer *answer = answer_of(vote, client->key);
    *(answer != NULL ? answer : LIST_ADD(vote->answers)) = (Answer){client->key, yes};
}

static void conclude(Server *server, int32_t index, bool passed) {
    Vote *vote = server->votes.items[index];
    server->votes.items[index] = server->votes.items[--server->votes.count];
    log_info("the vote %s: %s", passed ? "passed" : "failed", vote->proposal.question);
    for (int32_t i = 0; i < server->clients.count; i++) {
        if (has_a_say(server, vote, server->clients.items[i])) {
            chat_tell(server, server->clients.items[i], "The vote %s: %s",
                      passed ? "passed" : "failed", vote->proposal.question);
        }
    }
    if (passed) {
        server_command(server, vote->proposal.command);
    }
    vote_destroy(vote);
}

static void tell_client(Server *server, Client *client) {
    const Vote *vote = vote_of(server, client);
    const bool answered = vote != NULL && answer_of(vote, client->key) != NULL;
    uint64_t news = 0;
    if (vote != NULL) {
        const uint64_t counts =
            (uint64_t)(vote->yes << 20 | vote->no << 10 | vote->voters) << 1 | answered;
        news = hash_add((uint64_t)(vote->ends * 1000), counts) | 1;
    }
    if (news == client->vote_told) {
        return;
    }
    client->vote_told = news;
    Message message = {.kind = MESSAGE_VOTE};
    if (vote != NULL) {
        message.vote = (VoteMessage){true,
                                     vote->proposal.scope,
                                     "",
                                     vote->yes,
                                     vote->no,
                                     vote->voters,
                                     (int32_t)ceil(vote->ends - server->now),
                                     answered};
        memcpy(message.vote.question, vote->proposal.question, CHAT_SIZE);
    }
    client_send(server, client, &message);
}

// A majority of all decides at once. When time is up, so does a majority of those who answered, if
// it is more than the caller.
void votes_count(Server *server) {
    for (int32_t i = server->votes.count - 1; i >= 0; i--) {
        Vote *vote = server->votes.items[i];
        tally(server, vote);
        const bool timed_out = server->now >= vote->ends;
        const bool passed =
            2 * vote->yes > vote->voters || (timed_out && vote->yes > MAX(vote->no, 1));
        if (passed || timed_out || 2 * vote->no >= vote->voters) {
            conclude(server, i, passed);
        }
    }
    for (int32_t i = 0; i < server->clients.count; i++) {
        tell_client(server, server->clients.items[i]);
    }
}

void votes_clear(Server *server) {
    for (int32_t i = 0; i < server->votes.count; i++) {
        vote_destroy(server->votes.items[i]);
    }
    free(server->votes.items);
}

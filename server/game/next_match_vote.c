#include "server/game/next_match_vote.h"

#include <string.h>

int32_t next_match_vote_choice(const NextMatchVote *vote, const State *state, PlayerId id) {
    const Ballot *ballot = &vote->ballots[id];
    return ballot->cast && ballot->generation == state->players[id].generation ? ballot->choice
                                                                               : CHOICE_NONE;
}

bool next_match_vote_cast(NextMatchVote *vote, const State *state, PlayerId id, int32_t choice,
                          Error *error) {
    const NextMatchMessage *message = &vote->message;
    if (message->winner != CHOICE_NONE) {
        return FAIL(error, "The next match is decided.");
    }
    if (choice != CHOICE_ABSTAIN && (choice < CHOICE_REMATCH || choice > message->map_count)) {
        return FAIL(error, "That is not one of the choices.");
    }
    vote->ballots[id] = (Ballot){true, state->players[id].generation, choice};
    return true;
}

static int32_t find_winner(const NextMatchMessage *message) {
    int32_t best = CHOICE_REMATCH;
    bool tied = false;
    for (int32_t choice = 1; choice <= message->map_count; choice++) {
        if (message->votes[choice] >= message->votes[best]) {
            tied = message->votes[choice] == message->votes[best];
            best = choice;
        }
    }
    return tied ? message->default_choice : best;
}

void next_match_vote_count(NextMatchVote *vote, const State *state, const IdList *voters,
                           bool time_is_up) {
    NextMatchMessage *message = &vote->message;
    if (message->winner != CHOICE_NONE) {
        return;
    }
    memset(message->votes, 0, sizeof message->votes);
    message->voters = message->chosen = 0;
    FOR_EACH_ID (id, *voters) {
        const int32_t choice = next_match_vote_choice(vote, state, id);
        if (choice >= CHOICE_REMATCH) {
            message->votes[choice]++;
            message->chosen++;
            message->voters++;
        } else {
            message->voters += choice == CHOICE_NONE && !state->players[id].away;
        }
    }
    if (time_is_up || (message->chosen > 0 && message->chosen == message->voters)) {
        message->winner = find_winner(message);
    }
}

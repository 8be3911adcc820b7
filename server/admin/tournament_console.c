#include "server/admin/tournament_console.h"

#include "server/admin/tournament_options.h"
#include "shared/base/name.h"
#include "shared/base/text.h"
#include "shared/tournament/ranking.h"

static bool run_start(ConsoleContext *context) {
    TournamentSetup setup;
    if (!tournament_options_parse(context->rest, context->roster, context->game, &setup,
                                  &context->error) ||
        !tournament_start(context->tournament, &setup, &context->error)) {
        return false;
    }
    const Bracket *bracket = &context->tournament->view.bracket;
    console_answer(context, "the tournament starts: %s, %d entrants, best of %d",
                   FORMAT_NAMES[bracket->format], bracket->entrant_count, bracket->best_of);
    return true;
}

static bool answer_if(const ConsoleContext *context, bool is_done, const char *answer) {
    if (is_done) {
        console_answer(context, "%s", answer);
    }
    return is_done;
}

static bool run_stop(ConsoleContext *context) {
    return answer_if(context, tournament_stop(context->tournament, &context->error),
                     "the tournament is stopped");
}

static bool run_resume(ConsoleContext *context) {
    return answer_if(context, tournament_resume(context->tournament, &context->error),
                     "the tournament goes on");
}

static void list_match(const ConsoleContext *context, int32_t index) {
    const TournamentView *view = &context->tournament->view;
    const BracketMatch *match = &view->bracket.matches[index];
    const LiveMatch *live = tournament_live_match(view, index);
    char state[ENTRANT_NAME_SIZE + 32] = "";
    if (match->outcome != OUTCOME_OPEN) {
        text_append(state, sizeof state, "%s, won by %s", OUTCOME_NAMES[match->outcome],
                    tournament_entrant_name(view, match_winner(match)).text);
    } else if (live != NULL && live_match_has_stage(live)) {
        text_append(state, sizeof state, "%d:%d on stage %d", live->scores[0], live->scores[1],
                    live->stage);
    } else {
        text_append(state, sizeof state, "%s",
                    live != NULL && live->phase == LIVE_WAITING ? "waits for a player" : "to come");
    }
    console_answer(context, "match %d: %s against %s, games %d:%d, %s", index + 1,
                   tournament_entrant_name(view, match->sides[0]).text,
                   tournament_entrant_name(view, match->sides[1]).text, match_games_won(match, 0),
                   match_games_won(match, 1), state);
}

static bool run_status(ConsoleContext *context) {
    const TournamentView *view = &context->tournament->view;
    if (view->status == TOURNAMENT_NONE) {
        return answer_if(context, true, "there is no tournament");
    }
    TableRow rows[MAX_ENTRANTS];
    ranking_table(&view->bracket, rows);
    for (const TableRow *row = rows; row < rows + view->bracket.entrant_count; row++) {
        console_answer(context, "seed %d: %s, won %d, lost %d%s", row->entrant + 1,
                       tournament_entrant_name(view, row->entrant).text, row->wins, row->losses,
                       row->withdrawn ? ", withdrawn" : "");
    }
    for (int32_t index = 0; index < view->bracket.match_count; index++) {
        if (match_has_both_sides(&view->bracket.matches[index])) {
            list_match(context, index);
        }
    }
    return true;
}

static bool take_match(ConsoleContext *context, int32_t *match) {
    char word[16];
    text_take_word(&context->rest, word, sizeof word);
    int64_t number = 0;
    if (!text_to_int(word, &number)) {
        return FAIL(&context->error, "give the match's number, which `tournament status` lists");
    }
    *match = (int32_t)CLAMP(number, 0, MAX_BRACKET_MATCHES + 1) - 1;
    return true;
}

// By "seed N", or by the name of a member, who need not be on the server.
static bool take_entrant(ConsoleContext *context, int32_t *entrant) {
    const TournamentView *view = &context->tournament->view;
    const char *rest = context->rest;
    char word[NAME_SIZE];
    text_take_word(&rest, word, sizeof word);
    int64_t seed = 0;
    if (text_equal(word, "seed") && text_to_int(rest, &seed)) {
        *entrant = (int32_t)CLAMP(seed, 0, MAX_ENTRANTS + 1) - 1;
        return true;
    }
    for (*entrant = 0; *entrant < view->bracket.entrant_count; ++*entrant) {
        for (int32_t at = 0; at < view->entrants[*entrant].member_count; at++) {
            if (names_equal(view->entrants[*entrant].members[at].name,
                            rest[0] == '\0' ? word : context->rest)) {
                return true;
            }
        }
    }
    return FAIL(&context->error,
                "no entrant is called \"%s\": give a name, or \"seed\" and a number",
                context->rest);
}

static bool correct(ConsoleContext *context, CorrectionKind kind, const char *answer) {
    Correction correction = {.kind = kind};
    const bool names_entrant = kind != CORRECTION_UNDO && kind != CORRECTION_REPLAY;
    return (kind > CORRECTION_REPLAY || take_match(context, &correction.match)) &&
           (!names_entrant || take_entrant(context, &correction.entrant)) &&
           answer_if(context, tournament_correct(context->tournament, correction, &context->error),
                     answer);
}

bool console_tournament(ConsoleContext *context) {
    static const struct {
        const char *name;
        ConsoleAction *run; // NULL for a correction
        CorrectionKind correction;
        const char *answer;
    } WORDS[] = {
        {"start", .run = run_start},
        {"stop", .run = run_stop},
        {"status", .run = run_status},
        {"resume", .run = run_resume},
        {"winner", NULL, CORRECTION_WINNER, "the winner is set"},
        {"undo", NULL, CORRECTION_UNDO, "the result is taken back"},
        {"replay", NULL, CORRECTION_REPLAY, "the match is played again"},
        {"withdraw", NULL, CORRECTION_WITHDRAW, "the entrant has withdrawn"},
        {"reinstate", NULL, CORRECTION_REINSTATE, "the entrant is back in"},
    };
    char word[16];
    text_take_word(&context->rest, word, sizeof word);
    for (int32_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (text_equal_ignoring_case(word, WORDS[i].name)) {
            return WORDS[i].run != NULL ? WORDS[i].run(context)
                                        : correct(context, WORDS[i].correction, WORDS[i].answer);
        }
    }
    return FAIL(&context->error,
                "type tournament and one of: start [OPTIONS], stop, status, resume, winner MATCH "
                "NAME, undo MATCH, replay MATCH, withdraw NAME, reinstate NAME");
}

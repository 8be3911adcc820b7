#include "server/admin/tournament_options.h"

#include "shared/base/text.h"
#include "shared/tournament/draw.h"

static bool take_number(const char **text, const char *option, int32_t most, int32_t *value,
                        Error *error) {
    char word[16];
    text_take_word(text, word, sizeof word);
    int64_t number = 0;
    if (!text_to_int(word, &number) || number < 1 || number > most) {
        return FAIL(error, "%s takes a number from 1 to %d", option, most);
    }
    *value = (int32_t)number;
    return true;
}

// Players, with a slash between teams. Without any slash they all get team 1.
static bool take_players(const char **text, const Roster *roster, TournamentSetup *setup,
                         int32_t *last_team, Error *error) {
    while (**text != '\0') {
        const char *after = *text;
        char word[4];
        text_take_word(&after, word, sizeof word);
        if (text_equal(word, "/")) {
            *text = after;
            *last_team = MIN(*last_team + 1, UINT8_MAX);
            continue;
        }
        const PlayerId id = roster_take_player(roster, text, error);
        if (id == NOBODY) {
            return false;
        }
        if (setup->teams[id] != 0) {
            return FAIL(error, "%s is named twice", roster_name(roster, id));
        }
        setup->teams[id] = (uint8_t)*last_team;
    }
    return true;
}

static void draw_chosen(TournamentSetup *setup, int32_t team_size, Random *random) {
    IdList chosen = {0};
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (setup->teams[id] != 0) {
            id_list_append(&chosen, id);
        }
    }
    int32_t teams[MAX_PLAYERS];
    draw_teams(teams, chosen.count, team_size, random);
    for (int32_t i = 0; i < chosen.count; i++) {
        setup->teams[chosen.ids[i]] = (uint8_t)MIN(teams[i] + 1, UINT8_MAX);
    }
}

bool tournament_options_parse(const char *text, const Roster *roster, Game *game,
                              TournamentSetup *setup, Error *error) {
    *setup = (TournamentSetup){.best_of = 1, .wait_seconds = DEFAULT_WAIT_SECONDS};
    int32_t team_size = 1;
    int32_t last_team = 0;
    for (bool is_valid = true; text[0] != '\0';) {
        char word[32];
        text_take_word(&text, word, sizeof word);
        if (text_equal_ignoring_case(word, FORMAT_NAMES[FORMAT_KNOCKOUT])) {
            setup->format = FORMAT_KNOCKOUT;
        } else if (text_equal_ignoring_case(word, FORMAT_NAMES[FORMAT_ROUND_ROBIN])) {
            setup->format = FORMAT_ROUND_ROBIN;
        } else if (text_equal_ignoring_case(word, "best-of")) {
            is_valid = take_number(&text, word, MAX_BEST_OF, &setup->best_of, error);
        } else if (text_equal_ignoring_case(word, "teams-of")) {
            is_valid = take_number(&text, word, MAX_TEAM_SIZE, &team_size, error);
        } else if (text_equal_ignoring_case(word, "wait")) {
            is_valid = take_number(&text, word, MAX_WAIT_SECONDS, &setup->wait_seconds, error);
        } else if (text_equal_ignoring_case(word, "with")) {
            last_team = 1;
            is_valid = take_players(&text, roster, setup, &last_team, error);
        } else {
            is_valid = FAIL(error,
                            "there is no option \"%s\"; the options are: knockout, round-robin, "
                            "best-of N, teams-of N, wait SECONDS, with PLAYER...",
                            word);
        }
        if (!is_valid) {
            return false;
        }
    }
    for (PlayerId id = 0; last_team == 0 && id < MAX_PLAYERS; id++) {
        setup->teams[id] = roster_is_playing(roster, game, id);
    }
    if (last_team <= 1) {
        draw_chosen(setup, team_size, &game->random);
    }
    return true;
}

void tournament_options_append(char *line, size_t size, const TournamentSetup *setup) {
    text_append(line, size, " %s best-of %d wait %d with", FORMAT_NAMES[setup->format],
                setup->best_of, setup->wait_seconds);
    for (int32_t team = 1; team <= UINT8_MAX; team++) {
        const char *separator = " /";
        for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
            if (setup->teams[id] == team) {
                text_append(line, size, "%s #%d", separator, id);
                separator = "";
            }
        }
    }
}

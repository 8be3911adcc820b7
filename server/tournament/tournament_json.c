#include "server/tournament/tournament_json.h"

#include "shared/base/json_fields.h"
#include "shared/base/text.h"

enum { FILE_VERSION = 1 };

static void write_entrant(cJSON *json, const Entrant *entrant, const MemberIdentity *identities) {
    cJSON *members = cJSON_AddArrayToObject(json, "members");
    for (int32_t i = 0; i < entrant->member_count; i++) {
        cJSON *member = json_append_object(members);
        cJSON_AddStringToObject(member, "name", entrant->members[i].name);
        if (key_is_zero(identities[i].key)) {
            cJSON_AddStringToObject(member, "bot", skill_name(identities[i].skill));
        } else {
            cJSON_AddStringToObject(member, "key", key_text(identities[i].key).text);
            cJSON_AddNumberToObject(member, "seat", identities[i].seat);
        }
    }
}

static void write_result(cJSON *json, int32_t index, const BracketMatch *match) {
    cJSON_AddNumberToObject(json, "match", index + 1);
    cJSON_AddStringToObject(json, "outcome", OUTCOME_NAMES[match->outcome]);
    cJSON_AddNumberToObject(json, "winner", match->winner);
    cJSON *games = cJSON_AddArrayToObject(json, "games");
    for (int32_t i = 0; i < match->game_count; i++) {
        cJSON *game = json_append_object(games);
        cJSON_AddNumberToObject(game, "winner", match->games[i].winner);
        cJSON_AddNumberToObject(game, "first", match->games[i].scores[0]);
        cJSON_AddNumberToObject(game, "second", match->games[i].scores[1]);
    }
}

cJSON *tournament_to_json(int64_t date, const TournamentView *view,
                          const TournamentRecord *record) {
    const Bracket *bracket = &view->bracket;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "version", FILE_VERSION);
    cJSON_AddNumberToObject(json, "saved", (double)date);
    cJSON_AddStringToObject(json, "format", FORMAT_NAMES[bracket->format]);
    cJSON_AddNumberToObject(json, "best_of", bracket->best_of);
    cJSON_AddNumberToObject(json, "wait", record->wait_seconds);
    cJSON *entrants = cJSON_AddArrayToObject(json, "entrants");
    for (int32_t i = 0; i < bracket->entrant_count; i++) {
        cJSON *entrant = json_append_object(entrants);
        write_entrant(entrant, &view->entrants[i], record->identities[i]);
        cJSON_AddBoolToObject(entrant, "withdrawn", bracket->withdrawn[i]);
    }
    cJSON *results = cJSON_AddArrayToObject(json, "results");
    for (int32_t i = 0; i < bracket->match_count; i++) {
        const BracketMatch *match = &bracket->matches[i];
        if (match_has_both_sides(match) &&
            (match->outcome != OUTCOME_OPEN || match->game_count > 0)) {
            write_result(json_append_object(results), i, match);
        }
    }
    return json;
}

static bool read_choice(const cJSON *json, const char *key, const char *const *names, int32_t count,
                        int32_t *value, Error *error) {
    return json_get(json, key) != NULL ? json_field_choice(json, key, names, count, value, error)
                                       : FAIL(error, "\"%s\" is missing", key);
}

static bool read_member(const cJSON *json, EntrantMember *member, MemberIdentity *identity,
                        Error *error) {
    *member = (EntrantMember){.player = NOBODY};
    *identity = (MemberIdentity){0};
    text_copy(member->name, sizeof member->name, json_text_or(json, "name", ""));
    if (member->name[0] == '\0') {
        return FAIL(error, "a member has no name");
    }
    for (Skill skill = 0; skill < SKILL_COUNT; skill++) {
        if (text_equal(json_text_or(json, "bot", ""), skill_name(skill))) {
            identity->skill = skill;
            return true;
        }
    }
    if (!key_parse(json_text_or(json, "key", ""), &identity->key)) {
        return FAIL(error, "%s has neither a key nor a bot's skill", member->name);
    }
    return json_int(json, "seat", 0, MAX_SEATS - 1, &identity->seat, error);
}

static bool read_entrant(const cJSON *json, Entrant *entrant, MemberIdentity *identities,
                         Error *error) {
    const cJSON *members = NULL;
    if (!json_array(json, "members", &members, error)) {
        return false;
    }
    entrant->member_count = cJSON_GetArraySize(members);
    if (entrant->member_count < 1 || entrant->member_count > MAX_TEAM_SIZE) {
        return FAIL(error, "an entrant has 1 to %d members", MAX_TEAM_SIZE);
    }
    for (int32_t i = 0; i < entrant->member_count; i++) {
        if (!read_member(cJSON_GetArrayItem(members, i), &entrant->members[i], &identities[i],
                         error)) {
            return false;
        }
    }
    return true;
}

static bool read_game(const cJSON *json, Bracket *bracket, int32_t match, Error *error) {
    int32_t winner = 0;
    int32_t first = 0;
    int32_t second = 0;
    return json_int(json, "winner", 0, 1, &winner, error) &&
           json_int(json, "first", INT16_MIN, INT16_MAX, &first, error) &&
           json_int(json, "second", INT16_MIN, INT16_MAX, &second, error) &&
           bracket_add_game(bracket, match,
                            (GameResult){(int16_t)winner, {(int16_t)first, (int16_t)second}},
                            error);
}

static bool read_result(const cJSON *json, Bracket *bracket, Error *error) {
    int32_t number = 0;
    int32_t outcome = 0;
    int32_t winner = 0;
    const cJSON *games = NULL;
    if (!json_int(json, "match", 1, bracket->match_count, &number, error) ||
        !read_choice(json, "outcome", OUTCOME_NAMES, OUTCOME_BYE, &outcome, error) ||
        !json_int(json, "winner", 0, 1, &winner, error) ||
        !json_array(json, "games", &games, error)) {
        return false;
    }
    for (const cJSON *game = games->child; game != NULL; game = game->next) {
        if (!read_game(game, bracket, number - 1, error)) {
            return false;
        }
    }
    if (outcome > OUTCOME_PLAYED) {
        return bracket_award(bracket, number - 1, winner, (Outcome)outcome, error);
    }
    const BracketMatch *match = &bracket->matches[number - 1];
    return (match->outcome == (Outcome)outcome && match->winner == winner) ||
           FAIL(error, "the games of match %d do not give its result", number);
}

bool tournament_from_json(const cJSON *json, TournamentView *view, TournamentRecord *record,
                          int64_t *saved, Error *error) {
    Bracket *bracket = &view->bracket;
    double date = 0;
    int32_t format = 0;
    int32_t best_of = 0;
    const cJSON *entrants = NULL;
    const cJSON *results = NULL;
    if (!json_fields_check_version(json, FILE_VERSION, error) ||
        !json_number(json, "saved", &date, error) ||
        !read_choice(json, "format", FORMAT_NAMES, FORMAT_COUNT, &format, error) ||
        !json_int(json, "best_of", 1, MAX_BEST_OF, &best_of, error) ||
        !json_int(json, "wait", 1, MAX_WAIT_SECONDS, &record->wait_seconds, error) ||
        !json_array(json, "entrants", &entrants, error) ||
        !json_array(json, "results", &results, error) ||
        !bracket_create(bracket, (BracketFormat)format, cJSON_GetArraySize(entrants), best_of,
                        error)) {
        return false;
    }
    *saved = (int64_t)CLAMP(date, 0, 1e15);
    for (const cJSON *result = results->child; result != NULL; result = result->next) {
        if (!read_result(result, bracket, error)) {
            return false;
        }
    }
    for (int32_t i = 0; i < bracket->entrant_count; i++) {
        const cJSON *entrant = cJSON_GetArrayItem(entrants, i);
        bool withdrawn = false;
        if (!read_entrant(entrant, &view->entrants[i], record->identities[i], error) ||
            !json_field_bool(entrant, "withdrawn", &withdrawn, error) ||
            (withdrawn && !bracket_withdraw(bracket, i, error))) {
            return false;
        }
    }
    return true;
}

#include "server/admin/host_actions.h"

#include "server/admin/console.h"
#include "server/admin/team_commands.h"
#include "server/admin/tournament_options.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"

// Which member of the action an argument is, and how the console spells it.
typedef enum {
    ARGUMENT_NONE,
    ARGUMENT_TEXT,
    ARGUMENT_QUOTED_TEXT,
    ARGUMENT_PLAYER,
    ARGUMENT_KEY,
    ARGUMENT_VALUE,
    ARGUMENT_SECOND_VALUE,
    ARGUMENT_SWITCH, // `value`
    ARGUMENT_TEAM,   // `value`
    ARGUMENT_SKILL,  // `value`
    ARGUMENT_SEED,   // `second_value`
    ARGUMENT_TOURNAMENT,
} Argument;

static const struct {
    const char *command;
    Argument arguments[3];
} ACTIONS[] = {
    [HOST_ACTION_COMMAND] = {"", {ARGUMENT_TEXT}},
    [HOST_ACTION_MODE] = {"mode", {ARGUMENT_TEXT}},
    [HOST_ACTION_MOD] = {"mod", {ARGUMENT_QUOTED_TEXT, ARGUMENT_SWITCH}},
    [HOST_ACTION_MUTATOR] = {"mutator", {ARGUMENT_QUOTED_TEXT, ARGUMENT_SWITCH}},
    [HOST_ACTION_MAP] = {"map", {ARGUMENT_QUOTED_TEXT}},
    [HOST_ACTION_BOTS] = {"bots", {ARGUMENT_VALUE}},
    [HOST_ACTION_BOT_SKILL] = {"set bot-skill", {ARGUMENT_SKILL}},
    [HOST_ACTION_SCORE_LIMIT] = {"score-limit", {ARGUMENT_VALUE}},
    [HOST_ACTION_TIME_LIMIT] = {"set time-limit", {ARGUMENT_VALUE}},
    [HOST_ACTION_FRIENDLY_FIRE] = {"set friendly-fire", {ARGUMENT_SWITCH}},
    [HOST_ACTION_RESTART] = {"restart", {ARGUMENT_NONE}},
    [HOST_ACTION_START_MATCH] = {"start-match", {ARGUMENT_NONE}},
    [HOST_ACTION_OPEN_LOBBY] = {"lobby", {ARGUMENT_NONE}},
    [HOST_ACTION_PAUSE_MATCH] = {"pause-match", {ARGUMENT_NONE}},
    [HOST_ACTION_RESUME_MATCH] = {"resume-match", {ARGUMENT_NONE}},
    [HOST_ACTION_KICK] = {"kick", {ARGUMENT_KEY}},
    [HOST_ACTION_BAN] = {"ban", {ARGUMENT_KEY, ARGUMENT_VALUE}},
    [HOST_ACTION_UNBAN] = {"unban", {ARGUMENT_KEY}},
    [HOST_ACTION_MOVE] = {"move", {ARGUMENT_PLAYER, ARGUMENT_TEAM}},
    [HOST_ACTION_SHUFFLE] = {"shuffle", {ARGUMENT_NONE}},
    [HOST_ACTION_LOCK_TEAMS] = {"lock-teams", {ARGUMENT_SWITCH}},
    [HOST_ACTION_ROTATION_ADD] = {"rotation add", {ARGUMENT_QUOTED_TEXT}},
    [HOST_ACTION_ROTATION_REMOVE] = {"rotation remove", {ARGUMENT_VALUE}},
    [HOST_ACTION_ROTATION_MOVE] = {"rotation move", {ARGUMENT_VALUE, ARGUMENT_SECOND_VALUE}},
    [HOST_ACTION_TOURNAMENT_START] = {"tournament start", {ARGUMENT_TOURNAMENT}},
    [HOST_ACTION_TOURNAMENT_STOP] = {"tournament stop", {ARGUMENT_NONE}},
    [HOST_ACTION_TOURNAMENT_RESUME] = {"tournament resume", {ARGUMENT_NONE}},
    [HOST_ACTION_TOURNAMENT_WINNER] = {"tournament winner", {ARGUMENT_VALUE, ARGUMENT_SEED}},
    [HOST_ACTION_TOURNAMENT_UNDO] = {"tournament undo", {ARGUMENT_VALUE}},
    [HOST_ACTION_TOURNAMENT_REPLAY] = {"tournament replay", {ARGUMENT_VALUE}},
    [HOST_ACTION_TOURNAMENT_WITHDRAW] = {"tournament withdraw", {ARGUMENT_SEED}},
    [HOST_ACTION_TOURNAMENT_REINSTATE] = {"tournament reinstate", {ARGUMENT_SEED}},
    [HOST_ACTION_CLEAR_STANDINGS] = {"clear-standings", {ARGUMENT_NONE}},
};
ASSERT_ROWS(ACTIONS, HOST_ACTION_COUNT);

// A value that has no name is left out, so that the command refuses the line.
static void append_argument(ConsoleLine *line, Argument argument, const HostAction *action) {
    char *text = line->text;
    const size_t size = sizeof line->text;
    const int32_t value = action->value;
    switch (argument) {
    case ARGUMENT_NONE:
        break;
    case ARGUMENT_TEXT:
        text_append(text, size, " %s", action->text);
        break;
    case ARGUMENT_QUOTED_TEXT:
        text_append(text, size, " \"%s\"", action->text);
        break;
    case ARGUMENT_PLAYER:
        text_append(text, size, " #%d", action->player);
        break;
    case ARGUMENT_KEY:
        text_append(text, size, " %s", key_text(action->key).text);
        break;
    case ARGUMENT_VALUE:
        text_append(text, size, " %d", value);
        break;
    case ARGUMENT_SECOND_VALUE:
        text_append(text, size, " %d", action->second_value);
        break;
    case ARGUMENT_SEED:
        text_append(text, size, " seed %d", action->second_value);
        break;
    case ARGUMENT_TOURNAMENT:
        tournament_options_append(text, size, &action->tournament);
        break;
    case ARGUMENT_SWITCH:
        text_append(text, size, " %s", value != 0 ? "on" : "off");
        break;
    case ARGUMENT_TEAM:
        text_append(text, size, " %s",
                    value >= 0 && value < TEAM_COUNT ? move_target_name((Team)value) : "");
        break;
    case ARGUMENT_SKILL:
        text_append(text, size, " %s",
                    value >= 0 && value <= SKILL_MIXED ? config_skill_name(value) : "");
        break;
    }
}

ConsoleLine host_action_line(const HostAction *action) {
    ConsoleLine line;
    text_copy(line.text, sizeof line.text, ACTIONS[action->kind].command);
    for (int32_t i = 0; i < COUNT_OF(ACTIONS[0].arguments); i++) {
        append_argument(&line, ACTIONS[action->kind].arguments[i], action);
    }
    text_trim(line.text);
    return line;
}

bool host_action_is_allowed(HostActionKind kind, Role role) {
    return role != ROLE_PLAYER &&
           (kind == HOST_ACTION_COMMAND || console_line_role(ACTIONS[kind].command) <= role);
}

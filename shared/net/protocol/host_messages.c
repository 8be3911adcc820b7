#include "shared/net/protocol/host_messages.h"

#include "shared/net/transport/bit_stream_members.h"
#include "shared/sim/mode.h"

enum { MIXED_SKILL = 3 };

void host_action_code(BitStream *stream, HostAction *action) {
    CODE_ENUM(HostActionKind, action->kind, HOST_ACTION_COUNT - 1);
    CODE(int, action->player, NOBODY, MAX_PLAYERS - 1);
    CODE(signed, action->value, 4);
    CODE(signed, action->second_value, 4);
    CODE_BYTES(action->key);
    CODE_TEXT(action->text);
    if (action->kind == HOST_ACTION_TOURNAMENT_START) {
        tournament_setup_code(stream, &action->tournament);
    }
}

void host_answer_code(BitStream *stream, HostAnswer *answer) {
    CODE_ENUM(HostActionKind, answer->action, HOST_ACTION_COUNT - 1);
    CODE_BOOL(answer->refused);
    CODE_TEXT(answer->text);
}

void host_settings_code(BitStream *stream, HostSettings *settings) {
    for (HostActionKind kind = 0; kind < HOST_ACTION_COUNT; kind++) {
        CODE_BOOL(settings->allowed[kind]);
    }
    CODE(int, settings->mode, 0, MODE_ID_LIMIT - 1);
    bit_stream_require(stream, mode_with_id(settings->mode) != NULL);
    CODE(int, settings->bots, 0, MAX_PLAYERS);
    CODE(int, settings->max_players, 0, MAX_PLAYERS);
    CODE(int, settings->bot_skill, 0, MIXED_SKILL);
    CODE(int, settings->score_limit, 0, tuning_info(TUNING_score_limit)->max / TUNING_SCALE);
    CODE(int, settings->time_limit, 0, tuning_info(TUNING_time_limit)->max / TUNING_SCALE);
    CODE_BOOL(settings->friendly_fire);
    CODE(bits, settings->mutators, MAX_MUTATORS);
    CODE_BOOL(settings->teams_locked);
}

void host_list_code(BitStream *stream, HostListMessage *list) {
    CODE_ENUM(HostListKind, list->kind, HOST_LIST_COUNT - 1);
    CODE(int, list->count, 0, HOST_LIST_MOST_ITEMS);
    CODE(int, list->index, 0, MAX(list->count - 1, 0));
    HostListItem *item = &list->item;
    CODE_TEXT(item->id);
    CODE_TEXT(item->title);
    CODE_TEXT(item->detail);
    CODE_BOOL(item->shipped);
    CODE_BOOL(item->has_rules);
    CODE_BOOL(item->active);
    if (list->kind == HOST_LIST_BANS) {
        CODE_BYTES(item->key);
        CODE(int, item->minutes, 0, INT32_MAX);
    }
}

void host_log_code(BitStream *stream, LogLine *line) {
    CODE_ENUM(LogLevel, line->level, LOG_ERROR);
    CODE_TEXT(line->text);
}

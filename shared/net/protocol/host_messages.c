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
}

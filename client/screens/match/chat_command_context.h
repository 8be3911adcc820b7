// What is needed to handle one submitted line of chat.
#pragma once

#include "client/model/race/race_session.h"
#include "client/screens/match/friend_check.h"
#include "client/view/hud/chat_input.h"
#include "client/view/hud/message_log.h"

// Everything is borrowed for one call.
typedef struct {
    Session *session;
    int32_t seat;
    ChatInput *input;     // that the line came from
    MessageLog *messages; // for the command's output
    KnownPlayers *muted;
    bool *hook_line; // the preference
    Friends friends;
    RaceSession *race_session;
    const EntityArt *art; // for the teams' names
} ChatCommandContext;

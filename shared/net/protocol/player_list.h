// The one way to name a player in a command, a whisper or a completion. A player is named by
//
//   a key, or #NUMBER;
//   the whole name, in any letter case, or a beginning that no other name has;
//   either of those in double quotes, within which a quote is written twice.
//
// Words that can mean more than one player mean nobody.
#pragma once

#include "shared/net/protocol/message.h"

typedef struct {
    char names[MAX_PLAYERS][NAME_SIZE]; // empty where there is no player
    PublicKey keys[MAX_PLAYERS];        // zero for a bot
} PlayerList;

typedef struct {
    PlayerId id;   // NOBODY on failure
    bool complete; // an exact match, not a prefix or a look-alike
} PlayerMatch;

// Parses a player at the front of `*line`, and moves past that and the spaces after it. The error
// for an ambiguous name lists the choices, and what to type for each.
PlayerMatch player_list_take(const PlayerList *list, const char **line, Error *error);

// The same, where all of the text is the player.
PlayerMatch player_list_find(const PlayerList *list, const char *text, Error *error);

typedef struct {
    char text[2 * NAME_SIZE + 2];
} PlayerReference;

// The plainest text that means this player whatever words follow it.
PlayerReference player_list_reference(const PlayerList *list, PlayerId id);

// Whether the text is all of that name, with or without quotes: for someone who is in no list.
bool player_text_is_name(const char *text, const char *name);

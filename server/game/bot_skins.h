// Chooses the bots' skins, so that no bot wears another player's while one is free.
#pragma once

#include "shared/net/protocol/message.h"

// The skin that this bot should wear now. It keeps the one that it has unless that is taken and
// another is free. `profiles` has NULL for an empty slot.
const char *bot_skin_choose(const Profile *const profiles[MAX_PLAYERS], PlayerId bot);

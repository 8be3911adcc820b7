// The console commands about players.
#pragma once

#include "server/admin/console_context.h"

ConsoleAction console_status, console_say, console_kick, console_bench, console_ban, console_unban,
    console_mute, console_unmute, console_sanctions, console_role, console_effect;

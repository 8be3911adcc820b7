// The console commands that arrange teams.
#pragma once

#include "server/admin/console_context.h"

ConsoleAction console_move, console_shuffle, console_lock_teams;

// As `move` takes it.
const char *move_target_name(Team team);

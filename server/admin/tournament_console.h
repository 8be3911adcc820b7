// The console's `tournament` command.
#pragma once

#include "server/admin/console_context.h"

ConsoleAction console_tournament;

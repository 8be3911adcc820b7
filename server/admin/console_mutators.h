// The console's commands for mutators.
#pragma once

#include "server/admin/console_context.h"

ConsoleAction console_mutator, console_mutators;

// The table of console commands: the same on standard input, in the host's panel and in the game.
#pragma once

#include "server/admin/console_context.h"

// Runs the command in `context->rest`. False if it has to wait for the map loader.
bool console_execute(ConsoleContext *context);

bool console_has_command(const char *name);

// Whether the line's command waits for the disk before it answers.
bool console_line_saves(const char *line);

// The lowest role that may run the line's command.
Role console_line_role(const char *line);

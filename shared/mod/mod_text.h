// A mod's text is a message and its values, so that the message can be translated by itself. They
// stand in one string with MOD_TEXT_SEPARATOR between them, and the message marks the places of the
// values as {1} to {9}.
#pragma once

#include "shared/net/protocol/message.h"

#define MOD_TEXT_SEPARATOR "\x1F"

// The result is one line of valid UTF-8, cut to fit.
void mod_text_format(char *out, size_t size, const char *text);

// For MOD_DATA_PAGE_HEADING to MOD_DATA_PAGE_BUTTON. The item never has a command.
PageItem mod_page_item(ModDataKind kind, const char *text, int32_t button);

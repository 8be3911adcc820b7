// Text that names the player's own keys. In it, {NAME} stands for the key of the action with that
// name on the device in use, {run} for the keys that run, and {aim} for what aims.
#pragma once

#include "client/controls/input_state.h"

// If `*text` starts with such a placeholder, gives its label, moves past it and returns true.
bool key_text_take_key(const InputState *input, const char **text, KeyName *label);

// Copies the text with each placeholder replaced, cut to fit. Other braces stay as they are.
void key_text_expand(const InputState *input, const char *text, char *out, size_t size);

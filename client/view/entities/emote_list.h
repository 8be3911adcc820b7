// Each emote's name and face. An emote is a number below EMOTE_COUNT.
#pragma once

#include "client/view/entities/tee_animator.h"
#include "shared/sim/command.h"

// Its file's name, without ".svg".
const char *emote_name(int32_t emote);

// The tee's face during the emote.
Face emote_face(int32_t emote);

// Each emote's name and face. An emote is a number below EMOTE_COUNT.
#pragma once

#include "client/view/entities/tee_animator.h"
#include "shared/sim/command.h"

// Its file's name, less ".svg".
const char *emote_name(int32_t emote);

// What the tee's face does meanwhile.
Face emote_face(int32_t emote);

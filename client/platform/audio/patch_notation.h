// Parses the two text fields of a patch: notes and vowel words.
#pragma once

#include "client/platform/audio/sound_layer.h"
#include "shared/base/error.h"

// Reads beats such as "C5 - . F#4 | x" into the layer's notes. A4 and x are the layer's own pitch,
// a dash holds the last note, a dot rests, and bars are ignored.
bool patch_notation_read_notes(const char *text, SoundLayer *layer, Error *error);

// Reads words such as "au oi" into the layer's words. The letters are a, e, i, o, u and m.
bool patch_notation_read_words(const char *text, SoundLayer *layer, Error *error);

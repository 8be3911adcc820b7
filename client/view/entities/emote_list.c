#include "client/view/entities/emote_list.h"

static const struct {
    const char *name;
    Face face;
} emotes[] = {{"love", FACE_HAPPY},     {"alert", FACE_SURPRISED}, {"question", FACE_SURPRISED},
              {"thinking", FACE_BLINK}, {"music", FACE_HAPPY},     {"good-game", FACE_HAPPY},
              {"angry", FACE_ANGRY},    {"ouch", FACE_PAIN},       {"sorry", FACE_BLINK},
              {"laugh", FACE_HAPPY},    {"star", FACE_HAPPY},      {"help", FACE_PAIN}};
_Static_assert(COUNT_OF(emotes) == EMOTE_COUNT, "every emote needs a look");

const char *emote_name(int32_t emote) {
    return emotes[emote].name;
}

Face emote_face(int32_t emote) {
    return emotes[emote].face;
}

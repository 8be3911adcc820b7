#include "view/emotes.h"

#include "sim/command.h"

const EmoteLook *emote_look(int32_t emote) {
    static const EmoteLook LOOKS[] = {
        {"♥", 0xF2434F, FACE_HAPPY},     {"!", 0xF2434F, FACE_SURPRISED},
        {"?", 0x2F7FE0, FACE_SURPRISED}, {"…", 0x1B1626, FACE_BLINK},
        {"♪", 0x9A4FE0, FACE_HAPPY},     {"GG", 0x22A04A, FACE_HAPPY},
        {"#@!", 0xF2434F, FACE_ANGRY},   {"Ouch", 0xE0701A, FACE_PAIN},
        {"Sorry", 0x2F7FE0, FACE_BLINK}, {"Haha", 0xE0701A, FACE_HAPPY},
        {"★", 0xE0A800, FACE_HAPPY},     {"Help", 0xF2434F, FACE_PAIN},
    };
    _Static_assert(COUNT_OF(LOOKS) == EMOTE_COUNT, "every emote needs a look");
    return &LOOKS[emote % EMOTE_COUNT];
}

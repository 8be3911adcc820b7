#include "shared/net/protocol/lap_types.h"

#include "shared/base/text.h"
#include "shared/net/transport/identity.h"

#include <stdio.h>
#include <string.h>

static const char *const KEY_NAMES[] = {"left", "right", "jump", "hook", "fire"};

RunId run_id_create(void) {
    RunId id;
    secure_random_bytes(id.bytes, sizeof id.bytes);
    id.bytes[6] = 0x40 | (id.bytes[6] & 0x0F); // version 4
    id.bytes[8] = 0x80 | (id.bytes[8] & 0x3F); // the usual variant
    return id;
}

bool run_ids_equal(RunId a, RunId b) {
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

LapText run_id_text(RunId id) {
    char digits[2 * sizeof id.bytes + 1];
    hex_encode(digits, id.bytes, sizeof id.bytes);
    LapText text;
    snprintf(text.text, sizeof text.text, "%.8s-%.4s-%.4s-%.4s-%.12s", digits, digits + 8,
             digits + 12, digits + 16, digits + 20);
    return text;
}

bool run_id_parse(const char *text, RunId *id) {
    char digits[2 * sizeof id->bytes + 2] = "";
    for (size_t count = 0; *text != '\0' && count < sizeof digits - 1; text++) {
        if (*text != '-') {
            digits[count++] = *text;
        }
    }
    return hex_decode(digits, id->bytes, sizeof id->bytes);
}

int32_t keys_held(const Input *input) {
    return (input->move < 0 ? KEY_LEFT : 0) | (input->move > 0 ? KEY_RIGHT : 0) |
           (input->jump.held ? KEY_JUMP : 0) | (input->hook.held ? KEY_HOOK : 0) |
           (input->fire.held ? KEY_FIRE : 0);
}

LapText keys_text(int32_t keys) {
    LapText text = {""};
    for (int32_t i = 0; i < COUNT_OF(KEY_NAMES); i++) {
        if ((keys >> i & 1) != 0) {
            text_append(text.text, sizeof text.text, "%s%s", text.text[0] != '\0' ? " " : "",
                        KEY_NAMES[i]);
        }
    }
    return text;
}

int32_t keys_parse(const char *text) {
    int32_t keys = 0;
    for (int32_t i = 0; i < COUNT_OF(KEY_NAMES); i++) {
        keys |= (strstr(text, KEY_NAMES[i]) != NULL) << i;
    }
    return keys;
}

LapText lap_time_text(int64_t time_ns) {
    const long long ms = time_ns / 1000000;
    LapText text;
    snprintf(text.text, sizeof text.text, "%lld:%02lld.%03lld", ms / 60000, ms / 1000 % 60,
             ms % 1000);
    return text;
}

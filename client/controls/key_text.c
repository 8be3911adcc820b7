#include "client/controls/key_text.h"

#include "shared/base/text.h"

#include <string.h>

static bool take_placeholder(const char **text, const char *name) {
    const size_t length = strlen(name);
    const bool matches =
        (*text)[0] == '{' && strncmp(*text + 1, name, length) == 0 && (*text)[length + 1] == '}';
    *text += matches ? length + 2 : 0;
    return matches;
}

static KeyName label_of(const InputState *input, Action action) {
    const KeyName label = input_state_key_label(input, action);
    return label.text[0] != '\0' ? label : (KeyName){"(no key)"};
}

bool key_text_take_key(const InputState *input, const char **text, KeyName *label) {
    if (take_placeholder(text, "aim")) {
        *label = input->device == DEVICE_PAD ? (KeyName){"Right stick"} : (KeyName){"Mouse"};
        return true;
    }
    if (take_placeholder(text, "run")) {
        const KeyName right = label_of(input, ACTION_RIGHT);
        *label = label_of(input, ACTION_LEFT);
        if (!text_equal(label->text, right.text)) {
            text_append(label->text, sizeof label->text, " / %s", right.text);
        }
        return true;
    }
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (take_placeholder(text, action_info(action)->name)) {
            *label = label_of(input, action);
            return true;
        }
    }
    return false;
}

void key_text_expand(const InputState *input, const char *text, char *out, size_t size) {
    out[0] = '\0';
    while (*text != '\0') {
        KeyName label;
        if (key_text_take_key(input, &text, &label)) {
            text_append(out, size, "%s", label.text);
        } else {
            const size_t length = 1 + strcspn(text + 1, "{");
            text_append(out, size, "%.*s", (int)length, text);
            text += length;
        }
    }
}

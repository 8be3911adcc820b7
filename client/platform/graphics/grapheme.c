#include "client/platform/graphics/grapheme.h"

#include "shared/base/text.h"

#include <string.h>

typedef struct {
    uint32_t first, last;
    const char *tag;
    bool right_to_left;
} Script;

static const Script shaped_scripts[] = {
    {0x0590, 0x05FF, "Hebr", true},  {0x0600, 0x06FF, "Arab", true},
    {0x0700, 0x074F, "Syrc", true},  {0x0780, 0x07BF, "Thaa", true},
    {0x0900, 0x097F, "Deva", false}, {0x0980, 0x09FF, "Beng", false},
    {0x0A00, 0x0A7F, "Guru", false}, {0x0A80, 0x0AFF, "Gujr", false},
    {0x0B00, 0x0B7F, "Orya", false}, {0x0B80, 0x0BFF, "Taml", false},
    {0x0C00, 0x0C7F, "Telu", false}, {0x0C80, 0x0CFF, "Knda", false},
    {0x0D00, 0x0D7F, "Mlym", false}, {0x0D80, 0x0DFF, "Sinh", false},
    {0x0E00, 0x0E7F, "Thai", false}, {0x0E80, 0x0EFF, "Laoo", false},
    {0x0F00, 0x0FFF, "Tibt", false}, {0x1000, 0x109F, "Mymr", false},
    {0x1780, 0x17FF, "Khmr", false},
};

static const Script *shaped_script_of(uint32_t character) {
    for (int32_t i = 0; i < COUNT_OF(shaped_scripts) && character >= shaped_scripts[i].first; i++) {
        if (character <= shaped_scripts[i].last) {
            return &shaped_scripts[i];
        }
    }
    return NULL;
}

// Combining accents, joiners and variation selectors.
static bool is_attached(uint32_t character) {
    return (character >= 0x0300 && character <= 0x036F) || character == 0x200C ||
           character == 0x200D || (character >= 0xFE00 && character <= 0xFE0F);
}

// Moves past the next character if it belongs to a grapheme in `script`.
static bool extend(const char **cursor, const Script *script) {
    const char *ahead = *cursor;
    uint32_t character = text_next(&ahead);
    // Words that run from right to left stay together, so that they come out in that order.
    if (character == ' ' && script != NULL && script->right_to_left) {
        character = text_next(&ahead);
    }
    if (!is_attached(character) && (script == NULL || shaped_script_of(character) != script)) {
        return false;
    }
    *cursor = ahead;
    return true;
}

bool grapheme_next(const char **cursor, Grapheme *grapheme) {
    const char *start = *cursor;
    grapheme->first = text_next(cursor);
    const Script *script = shaped_script_of(grapheme->first);
    grapheme->script = script != NULL ? script->tag : NULL;
    grapheme->right_to_left = script != NULL && script->right_to_left;

    const char *end = *cursor;
    while (extend(&end, script) && end - start < GRAPHEME_SIZE) {
        *cursor = end;
    }
    const size_t length = (size_t)(*cursor - start);
    memcpy(grapheme->text, start, length);
    grapheme->text[length] = '\0';
    return grapheme->first != 0;
}

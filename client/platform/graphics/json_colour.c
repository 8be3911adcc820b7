#include "client/platform/graphics/json_colour.h"

#include <stdlib.h>
#include <string.h>

bool json_field_colour(const cJSON *object, const char *key, Colour *value, Error *error) {
    if (json_get(object, key) == NULL) {
        return true;
    }
    const char *text = json_text_or(object, key, "");
    const size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[1 + digits] != '\0') {
        return FAIL(error, "\"%s\" must be a colour such as \"#ff8800\"", key);
    }
    const uint32_t bits = (uint32_t)strtoul(text + 1, NULL, 16);
    *value = colour_rgb(digits == 8 ? bits >> 8 : bits);
    value->alpha = digits == 8 ? (uint8_t)bits : 255;
    return true;
}

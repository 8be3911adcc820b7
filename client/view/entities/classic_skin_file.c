#include "client/view/entities/classic_skin_file.h"

#include "client/platform/graphics/sprite_sheet.h"
#include "shared/base/json_fields.h"
#include "shared/base/path.h"
#include "shared/base/text.h"

#include <stdlib.h>

#define DARKEST_LIGHTNESS (61.0F / 255)

enum { SHEET_COLUMNS = 8, SHEET_ROWS = 4 };

bool classic_sheet_check(const char *path, Error *error) {
    PixelSize size;
    if (!sprite_sheet_measure(path, &size, error)) {
        return false;
    }
    // Sheets that were scaled by hand are often a pixel or two off.
    const bool has_shape = abs(size.width - 2 * size.height) <= size.width / 32;
    return (has_shape && size.width >= SHEET_COLUMNS && size.height >= SHEET_ROWS) ||
           FAIL(error,
                "%s: its size is %d x %d, but a skin sheet is twice as wide as high, such as "
                "256 x 128",
                path, size.width, size.height);
}

const char *skin_07_part_name(SkinPart part) {
    // Its decoration lies behind the body, as our ears do.
    return part == PART_EARS ? "decoration" : part == PART_DECORATION ? NULL : skin_part_name(part);
}

SkinPart skin_07_part_of_folder(const char *name) {
    SkinPart part = 0;
    while (part < PART_COUNT && (skin_07_part_name(part) == NULL ||
                                 !text_equal_ignoring_case(name, skin_07_part_name(part)))) {
        part++;
    }
    return part;
}

// `sector` is where the channel lies on the hue circle, in twelfths.
static uint8_t hsl_channel(float sector, float hue, float saturation, float lightness) {
    const float k = fmodf(sector + 12 * hue, 12);
    const float chroma = saturation * fminf(lightness, 1 - lightness);
    return (uint8_t)round_to_int(255 * (lightness - chroma * CLAMP(fminf(k - 3, 9 - k), -1, 1)));
}

static bool read_colour(const cJSON *json, SkinPart part, Colour *colour, Error *error) {
    float hue = 0;
    float saturation = 0;
    float lightness = 0;
    float alpha = 255;
    if (!json_field_number(json, "hue", 0, 255, &hue, error) ||
        !json_field_number(json, "sat", 0, 255, &saturation, error) ||
        !json_field_number(json, "lgt", 0, 255, &lightness, error) ||
        (part == PART_MARKING && !json_field_number(json, "alp", 0, 255, &alpha, error))) {
        return false;
    }
    hue /= 255;
    saturation /= 255;
    lightness = lerp(DARKEST_LIGHTNESS, 1, lightness / 255);
    *colour = (Colour){hsl_channel(0, hue, saturation, lightness),
                       hsl_channel(8, hue, saturation, lightness),
                       hsl_channel(4, hue, saturation, lightness), (uint8_t)alpha};
    return true;
}

static bool read_picture_name(const cJSON *json, SkinPart part, char name[SKIN_07_FILE_NAME_SIZE],
                              Error *error) {
    const cJSON *item = json_get(json, "filename");
    if (item != NULL && !cJSON_IsString(item)) {
        return FAIL(error, "\"filename\" must be text");
    }
    const char *given = json_text_or(json, "filename", "");
    text_copy(name, SKIN_07_FILE_NAME_SIZE, given);
    if (!text_equal(name, given) || strpbrk(name, "/\\") != NULL) {
        return FAIL(error, "\"filename\" must be the name of a file, without a folder");
    }
    if (name[0] == '\0' && part != PART_MARKING && part != PART_EARS) {
        text_copy(name, SKIN_07_FILE_NAME_SIZE, "standard");
    }
    return true;
}

static bool read_part(const cJSON *json, SkinPart part, Skin07 *skin, Error *error) {
    if (json != NULL && !cJSON_IsObject(json)) {
        return FAIL(error, "it must be an object");
    }
    const char *quoted = json_text_or(json, "custom_colors", "");
    skin->tinted[part] = text_equal(quoted, "true");
    return read_picture_name(json, part, skin->pictures[part], error) &&
           (skin->tinted[part] || text_equal(quoted, "false") ||
            json_field_bool(json, "custom_colors", &skin->tinted[part], error)) &&
           (!skin->tinted[part] || read_colour(json, part, &skin->colours[part], error));
}

static bool read_skin(const cJSON *parts, Skin07 *skin, Error *error) {
    if (!cJSON_IsObject(parts)) {
        return FAIL(error, "not a Teeworlds 0.7 skin: it has no \"skin\" object");
    }
    for (SkinPart part = 0; part < PART_COUNT; part++) {
        const char *name = skin_07_part_name(part);
        skin->colours[part] = COLOUR_WHITE;
        if (name != NULL && !read_part(json_get(parts, name), part, skin, error)) {
            return FAIL_IN(error, "%s", name);
        }
    }
    return true;
}

bool skin_07_load(Skin07 *skin, const char *path, Error *error) {
    *skin = (Skin07){0};
    cJSON *json = json_load(path, JSON_FIELDS_MAX_FILE_BYTES, error);
    if (json == NULL) {
        return false;
    }
    const bool read = read_skin(json_get(json, "skin"), skin, error);
    cJSON_Delete(json);
    return read || FAIL_IN(error, "%s", path);
}

bool skin_07_is_accessory(const char *path) {
    const char *name = path_file_name(path);
    return (text_equal(name, "bot.png") || text_equal(name, "xmas_hat.png")) &&
           !classic_sheet_check(path, &(Error){""});
}

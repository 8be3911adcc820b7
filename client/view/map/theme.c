#include "client/view/map/theme.h"

#include "client/platform/graphics/json_colour.h"
#include "shared/base/folder.h"
#include "shared/base/hash.h"
#include "shared/base/memory.h"
#include "shared/base/system_paths.h"

#include <stdio.h>
#include <string.h>

enum { THEME_VERSION = 1 };

static bool is_plain_name(const char *name) {
    return name[0] != '\0' && name[0] != '.' && strchr(name, '/') == NULL;
}

// From the theme's folder, or else from assets/terrain if it is there.
static bool load_image(const char *folder, const char *name, ImageSource *source, Error *error) {
    char own[PATH_SIZE];
    char shared[PATH_SIZE];
    snprintf(own, sizeof own, "%s/%s", folder, name);
    path_of_shipped(shared, "assets/terrain/%s", name);
    return path_match_case(own, own, error) &&
           image_source_load(source, !file_exists(own) && file_exists(shared) ? shared : own,
                             (Vec2){0}, error);
}

static bool read_image(const cJSON *json, const char *folder, ImageSource *source, Error *error) {
    const char *name = json_text_or(json, "picture", "");
    if (!is_plain_name(name)) {
        return FAIL(error, "\"picture\" must name a file in the theme's folder");
    }
    return load_image(folder, name, source, error);
}

static bool read_layer_images(const cJSON *json, const char *folder, ThemeLayer *layer,
                              Error *error) {
    const cJSON *alternatives = NULL;
    if (!json_field_array(json, "alternatives", THEME_MAX_ALTERNATIVES, &alternatives, error) ||
        !read_image(json, folder, &layer->sources[layer->source_count++], error)) {
        return false;
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, alternatives) {
        if (!read_image(item, folder, &layer->sources[layer->source_count++], error)) {
            return FAIL_IN(error, "alternatives");
        }
    }
    return true;
}

static bool read_layer(const cJSON *json, const char *folder, ThemeLayer *layer, Error *error) {
    layer->repeats = true;
    return json_field_number(json, "x", -4000, 4000, &layer->position.x, error) &&
           json_field_number(json, "y", -4000, 4000, &layer->position.y, error) &&
           json_field_number(json, "spread_x", 0, 4000, &layer->spread.x, error) &&
           json_field_number(json, "spread_y", 0, 4000, &layer->spread.y, error) &&
           json_field_number(json, "parallax", 0, 0.95F, &layer->parallax, error) &&
           json_field_number(json, "drift", -500, 500, &layer->drift, error) &&
           json_field_bool(json, "repeats", &layer->repeats, error) &&
           json_field_colour(json, "below", &layer->below, error) &&
           json_field_colour(json, "above", &layer->above, error) &&
           read_layer_images(json, folder, layer, error);
}

static bool read_prop(const cJSON *json, const char *folder, ThemeProp *prop, Error *error) {
    static const char *const places[PLACE_COUNT] = {"floor", "ceiling", "buried", "wall"};
    static const char *const habitats[HABITAT_COUNT] = {"anywhere", "outside", "cave"};
    return json_field_choice(json, "place", places, PLACE_COUNT, &prop->place, error) &&
           json_field_number(json, "chance", 0, 1, &prop->chance, error) &&
           json_field_choice(json, "habitat", habitats, HABITAT_COUNT, &prop->habitat, error) &&
           json_field_number(json, "spacing", 0, 40, &prop->spacing, error) &&
           json_field_number(json, "shrink", 0, 0.75F, &prop->shrink, error) &&
           json_field_number(json, "cluster", 0, 1, &prop->cluster, error) &&
           read_image(json, folder, &prop->source, error);
}

static bool read_lists(const cJSON *json, const char *folder, Theme *theme, Error *error) {
    const cJSON *layers = NULL;
    const cJSON *props = NULL;
    if (!json_field_array(json, "layers", THEME_MAX_LAYERS, &layers, error) ||
        !json_field_array(json, "props", THEME_MAX_PROPS, &props, error)) {
        return false;
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, layers) {
        if (!read_layer(item, folder, &theme->layers[theme->layer_count], error)) {
            return FAIL_IN(error, "layers[%d]", theme->layer_count);
        }
        theme->layer_count++;
    }
    cJSON_ArrayForEach (item, props) {
        if (!read_prop(item, folder, &theme->props[theme->prop_count], error)) {
            return FAIL_IN(error, "props[%d]", theme->prop_count);
        }
        theme->prop_count++;
    }
    return true;
}

static bool read_colours(const cJSON *json, Theme *theme, Error *error) {
    const struct {
        const char *key;
        Colour *colour;
    } slots[] = {{"sky_top", &theme->sky[0]},
                 {"sky_high", &theme->sky[1]},
                 {"sky_low", &theme->sky[2]},
                 {"sky_bottom", &theme->sky[3]},
                 {"rock", &theme->rock[0]},
                 {"rock_shallow", &theme->rock[1]},
                 {"rock_deep", &theme->rock[2]},
                 {"rock_core", &theme->rock[3]},
                 {"rim", &theme->rim},
                 {"edge", &theme->edge},
                 {"back_wall", &theme->back_wall},
                 {"grid", &theme->grid}};
    for (int32_t i = 0; i < COUNT_OF(slots); i++) {
        *slots[i].colour = COLOUR_OUTLINE;
        if (!json_field_colour(json, slots[i].key, slots[i].colour, error)) {
            return FAIL_IN(error, "colours");
        }
    }
    return json_field_colour(json, "strata", &theme->strata, error) || FAIL_IN(error, "colours");
}

static bool read_weather(const cJSON *json, Weather *weather, Error *error) {
    return (json_field_number(json, "count", 0, 500, &weather->count, error) &&
            json_field_number(json, "size", 1, 32, &weather->size, error) &&
            json_field_number(json, "speed_x", -1000, 1000, &weather->velocity.x, error) &&
            json_field_number(json, "speed_y", -1000, 1000, &weather->velocity.y, error) &&
            json_field_colour(json, "colour", &weather->colour, error)) ||
           FAIL_IN(error, "weather");
}

static bool load_materials(const char *folder, Theme *theme, Error *error) {
    static const char *const names[MATERIAL_COUNT] = {"rock",   "wall", "cap",   "metal",
                                                      "spikes", "burr", "glyphs"};
    for (Material material = 0; material < MATERIAL_COUNT; material++) {
        char name[PATH_SIZE];
        snprintf(name, sizeof name, "%s.svg", names[material]);
        if (!load_image(folder, name, &theme->materials[material], error)) {
            return false;
        }
    }
    return true;
}

static bool read_theme(const char *folder, Theme *theme, Error *error) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/theme.json", folder);
    cJSON *json =
        path_match_case(path, path, error) ? json_fields_load(path, THEME_VERSION, error) : NULL;
    if (json == NULL) {
        return false;
    }
    theme->roughness = 1;
    const bool read = json_field_number(json, "roughness", 0, 1, &theme->roughness, error) &&
                      read_colours(json_get(json, "colours"), theme, error) &&
                      read_weather(json_get(json, "weather"), &theme->weather, error) &&
                      read_lists(json, folder, theme, error);
    cJSON_Delete(json);
    return read ? load_materials(folder, theme, error) : FAIL_IN(error, "%s", path);
}

Theme *theme_load(const char *name, Error *error) {
    if (!is_plain_name(name)) {
        error_set(error, "\"%s\" is not the name of a theme", name);
        return NULL;
    }
    char folder[PATH_SIZE];
    path_of_shipped(folder, "assets/themes/%s", name);
    return theme_load_folder(folder, error);
}

Theme *theme_load_folder(const char *folder, Error *error) {
    Theme *theme = NEW(Theme);
    if (!read_theme(folder, theme, error)) {
        theme_destroy(theme);
        return NULL;
    }
    return theme;
}

uint64_t theme_seed(const char *map_name) {
    return hash_bytes(0, map_name, strlen(map_name));
}

void theme_destroy(Theme *theme) {
    if (theme == NULL) {
        return;
    }
    for (Material material = 0; material < MATERIAL_COUNT; material++) {
        image_source_release(&theme->materials[material]);
    }
    for (int32_t i = 0; i < THEME_MAX_LAYERS; i++) {
        for (int32_t source = 0; source < theme->layers[i].source_count; source++) {
            image_source_release(&theme->layers[i].sources[source]);
        }
    }
    for (int32_t i = 0; i < theme->prop_count; i++) {
        image_source_release(&theme->props[i].source);
    }
    free(theme);
}

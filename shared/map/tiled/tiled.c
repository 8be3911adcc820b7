#include "shared/map/tiled/tiled.h"

#include "shared/base/text.h"
#include "shared/map/tiled/tiled_animations.h"
#include "shared/map/tiled/tiled_design.h"
#include "shared/map/tiled/tiled_game.h"
#include "shared/map/tiled/tiled_json.h"
#include "shared/map/tiled/tiled_marks.h"
#include "shared/map/tiled/tiled_objects.h"
#include "shared/map/tiled/tiled_reader.h"
#include "shared/map/tiled/tiled_settings.h"
#include "shared/map/tiled/tiled_types.h"
#include "shared/map/tiled/tiled_warnings.h"

#include <ctype.h>

static double format_of(const cJSON *root) {
    return json_number_or(tiled_property(root, "hookline"), "value", 1);
}

static bool check_kind(const cJSON *root, Error *error) {
    if (!cJSON_IsArray(json_get(root, "layers"))) {
        return FAIL(error, "not a Tiled map: it has no \"layers\"");
    }
    const double version = format_of(root);
    if (version > TILED_FORMAT_VERSION) {
        return FAIL(error, "it is in map format %g, and this build reads up to %d: update Hookline",
                    version, TILED_FORMAT_VERSION);
    }
    const char *orientation = json_text_or(root, "orientation", "orthogonal");
    return text_equal(orientation, "orthogonal") ||
           FAIL(error, "the map is %s: set Orientation to Orthogonal in Tiled's Map Properties",
                orientation);
}

static bool read_theme(Design *design, const cJSON *root, Error *error) {
    const char *theme = json_text_or(tiled_property(root, "theme"), "value", "");
    if (text_equal_ignoring_case(theme, "none")) {
        design->uses_theme = false;
        return true;
    }
    text_copy(design->theme, sizeof design->theme, theme);
    text_trim(design->theme);
    for (char *letter = design->theme; *letter != '\0'; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    return design->theme[0] == '\0' || design_name_is_plain(design->theme) ||
           FAIL(error, "the theme \"%s\" is not a plain name, such as \"meadow\"", design->theme);
}

static bool read_header(TiledReader *reader, const cJSON *root, Error *error) {
    int32_t tile_width = 0;
    int32_t tile_height = 0;
    if (!check_kind(root, error) ||
        !json_int(root, "tilewidth", 1, DESIGN_MAX_IMAGE_SIDE, &tile_width, error) ||
        !json_int(root, "tileheight", 1, DESIGN_MAX_IMAGE_SIDE, &tile_height, error)) {
        return false;
    }
    reader->tilesets.is_format_1 = format_of(root) < 2;
    reader->units_x = (double)TILE_SIZE / tile_width;
    reader->units_y = (double)TILE_SIZE / tile_height;
    reader->parallax_origin_x = json_number_or(root, "parallaxoriginx", 0) * reader->units_x;
    reader->parallax_origin_y = json_number_or(root, "parallaxoriginy", 0) * reader->units_y;
    reader->is_infinite = tiled_flag_or(root, "infinite", false);
    reader->width = json_number_or(root, "width", 0);
    reader->height = json_number_or(root, "height", 0);
    if (!tiled_colour(json_text_or(root, "backgroundcolor", ""), &reader->map->design.background,
                      error)) {
        map_note_unsupported(reader->map, "the background: %s", error->text);
    }
    tiled_check_spelling(reader->map, tiled_find_class(reader->files.types, TILED_MAP_CLASS), root,
                         "the map");
    tiled_check_zone_spelling(reader->map, root);
    tiled_read_settings(root, reader->map);
    char *title = reader->map->design.title;
    text_copy(title, DESIGN_NAME_SIZE, json_text_or(tiled_property(root, "title"), "value", ""));
    text_trim(title);
    return read_theme(&reader->map->design, root, error);
}

// Turns `layer` from a group into one of its members.
static bool inherit(const TiledReader *reader, const cJSON *json, TiledLayer *layer, Error *error) {
    layer->json = json;
    layer->name = json_text_or(json, "name", "");
    layer->is_visible = layer->is_visible && tiled_flag_or(json, "visible", true);
    layer->offset_x += json_number_or(json, "offsetx", 0) * reader->units_x;
    layer->offset_y += json_number_or(json, "offsety", 0) * reader->units_y;
    layer->parallax_x *= json_number_or(json, "parallaxx", 1);
    layer->parallax_y *= json_number_or(json, "parallaxy", 1);
    const cJSON *front = tiled_property(json, "front");
    layer->front = front != NULL ? front : layer->front;

    DesignColour tint = DESIGN_WHITE;
    if (!tiled_colour(json_text_or(json, "tintcolor", ""), &tint, error)) {
        return false;
    }
    const double opacity = json_number_or(json, "opacity", 1);
    layer->red *= tint.red / 255.0;
    layer->green *= tint.green / 255.0;
    layer->blue *= tint.blue / 255.0;
    layer->alpha *= tint.alpha / 255.0 * CLAMP(opacity, 0, 1);

    // A new property in Tiled is text unless its maker picks another type.
    const cJSON *property = tiled_property(json, "scale");
    double scale = json_number_or(property, "value", 1);
    const char *text = json_text_or(property, "value", NULL);
    if ((text != NULL && !text_to_number(text, &scale)) || scale <= 0) {
        return FAIL(error, "\"scale\" must be a number above 0, such as 0.5");
    }
    layer->scale *= scale;
    return true;
}

static void note_ignored_settings(TiledReader *reader, const cJSON *json) {
    char place[MAP_NOTE_SIZE] = "";
    text_append(place, sizeof place, "layer \"%.60s\"", json_text_or(json, "name", ""));
    tiled_check_spelling(reader->map, tiled_find_class(reader->files.types, TILED_LAYER_CLASS),
                         json, place);
    const char *mode = json_text_or(json, "mode", "normal");
    if (!text_equal(mode, "normal")) {
        map_note_unsupported(reader->map, "%s: the blend mode \"%.40s\"", place, mode);
    }
}

static bool read_layer(TiledReader *reader, const TiledLayer *layer, Error *error) {
    const char *type = json_text_or(layer->json, "type", "");
    if (text_equal(type, "objectgroup")) {
        return tiled_read_object_layer(reader, layer, error);
    }
    char name[DESIGN_NAME_SIZE];
    text_copy(name, sizeof name, layer->name);
    text_trim(name);
    if (text_equal(type, "tilelayer") && text_equal_ignoring_case(name, "game")) {
        return tiled_read_game_layer(reader, layer, error);
    }
    if (text_equal(type, "tilelayer") && text_equal_ignoring_case(name, "race")) {
        return tiled_read_race_layer(reader, layer, error);
    }
    if (text_equal(type, "tilelayer")) {
        return !layer->is_visible || tiled_read_tile_layer(reader, layer, error);
    }
    if (text_equal(type, "imagelayer")) {
        return !layer->is_visible || tiled_read_image_layer(reader, layer, error);
    }
    map_note_unsupported(reader->map, "layer \"%s\": its kind, \"%.40s\"", name, type);
    return true;
}

static bool read_layers(TiledReader *reader, const cJSON *root, Error *error) {
    // The groups that we are inside, each with its member that is due.
    struct {
        TiledLayer group;
        const cJSON *next;
    } open[TILED_MAX_GROUP_DEPTH + 1] = {{
        {.is_visible = true,
         .parallax_x = 1,
         .parallax_y = 1,
         .red = 1,
         .green = 1,
         .blue = 1,
         .alpha = 1,
         .scale = 1},
        cJSON_GetArrayItem(json_get(root, "layers"), 0),
    }};
    for (int32_t depth = 0; depth >= 0;) {
        const cJSON *json = open[depth].next;
        if (json == NULL) {
            depth--;
            continue;
        }
        open[depth].next = json->next;
        TiledLayer layer = open[depth].group;
        const bool is_group = text_equal(json_text_or(json, "type", ""), "group");
        note_ignored_settings(reader, json);
        if (!inherit(reader, json, &layer, error) ||
            (!is_group && !read_layer(reader, &layer, error))) {
            return FAIL_IN(error, "layer \"%s\"", layer.name);
        }
        if (is_group) {
            if (++depth > TILED_MAX_GROUP_DEPTH) {
                return FAIL(error, "layer \"%s\": groups are nested more than %d deep", layer.name,
                            TILED_MAX_GROUP_DEPTH);
            }
            open[depth].group = layer;
            open[depth].next = cJSON_GetArrayItem(json_get(json, "layers"), 0);
        }
    }
    return true;
}

Map *tiled_read(Bytes text, const char *path, const char *name, FileVisitor visitor, Error *error) {
    assert(text.size <= MAP_MAX_FILE_BYTES);
    TiledReader reader = {.text = text, .map = map_create(name, 1, 1)};
    cJSON *root = tiled_files_init(&reader.files, path, visitor, error)
                      ? tiled_parse(&reader.files, text, error)
                      : NULL;
    const bool done = root != NULL && read_header(&reader, root, error) &&
                      tilesets_read(&reader.tilesets, root, &reader.files, reader.map, error) &&
                      read_layers(&reader, root, error) && tiled_finish_game(&reader, error);
    if (done) {
        tiled_read_animations(&reader);
    }
    free(reader.game.tiles);
    free(reader.placements.items);
    free(reader.areas.items);
    free(reader.templates.items);
    tilesets_release(&reader.tilesets);
    tiled_files_release(&reader.files);
    cJSON_Delete(root);
    if (!done) {
        map_destroy(reader.map);
        return NULL;
    }
    return reader.map;
}

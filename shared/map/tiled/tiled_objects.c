#include "shared/map/tiled/tiled_objects.h"

#include "shared/base/text.h"
#include "shared/map/landmark_list.h"
#include "shared/map/tiled/tiled_design.h"
#include "shared/map/tiled/tiled_game.h"
#include "shared/map/tiled/tiled_json.h"
#include "shared/map/tiled/tiled_marks.h"
#include "shared/map/tiled/tiled_properties.h"
#include "shared/map/tiled/tiled_types.h"
#include "shared/map/tiled/tiled_warnings.h"
#include "shared/map/tiled/tiled_writer.h"

#include <math.h>

enum { SIGN_WIDTH = 8 * TILE_SIZE, SIGN_HEIGHT = 2 * TILE_SIZE }; // of a sign that is a point
enum { MAX_INHERITED_VALUES = 16 << 20 };

typedef struct {
    const cJSON *json;
    const cJSON *template; // the template's object, or NULL
    const TiledTile *tile; // never NULL; it has no tileset unless this is a tile object
    const TiledLayer *layer;
    int32_t id;
    uint32_t gid;               // 0 unless it is a tile object
    double x, y, width, height; // in pixels
    double turn;                // clockwise radians about (x, y)
    DesignPoint anchor;         // where in it (x, y) lies, from 0 to 1
} Object;

typedef struct {
    DesignQuad quad;
    double depth;
    int32_t order;
} Decoration;

typedef LIST(Decoration) Decorations;

static bool find_gid_shift(TiledReader *reader, TiledTemplate *template, Error *error) {
    const cJSON *entry = json_get(template->file.root, "tileset");
    if (entry == NULL) {
        return true;
    }
    const char *source = json_text_or(entry, "source", "");
    TiledFile tileset;
    int32_t first_gid = 0;
    if (!tiled_load_file(&reader->files, template->file.location, source, &tileset, error) ||
        !json_int(entry, "firstgid", 1, TILED_MAX_GID, &first_gid, error)) {
        return FAIL_IN(error, "tileset \"%s\"", source);
    }
    // Any copy of the game's tileset stands for another, if the map does not have that very file.
    const bool is_ours = text_equal_ignoring_case(reference_file_name(source), GAME_TILESET_FILE);
    const Tileset *found = NULL;
    for (int32_t i = 0; i < reader->tilesets.count; i++) {
        const Tileset *set = &reader->tilesets.sets[i];
        if (set->json == tileset.root ||
            (found == NULL && is_ours && text_equal_ignoring_case(set->name, GAME_TILESET_FILE))) {
            found = set;
        }
    }
    if (found == NULL) {
        return FAIL(error, "its tileset \"%s\" is not one of the map's: add it in Tiled", source);
    }
    template->gid_shift = found->first_gid - first_gid;
    return true;
}

static bool find_template(TiledReader *reader, const char *reference, TiledTemplate *template,
                          Error *error) {
    for (int32_t i = 0; i < reader->templates.count; i++) {
        if (text_equal(reader->templates.items[i].reference, reference)) {
            *template = reader->templates.items[i];
            return true;
        }
    }
    if (reader->templates.count == TILED_MAX_TEMPLATES) {
        return FAIL(error, "more than %d templates", TILED_MAX_TEMPLATES);
    }
    *template = (TiledTemplate){.reference = reference};
    if (!tiled_load_file(&reader->files, "", reference, &template->file, error)) {
        return false;
    }
    const cJSON *object = json_get(template->file.root, "object");
    if (object == NULL || json_get(object, "template") != NULL) {
        return FAIL(error, "that file is not a template, or refers to a template itself");
    }
    if (!find_gid_shift(reader, template, error)) {
        return false;
    }
    *LIST_ADD(reader->templates) = *template;
    return true;
}

// Each use counts as a copy, since it costs as much to look through.
static bool use_template(TiledReader *reader, const char *reference, TiledTemplate *template,
                         Error *error) {
    if (!find_template(reader, reference, template, error)) {
        return false;
    }
    reader->files.values_left -= template->file.values;
    return reader->files.values_left >= 0 ||
           FAIL(error, "its uses come to more than %d JSON values", TILED_MAX_VALUES);
}

// The object if it has the key, and otherwise its template.
static const cJSON *holder_of(const Object *object, const char *key) {
    return json_get(object->json, key) != NULL ? object->json : object->template;
}

static double number_of(const Object *object, const char *key) {
    return json_number_or(holder_of(object, key), key, 0);
}

// From the object or its template.
static const char *own_type_of(const Object *object) {
    const char *own = tiled_type(object->json);
    return own[0] != '\0' ? own : tiled_type(object->template);
}

static const char *type_of(const Object *object) {
    const char *own = own_type_of(object);
    return own[0] != '\0' ? own : tiled_type(object->tile->json);
}

// The tile that gives the object its properties, or NULL. Those of a tile that places something
// else, such as an exit's number, are not meant for it.
static const cJSON *inherited_tile(const Object *object) {
    const cJSON *tile = object->tile->json;
    return object->tile->placeable.kind == PLACEABLE_UNKNOWN ||
                   text_equal_ignoring_case(type_of(object), tiled_type(tile))
               ? tile
               : NULL;
}

static const cJSON *property_of(const Object *object, const char *name) {
    const cJSON *property = tiled_property(object->json, name);
    property = property != NULL ? property : tiled_property(object->template, name);
    return property != NULL ? property : tiled_property(inherited_tile(object), name);
}

// Each object looks through its tile's properties again.
static bool count_inherited(TiledReader *reader, const cJSON *tile, Error *error) {
    reader->inherited_values += cJSON_GetArraySize(tile);
    const cJSON *property = NULL;
    cJSON_ArrayForEach (property, json_get(tile, "properties")) {
        reader->inherited_values += 1 + cJSON_GetArraySize(property);
    }
    return reader->inherited_values <= MAX_INHERITED_VALUES ||
           FAIL(error, "the objects inherit more than %d values from their tiles",
                MAX_INHERITED_VALUES);
}

static bool open_object(TiledReader *reader, Object *object, Error *error) {
    if (++reader->object_count > TILED_MAX_OBJECTS) {
        return FAIL(error, "more than %d objects", TILED_MAX_OBJECTS);
    }
    TiledTemplate template = {0};
    const char *reference = json_text_or(object->json, "template", NULL);
    if (reference != NULL && !use_template(reader, reference, &template, error)) {
        return FAIL_IN(error, "template \"%s\"", reference);
    }
    object->template = json_get(template.file.root, "object");
    const double gid = number_of(object, "gid");
    if (gid < 0 || gid > UINT32_MAX || gid != floor(gid)) {
        return FAIL(error, "\"gid\" is not a tile number");
    }
    const bool is_inherited = gid > 0 && holder_of(object, "gid") == object->template;
    object->gid = (uint32_t)((int64_t)gid + (is_inherited ? template.gid_shift : 0));
    object->x = number_of(object, "x");
    object->y = number_of(object, "y");
    object->width = number_of(object, "width");
    object->height = number_of(object, "height");
    object->turn = number_of(object, "rotation") * acos(-1) / 180;
    object->tile = tilesets_find(&reader->tilesets, object->gid);
    const Tileset *tileset = object->tile->tileset;
    object->anchor =
        tileset != NULL ? tileset->anchor : (DesignPoint){0, object->gid != 0 ? 1.0F : 0};
    return count_inherited(reader, object->tile->json, error);
}

// A point of the object, from 0 to 1 across it, in world units within its layer.
static void locate(const TiledReader *reader, const Object *object, double across, double down,
                   double *x, double *y) {
    const double along = (across - (double)object->anchor.x) * object->width;
    const double below = (down - (double)object->anchor.y) * object->height;
    *x = (object->x + along * cos(object->turn) - below * sin(object->turn)) * reader->units_x;
    *y = (object->y + along * sin(object->turn) + below * cos(object->turn)) * reader->units_y;
}

static void locate_centre(const TiledReader *reader, const Object *object, double *x, double *y) {
    locate(reader, object, 0.5, 0.5, x, y);
    *x += object->layer->offset_x;
    *y += object->layer->offset_y;
}

static bool apply_properties(TiledReader *reader, const Object *object, Placeable *placeable,
                             Error *error) {
    // A tile with no type of ours may use the same names for its maker's own purposes.
    Placeable inherited = *placeable;
    if (tiled_apply_properties(inherited_tile(object), &inherited, reader->map, error)) {
        *placeable = inherited;
    } else {
        map_note_unsupported(reader->map, "object %d: its tile's properties, since %s", object->id,
                             error->text);
    }
    return tiled_apply_properties(object->template, placeable, reader->map, error) &&
           tiled_apply_properties(object->json, placeable, reader->map, error);
}

static bool read_placeable(TiledReader *reader, const Object *object, Placeable placeable,
                           Error *error) {
    Placement placement = {placeable, .layer = object->layer->name, .object = object->id};
    if (!apply_properties(reader, object, &placement.placeable, error)) {
        return false;
    }
    locate_centre(reader, object, &placement.x, &placement.y);
    tiled_queue_placement(reader, placement);
    return true;
}

static bool read_marks(TiledReader *reader, const Object *object, Placeable placeable,
                       Error *error) {
    static const char *const SHAPES[] = {"ellipse", "polygon", "polyline"};
    for (int32_t i = 0; i < COUNT_OF(SHAPES); i++) {
        if (json_get(holder_of(object, SHAPES[i]), SHAPES[i]) != NULL) {
            return FAIL(error, "a %s must be a rectangle, a tile or a point",
                        mark_name(placeable.mark.kind));
        }
    }
    if (!apply_properties(reader, object, &placeable, error)) {
        return false;
    }
    MarkedArea area = {mark_flipped(placeable.mark, tiled_cell_flags(object->gid)),
                       .width = object->width * reader->units_x,
                       .height = object->height * reader->units_y,
                       .turn = object->turn,
                       .layer = object->layer->name,
                       .object = object->id};
    locate_centre(reader, object, &area.x, &area.y);
    tiled_queue_marked_area(reader, area);
    return true;
}

// Upright, and centred on the object.
static DesignBox box_of(const TiledReader *reader, const Object *object, double width,
                        double height) {
    double x = 0;
    double y = 0;
    locate_centre(reader, object, &x, &y);
    return (DesignBox){tiled_float(x - width / 2), tiled_float(y - height / 2), tiled_float(width),
                       tiled_float(height)};
}

// A sign or an effect that has its type from its tile shows that tile too.
static bool shows_own_tile(const Object *object) {
    return object->gid != 0 && own_type_of(object)[0] == '\0';
}

static bool read_sign(TiledReader *reader, const Object *object, Error *error) {
    const char *text = json_text_or(json_get(holder_of(object, "text"), "text"), "text",
                                    json_text_or(property_of(object, "text"), "value", ""));
    if (text[0] == '\0') {
        map_note_unsupported(reader->map, "object %d: a sign with no \"text\"", object->id);
        return true;
    }
    const double width = object->width * reader->units_x;
    const double height = object->height * reader->units_y;
    const bool is_above = shows_own_tile(object); // or the tile would hide it
    DesignBox box = box_of(reader, object, width > 0 && !is_above ? width : SIGN_WIDTH,
                           height > 0 && !is_above ? height : SIGN_HEIGHT);
    box.y = tiled_float((double)box.y - (is_above ? (height + SIGN_HEIGHT) / 2 : 0));
    return design_add_sign(&reader->map->design, box, text, error);
}

static bool read_zone(TiledReader *reader, const Object *object, Error *error) {
    const char *name = json_text_or(property_of(object, "effect"), "value", "");
    const Zone zone = {
        box_of(reader, object, object->width * reader->units_x, object->height * reader->units_y),
        aura_named(name)};
    if (zone.aura == AURA_COUNT) {
        map_note_unsupported(reader->map, "object %d: the effect \"%.60s\"", object->id, name);
    } else if (object->width <= 0 || object->height <= 0) {
        map_note_unsupported(reader->map, "object %d: an effect that is not a rectangle",
                             object->id);
    } else {
        return design_add_zone(&reader->map->design, zone, error);
    }
    return true;
}

// Scenery is never a reason to refuse a map.
static void read_landmark(TiledReader *reader, const Object *object) {
    Map *map = reader->map;
    const char *name =
        json_text_or(property_of(object, "landmark"), "value", landmark_kind_at(0)->name);
    Landmark landmark = {
        box_of(reader, object, object->width * reader->units_x, object->height * reader->units_y),
        .is_mirrored = tiled_flag_or(property_of(object, "mirrored"), "value", false)};
    text_copy(landmark.name, sizeof landmark.name, name);
    Error error;
    if (landmark_kind_named(name) == NULL) {
        map_note_unsupported(map, "object %d: the landmark \"%.60s\"; the nearest is \"%s\"",
                             object->id, name, landmark_nearest_name(name));
    } else if (!map->design.uses_theme) {
        map_note_unsupported(map, "landmarks in a map whose theme is \"none\"");
    } else if (!design_add_landmark(&map->design, landmark, &error)) {
        map_note_unsupported(map, "object %d: %s", object->id, error.text);
    } else if (object->turn != 0) {
        map_note_unsupported(map, "object %d: a landmark's rotation", object->id);
    }
}

static void read_thumbnail(TiledReader *reader, const Object *object) {
    double x = 0;
    double y = 0;
    locate_centre(reader, object, &x, &y);
    reader->map->design.has_thumbnail = true;
    reader->map->design.thumbnail = (DesignPoint){tiled_float(x), tiled_float(y)};
}

static DesignQuad quad_of(const TiledReader *reader, Object object, DesignCell cell) {
    const double opacity = json_number_or(holder_of(&object, "opacity"), "opacity", 1);
    const bool is_animated = tiled_tile_is_animated(object.tile);
    const DesignImage *image = &reader->map->design.images.items[cell.image];
    const DesignBox tile = design_tile_box(image, cell.index);
    const uint8_t flips = tiled_cell_flags(object.gid);
    object.width = object.width != 0 ? object.width : (double)tile.width;
    object.height = object.height != 0 ? object.height : (double)tile.height;
    DesignQuad quad = {.image = cell.image, .position = NO_ENVELOPE, .colour = NO_ENVELOPE};
    quad.tile = is_animated ? cell : (DesignCell){0};
    for (int32_t i = 0; i < COUNT_OF(quad.corners); i++) {
        const bool right = i % 2 == 1;
        const bool bottom = i >= 2;
        double x = 0;
        double y = 0;
        locate(reader, &object, right + image->tile_offset_x / (double)tile.width,
               bottom + image->tile_offset_y / (double)tile.height, &x, &y);
        const bool shows_right = right != ((flips & CELL_FLIP_X) != 0);
        const bool shows_bottom = bottom != ((flips & CELL_FLIP_Y) != 0);
        quad.corners[i] = (DesignPoint){tiled_float(x), tiled_float(y)};
        quad.texture[i].x = (tile.x + (shows_right ? tile.width : 0)) / (float)image->width;
        quad.texture[i].y = (tile.y + (shows_bottom ? tile.height : 0)) / (float)image->height;
        if (is_animated) {
            quad.texture[i] = (DesignPoint){shows_right, shows_bottom};
        }
        quad.colours[i] = DESIGN_WHITE;
        quad.colours[i].alpha = (uint8_t)lround(CLAMP(opacity, 0, 1) * UINT8_MAX);
    }
    return quad;
}

static bool read_decoration(TiledReader *reader, const Object *object, Decorations *decorations,
                            Error *error) {
    if (!tilesets_prepare_cell(&reader->tilesets, object->gid, &reader->files, reader->map,
                               error)) {
        return false;
    }
    if (decorations->count == DESIGN_MAX_QUADS) {
        return FAIL(error, "more than %d decorations", DESIGN_MAX_QUADS);
    }
    const DesignCell cell = object->tile->cell;
    if (cell.flags != 0) {
        const Decoration made = {quad_of(reader, *object, cell), object->y, decorations->count};
        *LIST_ADD(*decorations) = made;
    }
    return true;
}

// A tile's type that is unlike ours is its maker's own.
static void note_unknown(TiledReader *reader, const Object *object, Placeable placeable) {
    Map *map = reader->map;
    const char *layer = object->layer->name;
    const char *type = type_of(object);
    const TiledHint hint =
        type[0] != '\0' ? tiled_type_hint(reader->files.types, type) : (TiledHint){""};
    if (placeable.kind == PLACEABLE_TILE) {
        map_note_unsupported(map, "layer \"%.60s\": %s as an object; paint it in the game layer",
                             layer, tile_name(placeable.tile));
    } else if (own_type_of(object)[0] != '\0' || hint.text[0] != '\0') {
        map_note_unsupported(map, "layer \"%.60s\": objects of type \"%.60s\"%s", layer, type,
                             hint.text);
    } else if (object->gid == 0) {
        map_note_unsupported(map, "layer \"%.60s\": objects with no type", layer);
    }
}

static void check_properties(TiledReader *reader, const Object *object) {
    const cJSON *class = tiled_find_class(reader->files.types, type_of(object));
    char place[MAP_NOTE_SIZE] = "";
    text_append(place, sizeof place, "layer \"%.60s\": object %d", object->layer->name, object->id);
    tiled_check_spelling(reader->map, class, object->json, place);
    place[0] = '\0';
    text_append(place, sizeof place, "template \"%.60s\"",
                reference_file_name(json_text_or(object->json, "template", "")));
    tiled_check_spelling(reader->map, class, object->template, place);
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, json_get(class, "members")) {
        const char *name = json_text_or(member, "name", "");
        if (json_get(member, "is_changed") != NULL && property_of(object, name) == NULL) {
            map_note_unsupported(
                reader->map,
                "the project's default for a %s's \"%s\": set it on each object, or in a template",
                json_text_or(class, "name", ""), name);
        }
    }
}

// Our own tile, or the name of a landmark, shows that the game's type is meant.
static bool has_makers_own_type(const TiledReader *reader, const Object *object) {
    return tilesets_type_is_too_new(&reader->tilesets, type_of(object)) &&
           !(object->tile->placeable.kind == PLACEABLE_MARK && inherited_tile(object) != NULL) &&
           property_of(object, "landmark") == NULL;
}

// Hiding something in the editor keeps it from being drawn, but never changes what plays.
static bool read_object(TiledReader *reader, const Object *object, Decorations *decorations,
                        Error *error) {
    const char *type = type_of(object);
    const Placeable placeable = placeable_named(type);
    const bool is_visible =
        object->layer->is_visible && tiled_flag_or(holder_of(object, "visible"), "visible", true);
    if (has_makers_own_type(reader, object)) {
        map_note_unsupported(
            reader->map,
            "objects of type \"%.60s\": for the game's, set the map's property \"hookline\" to 2",
            type);
        return object->gid == 0 || !is_visible ||
               read_decoration(reader, object, decorations, error);
    }
    check_properties(reader, object);
    if (placeable.kind == PLACEABLE_MARK) {
        return read_marks(reader, object, placeable, error);
    }
    if (placeable.kind != PLACEABLE_UNKNOWN && placeable.kind != PLACEABLE_TILE) {
        return read_placeable(reader, object, placeable, error);
    }
    if (text_equal_ignoring_case(type, "thumbnail")) {
        read_thumbnail(reader, object);
        return true;
    }
    bool is_drawn = shows_own_tile(object);
    bool done = true;
    if (text_equal_ignoring_case(type, "effect")) {
        done = read_zone(reader, object, error);
    } else if (text_equal_ignoring_case(type, "landmark")) {
        if (is_visible) {
            read_landmark(reader, object);
        }
    } else if (text_equal_ignoring_case(type, "sign") ||
               json_get(holder_of(object, "text"), "text") != NULL) {
        done = !is_visible || read_sign(reader, object, error);
    } else {
        note_unknown(reader, object, placeable);
        is_drawn = object->gid != 0;
    }
    return done &&
           (!is_drawn || !is_visible || read_decoration(reader, object, decorations, error));
}

static int by_depth(const void *a, const void *b) {
    const Decoration *first = a;
    const Decoration *second = b;
    const int depth = (first->depth > second->depth) - (first->depth < second->depth);
    return depth != 0 ? depth : first->order - second->order;
}

static bool add_decorations(TiledReader *reader, const TiledLayer *layer, Decorations *decorations,
                            Error *error) {
    if (decorations->count == 0) {
        return true;
    }
    if (text_equal(json_text_or(layer->json, "draworder", "topdown"), "topdown")) {
        qsort(decorations->items, (size_t)decorations->count, sizeof(Decoration), by_depth);
    }
    DesignLayer made = tiled_design_layer(reader, layer, LAYER_QUADS);
    made.quads = (DesignQuads){NEW_ARRAY(DesignQuad, decorations->count), decorations->count};
    for (int32_t i = 0; i < decorations->count; i++) {
        made.quads.items[i] = decorations->items[i].quad;
    }
    return design_add_layer(&reader->map->design, made, error);
}

bool tiled_read_object_layer(TiledReader *reader, const TiledLayer *layer, Error *error) {
    Decorations decorations = {0};
    bool done = true;
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, json_get(layer->json, "objects")) {
        const double id = json_number_or(json, "id", 0);
        Object object = {.json = json, .layer = layer, .id = (int32_t)CLAMP(id, 0, INT32_MAX)};
        if (!open_object(reader, &object, error) ||
            !read_object(reader, &object, &decorations, error)) {
            done = FAIL_IN(error, "object %d", object.id);
            break;
        }
    }
    done = done && add_decorations(reader, layer, &decorations, error);
    free(decorations.items);
    return done;
}

#include "shared/map/tiled/tiled_xml.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/map/tiled/tiled_json.h"

#include <expat.h>
#include <string.h>

#define XML_SPACE " \t\r\n"

enum { MAX_DEPTH = 64, MAX_TAG_BYTES = 1 << 20 };

// A bit each, so that a rule can name several parents.
typedef enum {
    IGNORED = 0, // with all that is inside it
    DOCUMENT = 1 << 0,
    MAP = 1 << 1,
    TILESET = 1 << 2,
    TEMPLATE = 1 << 3,
    TILE = 1 << 4,
    ANIMATION = 1 << 5,
    IMAGE = 1 << 6,
    IMAGE_DATA = 1 << 7,
    GROUP = 1 << 8,
    TILE_LAYER = 1 << 9,
    OBJECT_LAYER = 1 << 10,
    IMAGE_LAYER = 1 << 11,
    LAYER_DATA = 1 << 12,
    CHUNK = 1 << 13,
    CELL = 1 << 14,
    OBJECT = 1 << 15,
    SHAPE = 1 << 16,
    POLYGON = 1 << 17,
    TEXT = 1 << 18,
    PROPERTIES = 1 << 19,
    PROPERTY = 1 << 20,
    LEAF = 1 << 21, // has only attributes
} ElementKind;

enum {
    ANY_LAYER = GROUP | TILE_LAYER | OBJECT_LAYER | IMAGE_LAYER,
    HOLDS_TEXT = IMAGE_DATA | LAYER_DATA | CHUNK | TEXT | PROPERTY,
};

typedef struct {
    const char *name;
    int32_t parents;
    ElementKind kind;
    const char *list; // the parent's array that it joins; without one, it is stored by its name
    const char *type; // its "type" in JSON
} ElementRule;

static const ElementRule RULES[] = {
    {"tile", LAYER_DATA | CHUNK, CELL, NULL, NULL},
    {"map", DOCUMENT, MAP, NULL, "map"},
    {"tileset", DOCUMENT | TEMPLATE, TILESET, NULL, "tileset"},
    {"template", DOCUMENT, TEMPLATE, NULL, "template"},
    {"tileset", MAP, TILESET, "tilesets", NULL},
    {"tileoffset", TILESET, LEAF, NULL, NULL},
    {"tile", TILESET, TILE, "tiles", NULL},
    {"animation", TILE, ANIMATION, NULL, NULL},
    {"frame", ANIMATION, LEAF, "animation", NULL},
    {"image", TILESET | TILE | IMAGE_LAYER, IMAGE, NULL, NULL},
    {"data", IMAGE, IMAGE_DATA, NULL, NULL},
    {"group", MAP | GROUP, GROUP, "layers", "group"},
    {"layer", MAP | GROUP, TILE_LAYER, "layers", "tilelayer"},
    {"objectgroup", MAP | GROUP, OBJECT_LAYER, "layers", "objectgroup"},
    {"imagelayer", MAP | GROUP, IMAGE_LAYER, "layers", "imagelayer"},
    {"data", TILE_LAYER, LAYER_DATA, NULL, NULL},
    {"chunk", LAYER_DATA, CHUNK, "chunks", NULL},
    {"object", OBJECT_LAYER, OBJECT, "objects", NULL},
    {"object", TEMPLATE, OBJECT, NULL, NULL},
    {"point", OBJECT, SHAPE, NULL, NULL},
    {"ellipse", OBJECT, SHAPE, NULL, NULL},
    {"capsule", OBJECT, SHAPE, NULL, NULL},
    {"polygon", OBJECT, POLYGON, NULL, NULL},
    {"polyline", OBJECT, POLYGON, NULL, NULL},
    {"text", OBJECT, TEXT, NULL, NULL},
    {"properties", MAP | TILESET | TILE | ANY_LAYER | OBJECT | PROPERTY, PROPERTIES, NULL, NULL},
    {"property", PROPERTIES, PROPERTY, "properties", NULL},
};

// The attributes that are kept, by their type in JSON.
static const char *const NUMBERS[] = {
    "id",        "x",          "y",        "width",           "height",
    "gid",       "rotation",   "opacity",  "offsetx",         "offsety",
    "parallaxx", "parallaxy",  "firstgid", "parallaxoriginx", "parallaxoriginy",
    "tilewidth", "tileheight", "margin",   "spacing",         "tilecount",
    "tileid",    "duration",   NULL};
static const char *const FLAGS[] = {"visible", "infinite", "repeatx", "repeaty", NULL};
static const char *const TEXTS[] = {"name",        "type",           "class",
                                    "value",       "propertytype",   "source",
                                    "template",    "encoding",       "compression",
                                    "points",      "trans",          "mode",
                                    "orientation", "tilerendersize", "backgroundcolor",
                                    "tintcolor",   "draworder",      "objectalignment",
                                    NULL};

typedef struct {
    const ElementRule *rule;
    cJSON *json; // it joins its parent's when the element ends
} OpenElement;

typedef struct {
    XML_Parser parser;
    OpenElement open[MAX_DEPTH + 1]; // the first is the document
    int32_t depth;
    LIST(char) text; // of the innermost element that holds any
    int32_t values_left;
    bool has_advanced, has_failed;
    Error *error;
} Converter;

static bool is_listed(const char *const *names, const char *name) {
    while (*names != NULL && !text_equal(*names, name)) {
        names++;
    }
    return *names != NULL;
}

static const ElementRule *find_rule(ElementKind parent, const char *name) {
    static const ElementRule UNKNOWN = {.kind = IGNORED};
    for (int32_t i = 0; i < COUNT_OF(RULES); i++) {
        if ((RULES[i].parents & (int32_t)parent) != 0 && text_equal(RULES[i].name, name)) {
            return &RULES[i];
        }
    }
    return &UNKNOWN;
}

static bool count_values(Converter *converter, int32_t count) {
    converter->values_left -= count;
    return converter->values_left >= 0 ||
           FAIL(converter->error, "more than %d elements and attributes, tile numbers aside",
                TILED_MAX_VALUES);
}

static void append_text(Converter *converter, const char *text, int32_t length) {
    LIST_RESERVE(converter->text, converter->text.count + length + 1);
    memcpy(converter->text.items + converter->text.count, text, (size_t)length);
    converter->text.count += length;
    converter->text.items[converter->text.count] = '\0';
}

static void restart_text(Converter *converter, const char *start) {
    converter->text.count = 0;
    append_text(converter, start, (int32_t)strlen(start));
}

static cJSON *ensure_array(cJSON *parent, const char *key) {
    cJSON *array = cJSON_GetObjectItemCaseSensitive(parent, key);
    return array != NULL ? array : cJSON_AddArrayToObject(parent, key);
}

static void move_member(cJSON *from, const char *key, cJSON *to, const char *new_key) {
    cJSON *member = cJSON_DetachItemFromObjectCaseSensitive(from, key);
    if (member != NULL) {
        json_put(to, new_key, member);
    }
}

static bool is_true(const char *text) {
    return text_equal(text, "1") || text_equal_ignoring_case(text, "true");
}

static bool add_attribute(cJSON *json, const char *name, const char *value, Error *error) {
    double number = 0;
    if (is_listed(NUMBERS, name)) {
        if (!text_to_number(value, &number)) {
            return FAIL(error, "%s=\"%.40s\" is not a number, such as 12 or 0.5", name, value);
        }
        cJSON_AddNumberToObject(json, name, number);
    } else if (is_listed(FLAGS, name)) {
        cJSON_AddBoolToObject(json, name, is_true(value));
    } else if (is_listed(TEXTS, name)) {
        cJSON_AddStringToObject(json, name, value);
    }
    return true;
}

// Of the layer data or chunk that is open at that depth. Without one, it holds <tile> elements.
static const char *encoding_at(const Converter *converter, int32_t depth) {
    depth -= converter->open[depth].rule->kind == CHUNK;
    return json_text_or(converter->open[depth].json, "encoding", "");
}

static bool add_cell(Converter *converter, const char **attributes) {
    const char *gid = "0";
    for (; attributes[0] != NULL; attributes += 2) {
        if (text_equal(attributes[0], "gid")) {
            gid = attributes[1];
        } else if (!count_values(converter, 1)) {
            return false;
        }
    }
    const size_t length = strspn(gid, "0123456789");
    if (length == 0 || gid[length] != '\0') {
        return FAIL(converter->error, "gid=\"%.40s\" is not a tile number", gid);
    }
    append_text(converter, gid, (int32_t)length);
    append_text(converter, ",", 1);
    return true;
}

static bool start_element(Converter *converter, const char *name, const char **attributes) {
    if (converter->depth == MAX_DEPTH) {
        return FAIL(converter->error, "elements are nested more than %d deep", MAX_DEPTH);
    }
    const ElementRule *rule = find_rule(converter->open[converter->depth].rule->kind, name);
    if (converter->depth == 0 && rule->kind == IGNORED) {
        return FAIL(converter->error, "not a Tiled file: it starts with <%.40s>", name);
    }
    const bool is_kept = rule->kind != IGNORED && rule->kind != CELL;
    cJSON *json = is_kept ? cJSON_CreateObject() : NULL;
    converter->open[++converter->depth] = (OpenElement){rule, json};
    if (rule->kind == CELL) {
        return add_cell(converter, attributes);
    }
    for (; attributes[0] != NULL; attributes += 2) {
        if (!count_values(converter, 1) ||
            (is_kept && !add_attribute(json, attributes[0], attributes[1], converter->error))) {
            return false;
        }
    }
    if (rule->type != NULL) {
        json_put(json, "type", cJSON_CreateString(rule->type));
    }
    if (rule->kind == MAP) {
        ensure_array(json, "layers");
    }
    if (rule->kind == LAYER_DATA || rule->kind == CHUNK) {
        const char *encoding = encoding_at(converter, converter->depth);
        if (!is_listed((const char *const[]){"", "csv", "base64", NULL}, encoding)) {
            return FAIL(converter->error, "the encoding \"%.40s\" is not csv or base64", encoding);
        }
        restart_text(converter, text_equal(encoding, "base64") ? "" : "[");
    } else if ((rule->kind & HOLDS_TEXT) != 0) {
        restart_text(converter, rule->kind == IMAGE_DATA ? "data:;base64," : "");
    }
    return count_values(converter, 1);
}

// The tiles of the layer data or chunk that is ending; NULL if it has none.
static cJSON *take_tiles(Converter *converter) {
    const bool is_array = !text_equal(encoding_at(converter, converter->depth), "base64");
    while (converter->text.count > 0 &&
           strchr("," XML_SPACE, converter->text.items[converter->text.count - 1]) != NULL) {
        converter->text.count--;
    }
    if (converter->text.count <= (is_array ? 1 : 0)) {
        return NULL;
    }
    append_text(converter, "]", is_array ? 1 : 0);
    return cJSON_CreateString(converter->text.items);
}

static void finish_tiles(Converter *converter, cJSON *holder) {
    cJSON *tiles = take_tiles(converter);
    json_put(holder, "data", tiles != NULL ? tiles : cJSON_CreateString("[]"));
    // An infinite map's empty layer has no <chunk>.
    if (tiles == NULL && tiled_flag_or(converter->open[1].json, "infinite", false)) {
        ensure_array(holder, "chunks");
    }
    converter->text.count = 0;
}

// "0,0 32,-16"
static bool add_points(Converter *converter, const char *text, cJSON *points) {
    for (text += strspn(text, XML_SPACE); *text != '\0'; text += strspn(text, XML_SPACE)) {
        char *comma = NULL;
        char *end = NULL;
        const double x = strtod(text, &comma);
        const double y = *comma == ',' ? strtod(comma + 1, &end) : 0;
        if (comma == text || end == NULL || end == comma + 1) {
            return FAIL(converter->error, "the points are not like \"0,0 32,-16\"");
        }
        if (!count_values(converter, 3)) {
            return false;
        }
        cJSON *point = json_append_object(points);
        cJSON_AddNumberToObject(point, "x", x);
        cJSON_AddNumberToObject(point, "y", y);
        text = end;
    }
    return true;
}

// Text with a line break is the element's content. A number that is none stays text.
static cJSON *property_value(const Converter *converter, cJSON *property) {
    const char *type = json_text_or(property, "type", "string");
    const char *text = json_text_or(property, "value", converter->text.items);
    double number = 0;
    if (text_equal(type, "class")) {
        cJSON *members = cJSON_CreateObject();
        cJSON *member = NULL;
        cJSON_ArrayForEach (member, cJSON_GetObjectItemCaseSensitive(property, "properties")) {
            cJSON_AddItemToObject(members, json_text_or(member, "name", ""),
                                  cJSON_DetachItemFromObjectCaseSensitive(member, "value"));
        }
        cJSON_DeleteItemFromObjectCaseSensitive(property, "properties");
        return members;
    }
    if (is_listed((const char *const[]){"int", "float", "object", NULL}, type) &&
        text_to_number(text, &number)) {
        return cJSON_CreateNumber(number);
    }
    return text_equal(type, "bool")   ? cJSON_CreateBool(is_true(text))
           : text_equal(type, "list") ? cJSON_CreateArray()
                                      : cJSON_CreateString(text);
}

// For an element that has no object of its own in JSON: gives its parent what it holds.
static bool merge_into_parent(Converter *converter, OpenElement element, cJSON *parent) {
    switch (element.rule->kind) {
    case IMAGE:
        move_member(element.json, "source", parent, "image");
        move_member(element.json, "trans", parent, "transparentcolor");
        return true;
    case IMAGE_DATA:
        json_put(parent, "source", cJSON_CreateString(converter->text.items));
        return true;
    case LAYER_DATA:
        finish_tiles(converter, element.json);
        move_member(element.json, "data", parent, "data");
        move_member(element.json, "chunks", parent, "chunks");
        move_member(element.json, "compression", parent, "compression");
        return true;
    case SHAPE:
        json_put(parent, element.rule->name, cJSON_CreateTrue());
        return true;
    case POLYGON:
        return add_points(converter, json_text_or(element.json, "points", ""),
                          ensure_array(parent, element.rule->name));
    default: // a list, such as <properties>
        move_member(element.json, element.rule->name, parent, element.rule->name);
        return true;
    }
}

static bool end_element(Converter *converter) {
    enum { MERGED = IMAGE | IMAGE_DATA | LAYER_DATA | SHAPE | POLYGON | PROPERTIES | ANIMATION };
    const OpenElement element = converter->open[converter->depth];
    const ElementRule *rule = element.rule;
    cJSON *parent = converter->open[converter->depth - 1].json;
    bool done = true;
    if (rule->kind == CHUNK) {
        finish_tiles(converter, element.json);
    } else if (rule->kind == TEXT) {
        cJSON_AddStringToObject(element.json, "text", converter->text.items);
    } else if (rule->kind == PROPERTY) {
        json_put(element.json, "value", property_value(converter, element.json));
    }
    if ((rule->kind & MERGED) != 0) {
        done = merge_into_parent(converter, element, parent);
        cJSON_Delete(element.json);
    } else if (rule->list != NULL) {
        cJSON_AddItemToArray(ensure_array(parent, rule->list), element.json);
    } else if (element.json != NULL) {
        json_put(parent, rule->name, element.json);
    }
    converter->depth--;
    return done;
}

static void add_position(const Converter *converter) {
    error_add_context(converter->error, "line %lu, column %lu",
                      (unsigned long)XML_GetCurrentLineNumber(converter->parser),
                      (unsigned long)XML_GetCurrentColumnNumber(converter->parser) + 1);
}

// Expat may still call a handler after this.
static void stop(Converter *converter) {
    add_position(converter);
    converter->has_failed = true;
    XML_StopParser(converter->parser, XML_FALSE);
}

static void on_start(void *context, const char *name, const char **attributes) {
    Converter *converter = context;
    converter->has_advanced = true;
    if (!converter->has_failed && !start_element(converter, name, attributes)) {
        stop(converter);
    }
}

static void on_end(void *context, const char *name) {
    (void)name;
    Converter *converter = context;
    converter->has_advanced = true;
    if (!converter->has_failed && !end_element(converter)) {
        stop(converter);
    }
}

static void on_text(void *context, const char *text, int length) {
    Converter *converter = context;
    converter->has_advanced = true;
    const ElementKind kind = converter->open[converter->depth].rule->kind;
    if ((kind & HOLDS_TEXT) != 0) {
        append_text(converter, text, length);
    }
}

// Entities and default attributes can be declared only here, since an outside DTD is never read.
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    Converter *converter = context;
    if (has_declarations) {
        error_set(converter->error, "a DOCTYPE with declarations, such as entities, is not read: "
                                    "save the file again in Tiled");
        stop(converter);
    }
}

// Expat keeps a whole tag in memory, at many times its size, so the text goes in by pieces.
static bool parse_pieces(Converter *converter, Bytes text) {
    for (size_t at = 0; at < text.size; at += MAX_TAG_BYTES) {
        const size_t size = MIN(text.size - at, (size_t)MAX_TAG_BYTES);
        const bool is_last = at + size == text.size;
        converter->has_advanced = false;
        const bool is_valid = XML_Parse(converter->parser, (const char *)text.data + at, (int)size,
                                        is_last) == XML_STATUS_OK;
        if (converter->has_failed) {
            return false;
        }
        if (is_valid && (converter->has_advanced || is_last)) {
            continue;
        }
        const enum XML_Error code = XML_GetErrorCode(converter->parser);
        if (is_valid) {
            error_set(converter->error, "a tag or comment of more than %d bytes", MAX_TAG_BYTES);
        } else if (code == XML_ERROR_UNKNOWN_ENCODING || code == XML_ERROR_INCORRECT_ENCODING) {
            error_set(converter->error, "its encoding cannot be read: save it as UTF-8");
        } else if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN) {
            error_set(converter->error, "the XML ends too early");
        } else {
            error_set(converter->error, "not valid XML: %s", XML_ErrorString(code));
        }
        add_position(converter);
        return false;
    }
    return true;
}

// A byte order mark overrules the declaration, which a text editor leaves as it was.
static const char *marked_encoding(Bytes text) {
    const char *start = (const char *)text.data;
    return strncmp(start, "\xEF\xBB\xBF", 3) == 0                                     ? "UTF-8"
           : strncmp(start, "\xFF\xFE", 2) == 0 || strncmp(start, "\xFE\xFF", 2) == 0 ? "UTF-16"
                                                                                      : NULL;
}

bool tiled_is_xml(Bytes text) {
    // Before the tag there may be a byte order mark, white space and the zero bytes of UTF-16.
    size_t at = 0;
    while (at < text.size && strchr("\xEF\xBB\xBF\xFE\xFF" XML_SPACE, text.data[at]) != NULL) {
        at++;
    }
    return at < text.size && text.data[at] == '<';
}

cJSON *tiled_parse_xml(Bytes text, int32_t *values_left, Error *error) {
    static const ElementRule TOP = {.kind = DOCUMENT};
    Converter converter = {.parser = XML_ParserCreate(marked_encoding(text)),
                           .open = {{&TOP, cJSON_CreateObject()}},
                           .values_left = *values_left,
                           .error = error};
    assert(converter.parser != NULL);
    XML_SetUserData(converter.parser, &converter);
    XML_SetElementHandler(converter.parser, on_start, on_end);
    XML_SetCharacterDataHandler(converter.parser, on_text);
    XML_SetStartDoctypeDeclHandler(converter.parser, on_doctype);
    cJSON *root = NULL;
    if (parse_pieces(&converter, text)) {
        root = cJSON_DetachItemFromArray(converter.open[0].json, 0);
        *values_left = converter.values_left;
    }
    for (int32_t i = 0; i <= converter.depth; i++) {
        cJSON_Delete(converter.open[i].json);
    }
    free(converter.text.items);
    XML_ParserFree(converter.parser);
    return root;
}

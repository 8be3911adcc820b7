#include "shared/map/tiled/tiled_types.h"

#include "shared/base/folder.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/map/landmark_list.h"
#include "shared/map/map_players.h"
#include "shared/map/mark_limits.h"
#include "shared/map/placeable.h"
#include "shared/map/tiled/tiled_settings.h"

#define OBJECT_COLOUR "#ffa0a0a4" // Tiled's own
#define MARK_COLOUR "#ffff9a3c"

static cJSON *add_type(cJSON *types, const char *kind, const char *name) {
    cJSON *type = json_append_object(types);
    cJSON_AddNumberToObject(type, "id", cJSON_GetArraySize(types));
    cJSON_AddStringToObject(type, "name", name);
    cJSON_AddStringToObject(type, "type", kind);
    return type;
}

// Returns its values, to be filled.
static cJSON *add_enum(cJSON *types, const char *name, bool is_flags) {
    cJSON *type = add_type(types, "enum", name);
    cJSON_AddStringToObject(type, "storageType", "string");
    cJSON_AddBoolToObject(type, "valuesAsFlags", is_flags);
    return cJSON_AddArrayToObject(type, "values");
}

static void add_text(const char *text, void *array) {
    cJSON_AddItemToArray(array, cJSON_CreateString(text));
}

// `use` is "map", "layer" or "object". Returns its members, to be filled.
static cJSON *add_class(cJSON *types, const char *name, const char *use, const char *colour) {
    cJSON *type = add_type(types, "class", name);
    cJSON_AddStringToObject(type, "color", colour);
    cJSON *uses = cJSON_AddArrayToObject(type, "useAs");
    add_text(use, uses);
    add_text(text_equal(use, "object") ? "tile" : "property", uses);
    return cJSON_AddArrayToObject(type, "members");
}

static cJSON *add_member(cJSON *members, const char *name, const char *type, cJSON *value) {
    cJSON *member = json_append_object(members);
    cJSON_AddStringToObject(member, "name", name);
    cJSON_AddStringToObject(member, "type", type);
    cJSON_AddItemToObject(member, "value", value);
    return member;
}

static void add_enum_member(cJSON *members, const char *name, const char *type, const char *value) {
    cJSON_AddStringToObject(add_member(members, name, "string", cJSON_CreateString(value)),
                            "propertyType", type);
}

// A choice gets an enum of its own, named after `owner`.
static void add_property(cJSON *types, cJSON *members, const char *owner, Property property,
                         int32_t value) {
    char text[DESIGN_NAME_SIZE] = "";
    switch (property.type) {
    case PROPERTY_NUMBER:
        add_member(members, property.name, "int", cJSON_CreateNumber(value));
        break;
    case PROPERTY_FLAG:
        add_member(members, property.name, "bool", cJSON_CreateBool(value != 0));
        break;
    case PROPERTY_CHOICE: {
        text_append(text, sizeof text, "%s_%s", owner, property.name);
        cJSON *choices = add_enum(types, text, false);
        for (int32_t choice = property.min; choice <= property.max; choice++) {
            add_text(property.choice_name(choice), choices);
        }
        add_enum_member(members, property.name, text, property.choice_name(value));
        break;
    }
    case PROPERTY_WAYS:
        for (int32_t way = WAY_LEFT; way <= WAY_DOWN; way *= 2) {
            if ((value & way) != 0) {
                text_append(text, sizeof text, "%s%s", text[0] != '\0' ? "," : "",
                            mark_way_name(way));
            }
        }
        add_enum_member(members, property.name, "ways", text);
        break;
    }
}

static void add_map_class(cJSON *types) {
    char folder[PATH_SIZE];
    path_of_shipped(folder, "assets/themes");
    cJSON *themes = add_enum(types, "theme_name", false);
    folder_visit(folder, add_text, themes);
    add_text("none", themes);
    cJSON *members = add_class(types, TILED_MAP_CLASS, "map", OBJECT_COLOUR);
    add_enum_member(members, "theme", "theme_name", DESIGN_DEFAULT_THEME);
    add_member(members, "title", "string", cJSON_CreateString(""));
    add_member(members, MAP_PLAYERS_PROPERTY, "int", cJSON_CreateNumber(0));
    for (MapSetting setting = 0; setting < MAP_SETTING_COUNT; setting++) {
        add_property(types, members, "map", map_setting_property(setting), 0);
    }
    add_member(members, TILED_OPEN_SWITCHES, "string", cJSON_CreateString(""));
    add_member(members, TILED_TUNE, "string", cJSON_CreateString(""));
}

static void add_layer_class(cJSON *types) {
    static const char *const FLAGS[] = {"front", "detail", "repeat_edges", "repeatx", "repeaty"};
    cJSON *members = add_class(types, TILED_LAYER_CLASS, "layer", OBJECT_COLOUR);
    add_member(members, "scale", "float", cJSON_CreateNumber(1));
    for (int32_t i = 0; i < COUNT_OF(FLAGS); i++) {
        add_member(members, FLAGS[i], "bool", cJSON_CreateFalse());
    }
}

static void add_design_classes(cJSON *types) {
    cJSON *effects = add_enum(types, "effect_name", false);
    for (Aura aura = AURA_NONE; aura < AURA_COUNT; aura++) {
        add_text(aura_name(aura), effects);
    }
    add_enum_member(add_class(types, "effect", "object", OBJECT_COLOUR), "effect", "effect_name",
                    aura_name(AURA_NONE));
    add_member(add_class(types, "sign", "object", OBJECT_COLOUR), "text", "string",
               cJSON_CreateString(""));
    add_class(types, "thumbnail", "object", OBJECT_COLOUR);
}

// Tiled saves no property that has its default, so read_landmark assumes the same one.
static void add_landmark_class(cJSON *types) {
    cJSON *names = add_enum(types, "landmark_name", false);
    for (int32_t i = 0; landmark_kind_at(i) != NULL; i++) {
        add_text(landmark_kind_at(i)->name, names);
    }
    cJSON *members = add_class(types, "landmark", "object", OBJECT_COLOUR);
    add_enum_member(members, "landmark", "landmark_name", landmark_kind_at(0)->name);
    add_member(members, "mirrored", "bool", cJSON_CreateFalse());
}

static void add_mark_class(cJSON *types, MarkKind kind) {
    cJSON *members = add_class(types, mark_name(kind), "object", MARK_COLOUR);
    for (MarkField field = 0; field < MARK_FIELD_COUNT; field++) {
        const MarkRange range = mark_range(kind, field);
        if (range.max > 0) {
            add_property(types, members, mark_name(kind), mark_property(kind, field),
                         range.default_value);
        }
    }
}

static void add_placeable_classes(cJSON *types) {
    cJSON *ways = add_enum(types, "ways", true);
    for (int32_t way = WAY_LEFT; way <= WAY_DOWN; way *= 2) {
        add_text(mark_way_name(way), ways);
    }
    for (int32_t i = 0; placeable_name_at(i) != NULL; i++) {
        const Placeable placeable = placeable_named(placeable_name_at(i));
        if (placeable.kind == PLACEABLE_MARK) {
            add_mark_class(types, placeable.mark.kind);
            continue;
        }
        cJSON *members = add_class(types, placeable_name_at(i), "object", OBJECT_COLOUR);
        if (placeable.kind == PLACEABLE_PICKUP) {
            add_member(members, mark_field_name(MARK_FIELD_NUMBER), "int", cJSON_CreateNumber(0));
        }
        if (placeable.kind == PLACEABLE_FLAG) {
            char colour[sizeof "#ffRRGGBB"] = "";
            text_append(colour, sizeof colour, "#ff%06x", placeable.spot.colour);
            add_member(members, "color", "color", cJSON_CreateString(colour));
        }
    }
}

cJSON *tiled_types_create(void) {
    cJSON *types = cJSON_CreateArray();
    add_map_class(types);
    add_layer_class(types);
    add_design_classes(types);
    add_placeable_classes(types);
    add_landmark_class(types);
    return types;
}

const cJSON *tiled_find_class(const cJSON *types, const char *name) {
    const cJSON *type = NULL;
    cJSON_ArrayForEach (type, types) {
        if (text_equal_ignoring_case(json_text_or(type, "name", ""), name) &&
            json_get(type, "members") != NULL) {
            break;
        }
    }
    return type;
}

bool tiled_is_object_class(const cJSON *type) {
    const cJSON *use = cJSON_GetArrayItem(json_get(type, "useAs"), 0);
    return use != NULL && text_equal(use->valuestring, "object");
}

// The members go last, so that a property of the same name wins.
static void expand_properties(const cJSON *types, cJSON *properties) {
    const cJSON *property = properties->child;
    for (int32_t left = cJSON_GetArraySize(properties); left > 0; left--) {
        cJSON *members = cJSON_GetObjectItemCaseSensitive(property, "value");
        if (cJSON_IsObject(members) &&
            tiled_find_class(types, json_text_or(property, "propertytype", "")) != NULL) {
            while (members->child != NULL) {
                cJSON *member = cJSON_DetachItemViaPointer(members, members->child);
                cJSON *added = json_append_object(properties);
                cJSON_AddStringToObject(added, "name", member->string);
                cJSON_AddItemToObject(added, "value", member);
            }
        }
        property = property->next;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): both parsers limit the depth
void tiled_expand_class_values(const cJSON *types, cJSON *root) {
    for (cJSON *child = root->child; child != NULL; child = child->next) {
        if (cJSON_IsArray(child) && child->string != NULL &&
            text_equal(child->string, "properties")) {
            expand_properties(types, child);
        } else {
            tiled_expand_class_values(types, child);
        }
    }
}

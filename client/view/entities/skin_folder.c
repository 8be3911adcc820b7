#include "client/view/entities/skin_folder.h"

#include "client/platform/graphics/json_colour.h"
#include "client/view/entities/classic_skin_file.h"
#include "client/view/entities/classic_sprites.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

#include <stdio.h>

enum { SKIN_VERSION = 1 };

// The side of each part's square image and the width of its outline, in world units.
static const struct {
    float side, outline;
} part_shapes[PART_COUNT] = {
    [PART_BODY] = {80, 2},    [PART_EARS] = {80, 2},       [PART_EYES] = {40, 0},
    [PART_MARKING] = {80, 0}, [PART_DECORATION] = {80, 2}, [PART_HANDS] = {24, 2},
    [PART_FEET] = {24, 2}};

static const char *const face_files[FACE_COUNT] = {
    [FACE_NORMAL] = "eyes",      [FACE_BLINK] = "eyes-blink", [FACE_PAIN] = "eyes-pain",
    [FACE_HAPPY] = "eyes-happy", [FACE_ANGRY] = "eyes-angry", [FACE_SURPRISED] = "eyes-surprised"};

typedef struct {
    SkinLibrary *library;
    const char *folder;
    bool is_shipped;
} Loader;

// The path of a file of the skin, in whatever letter case it has there.
static bool locate(const char *folder, const char *name, const char *extension,
                   char path[PATH_SIZE], Error *error) {
    snprintf(path, PATH_SIZE, "%s/%s.%s", folder, name, extension);
    return path_match_case(path, path, error);
}

static bool has_file(const char *folder, const char *name, const char *extension) {
    char path[PATH_SIZE];
    Error error;
    return !locate(folder, name, extension, path, &error) || file_exists(path);
}

bool skin_is_in_folder(const char *folder) {
    return has_file(folder, "skin", "json") || has_file(folder, "body", "png") ||
           has_file(folder, "body", "svg");
}

// Leaves *sprite, which is the default skin's, alone if the skin has no such file.
static bool load_image(const Loader *loader, const char *name, SkinPart part, Sprite *sprite,
                       Error *error) {
    static const char *const extensions[] = {"svg", "png"};
    Sprites *sprites = loader->library->sprites;
    for (int32_t i = 0; i < COUNT_OF(extensions); i++) {
        char path[PATH_SIZE];
        if (!locate(loader->folder, name, extensions[i], path, error)) {
            return false;
        }
        if (file_exists(path)) {
            const Vec2 size = {part_shapes[part].side, part_shapes[part].side};
            const float outline = part_shapes[part].outline;
            // The shipped images are small SVG files. A PNG among them is someone's addition.
            *sprite = loader->is_shipped && path_has_extension(path, ".svg")
                          ? sprites_add(sprites, path, size, outline, error)
                          : sprites_add_lazy(sprites, path, size, outline, *sprite, error);
            return *sprite != 0;
        }
    }
    return true;
}

static bool load_images(const Loader *loader, LoadedSkin *skin, Error *error) {
    bool loaded = load_image(loader, "snout", PART_EYES, &skin->faces.snout, error);
    for (SkinPart part = 0; loaded && part < PART_COUNT; part++) {
        loaded = part == PART_EYES || load_image(loader, skin_part_name(part), part,
                                                 &skin->parts[part].plain.fill, error);
    }
    for (Face face = 0; loaded && face < FACE_COUNT; face++) {
        loaded = load_image(loader, face_files[face], PART_EYES, &skin->faces.plain[face], error);
    }
    return loaded;
}

static bool load_colours(const char *folder, Colour colours[PART_COUNT], Error *error) {
    char path[PATH_SIZE];
    cJSON *json = locate(folder, "skin", "json", path, error)
                      ? json_fields_load(path, SKIN_VERSION, error)
                      : NULL;
    if (json == NULL) {
        return false;
    }
    bool loaded = true;
    for (SkinPart part = 0; loaded && part < PART_COUNT; part++) {
        // A skin's own image is shown as drawn, unless it asks for a tint.
        const bool follows_body = part == PART_EARS || part == PART_HANDS || part == PART_FEET;
        colours[part] = follows_body ? colours[PART_BODY] : COLOUR_WHITE;
        loaded = json_field_colour(json_get(json, "colours"), skin_part_name(part), &colours[part],
                                   error);
        colours[part].alpha = 255;
    }
    cJSON_Delete(json);
    return loaded || FAIL_IN(error, "%s", path);
}

static bool find_sheet(const char *folder, char path[PATH_SIZE]) {
    Error error;
    return locate(folder, "body", "png", path, &error) && classic_sheet_check(path, &error);
}

bool skin_check_folder(const char *folder, Error *error) {
    char sheet[PATH_SIZE];
    Colour colours[PART_COUNT];
    return find_sheet(folder, sheet) || load_colours(folder, colours, error);
}

static void load_clips(const Loader *loader, LoadedSkin *skin) {
    for (Clip clip = 0; clip < CLIP_COUNT; clip++) {
        char path[PATH_SIZE];
        Error error;
        const bool located = locate(loader->folder, clip_name(clip), "ani", path, &error);
        if (located && !file_exists(path)) {
            continue;
        }
        Animation animation;
        if (located && animation_load(&animation, path, &error)) {
            skin->clips[clip] = loader->library->animations.count;
            *LIST_ADD(loader->library->animations) = animation;
        } else {
            log_alert("skipping an animation: %s", error.text);
        }
    }
}

typedef struct {
    SkinLibrary *library;
    const char *folder;
    bool holds_auras; // it is the skin's `auras`
    SkinEffects *own; // NULL until one is found
} EffectSearch;

// An aura's file may also lie beside the others, unless an effect has its name.
static Effect **find_slot(const EffectSearch *search, SpellingHint *hint) {
    for (EffectKind kind = 0; kind < EFFECT_COUNT && !search->holds_auras; kind++) {
        if (text_equal_ignoring_case(hint->typed, effect_name(kind))) {
            return &search->own->effects[kind];
        }
        spelling_hint_consider(hint, effect_name(kind));
    }
    for (Aura aura = AURA_WINNER; aura < AURA_COUNT; aura++) {
        if (text_equal_ignoring_case(hint->typed, aura_name(aura))) {
            return &search->own->auras[aura];
        }
        spelling_hint_consider(hint, aura_name(aura));
    }
    return NULL;
}

static void load_effect(EffectSearch *search, const char *path) {
    if (search->own == NULL) {
        search->own = NEW(SkinEffects);
        *LIST_ADD(search->library->effects) = search->own;
    }
    char name[PATH_SIZE];
    path_stem(path, name, sizeof name);
    SpellingHint hint = {.typed = name};
    Effect **slot = find_slot(search, &hint);
    Effect effect;
    Error error;
    if (slot == NULL) {
        log_alert("skipping an effect: %s: there is no effect of that name; the nearest is \"%s\"",
                  path, hint.nearest);
    } else if (!effect_load(&effect, path, &error)) {
        log_alert("skipping an effect: %s", error.text);
    } else {
        *slot = *slot != NULL ? *slot : NEW(Effect);
        **slot = effect;
    }
}

static void visit_effect(const char *name, void *context) {
    EffectSearch *search = context;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", search->folder, name);
    if (path_has_extension(name, ".eff")) {
        load_effect(search, path);
    } else if (!search->holds_auras && text_equal_ignoring_case(name, "auras")) {
        EffectSearch auras = {search->library, path, true, search->own};
        folder_visit(path, visit_effect, &auras);
        search->own = auras.own;
    }
}

bool skin_folder_load(SkinLibrary *library, const char *folder, bool is_shipped, LoadedSkin *skin,
                      Error *error) {
    const Loader loader = {library, folder, is_shipped};
    char sheet[PATH_SIZE];
    if (find_sheet(folder, sheet)) {
        log_warning("%s has the shape of a Teeworlds or DDNet sheet, so the skin's pictures and "
                    "colours all come from it. A picture of the body alone must be square",
                    sheet);
        classic_sprites_add_sheet(library->sprites, sheet, skin);
    } else if (!load_colours(folder, skin->colours, error) || !load_images(&loader, skin, error)) {
        return false;
    }
    load_clips(&loader, skin);
    EffectSearch search = {library, .folder = folder};
    folder_visit(folder, visit_effect, &search);
    skin->effects = search.own;
    return true;
}

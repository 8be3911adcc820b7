#include "client/view/entities/skin_library.h"

#include "client/platform/graphics/json_colour.h"
#include "shared/base/file.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

#define DEFAULT_SKIN "default"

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
    Sprites *sprites;
    const char *root;       // the folder of skins
    char folder[PATH_SIZE]; // the skin being loaded
    bool is_shipped;
} Loader;

// The path of a file of the skin, in whatever letter case it has there.
static bool locate(const Loader *loader, const char *name, const char *extension,
                   char path[PATH_SIZE], Error *error) {
    snprintf(path, PATH_SIZE, "%s/%s.%s", loader->folder, name, extension);
    return path_match_case(path, path, error);
}

// Leaves *sprite, which is the default skin's, alone if the skin has no such file.
static bool load_image(const Loader *loader, const char *name, SkinPart part, Sprite *sprite,
                       Error *error) {
    static const char *const extensions[] = {"svg", "png"};
    for (int32_t i = 0; i < COUNT_OF(extensions); i++) {
        char path[PATH_SIZE];
        if (!locate(loader, name, extensions[i], path, error)) {
            return false;
        }
        if (file_exists(path)) {
            const Vec2 size = {part_shapes[part].side, part_shapes[part].side};
            const float outline = part_shapes[part].outline;
            // The shipped images are small SVG files. A PNG among them is someone's addition.
            *sprite = loader->is_shipped && path_has_extension(path, ".svg")
                          ? sprites_add(loader->sprites, path, size, outline, error)
                          : sprites_add_lazy(loader->sprites, path, size, outline, *sprite, error);
            return *sprite != 0;
        }
    }
    return true;
}

static bool load_images(const Loader *loader, LoadedSkin *skin, Error *error) {
    bool loaded = load_image(loader, "snout", PART_EYES, &skin->snout, error);
    for (SkinPart part = 0; loaded && part < PART_COUNT; part++) {
        loaded = part == PART_EYES ||
                 load_image(loader, skin_part_name(part), part, &skin->parts[part], error);
    }
    for (Face face = 0; loaded && face < FACE_COUNT; face++) {
        loaded = load_image(loader, face_files[face], PART_EYES, &skin->faces[face], error);
    }
    return loaded;
}

static bool load_colours(const Loader *loader, LoadedSkin *skin, Error *error) {
    char path[PATH_SIZE];
    cJSON *json = locate(loader, "skin", "json", path, error)
                      ? json_fields_load(path, SKIN_VERSION, error)
                      : NULL;
    if (json == NULL) {
        return false;
    }
    bool loaded = true;
    for (SkinPart part = 0; loaded && part < PART_COUNT; part++) {
        // A skin's own image is shown as drawn, unless it asks for a tint.
        const bool follows_body = part == PART_EARS || part == PART_HANDS || part == PART_FEET;
        skin->colours[part] = follows_body ? skin->colours[PART_BODY] : COLOUR_WHITE;
        loaded = json_field_colour(json_get(json, "colours"), skin_part_name(part),
                                   &skin->colours[part], error);
    }
    cJSON_Delete(json);
    return loaded || FAIL_IN(error, "%s", path);
}

static void load_clips(const Loader *loader, LoadedSkin *skin) {
    for (Clip clip = 0; clip < CLIP_COUNT; clip++) {
        char path[PATH_SIZE];
        Error error;
        const bool located = locate(loader, clip_name(clip), "ani", path, &error);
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

static int32_t find(const SkinLibrary *library, const char *name,
                    bool (*equal)(const char *, const char *)) {
    for (int32_t i = 0; i < library->skins.count; i++) {
        if (equal(library->skins.items[i].name, name)) {
            return i;
        }
    }
    return -1;
}

static bool load_skin(Loader *loader, const char *name, Error *error) {
    SkinLibrary *library = loader->library;
    snprintf(loader->folder, sizeof loader->folder, "%s/%s", loader->root, name);
    if (strlen(name) >= SKIN_NAME_SIZE) {
        return FAIL(error, "%s: the name is longer than %d bytes", loader->folder,
                    SKIN_NAME_SIZE - 1);
    }
    const int32_t same_name = find(library, name, text_equal);
    if (same_name < 0 && library->skins.count == SKIN_LIBRARY_MAX_SKINS) {
        return FAIL(error, "%s: there are already %d skins", loader->folder,
                    SKIN_LIBRARY_MAX_SKINS);
    }
    LoadedSkin skin = library->skins.count > 0 ? library->skins.items[0] : (LoadedSkin){0};
    snprintf(skin.name, sizeof skin.name, "%s", name);
    if (!load_colours(loader, &skin, error) || !load_images(loader, &skin, error)) {
        return false;
    }
    load_clips(loader, &skin);
    if (same_name >= 0) {
        library->skins.items[same_name] = skin;
    } else {
        *LIST_ADD(library->skins) = skin;
    }
    return true;
}

static void visit_skin(const char *name, void *context) {
    Error error;
    if (!text_equal(name, DEFAULT_SKIN) && !load_skin(context, name, &error)) {
        log_alert("skipping a skin: %s", error.text);
    }
}

bool skin_library_load(SkinLibrary *library, Sprites *sprites, const char *user_skins,
                       Error *error) {
    char shipped[PATH_SIZE];
    path_of_shipped(shipped, "assets/skins");
    Loader loader = {.library = library, .sprites = sprites, .root = shipped, .is_shipped = true};
    *LIST_ADD(library->animations) = (Animation){.duration = 1};
    if (!load_skin(&loader, DEFAULT_SKIN, error)) {
        return false;
    }
    folder_visit(shipped, visit_skin, &loader);
    if (user_skins != NULL) {
        loader.root = user_skins;
        loader.is_shipped = false;
        folder_visit(user_skins, visit_skin, &loader);
    }
    return true;
}

void skin_library_release(SkinLibrary *library) {
    free(library->skins.items);
    free(library->animations.items);
    *library = (SkinLibrary){0};
}

int32_t skin_library_find(const SkinLibrary *library, const char *name) {
    if (name[0] == '\0') {
        return -1;
    }
    const int32_t exact = find(library, name, text_equal);
    return exact >= 0 ? exact : find(library, name, text_equal_ignoring_case);
}

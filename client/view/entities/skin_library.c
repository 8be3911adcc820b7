#include "client/view/entities/skin_library.h"

#include "shared/base/path.h"
#include "shared/base/text.h"

static void destroy_effects(SkinEffects *own) {
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        free(own->effects[kind]);
    }
    for (Aura aura = 0; aura < AURA_COUNT; aura++) {
        free(own->auras[aura]);
    }
    free(own);
}

void skin_library_release(SkinLibrary *library) {
    for (int32_t i = 0; i < library->skins.count; i++) {
        free(library->skins.items[i].title);
    }
    for (int32_t i = 0; i < library->effects.count; i++) {
        destroy_effects(library->effects.items[i]);
    }
    for (int32_t i = 0; i < library->pictures.count; i++) {
        free(library->pictures.items[i].path);
    }
    free(library->skins.items);
    free(library->animations.items);
    free(library->effects.items);
    free(library->pictures.items);
    free(library->files_seen.items);
    *library = (SkinLibrary){0};
}

// The player's own skins keep the names that they gave the files.
static char *title_of(const char *file_name, SkinOrigin origin) {
    char title[PATH_SIZE];
    text_copy(title, sizeof title, file_name);
    if (skin_format_of(title) != SKIN_FORMAT_FOLDER) {
        *strrchr(title, '.') = '\0';
    }
    if (origin != SKIN_FROM_PLAYER) {
        text_make_title(title);
    }
    return memory_copy_text(title);
}

void skin_library_add(SkinLibrary *library, LoadedSkin skin, const char *file_name,
                      SkinOrigin origin) {
    skin_id_from_file_name(skin.id, file_name);
    skin.id_hash = skin_id_hash(skin.id);
    skin.title = title_of(file_name, origin);
    skin.origin = origin;
    library->revision++;
    const int32_t index = skin_library_find(library, skin.id);
    if (index >= 0 && text_equal(library->skins.items[index].id, skin.id)) {
        free(library->skins.items[index].title);
        library->skins.items[index] = skin;
    } else {
        *LIST_ADD(library->skins) = skin;
    }
}

int32_t skin_library_find(const SkinLibrary *library, const char *id) {
    if (id[0] == '\0') {
        return -1;
    }
    const uint32_t hash = skin_id_hash(id);
    int32_t same_format = -1;
    int32_t any_format = -1;
    for (int32_t i = library->skins.count - 1; i >= 0; i--) {
        const LoadedSkin *skin = &library->skins.items[i];
        if (skin->id_hash != hash) {
            continue;
        }
        if (text_equal(skin->id, id)) {
            return i;
        }
        any_format = i;
        same_format = skin_format_of(skin->id) == skin_format_of(id) ? i : same_format;
    }
    return same_format >= 0 ? same_format : any_format;
}

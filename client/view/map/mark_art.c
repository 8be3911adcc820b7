#include "client/view/map/mark_art.h"

#include "shared/base/memory.h"
#include "shared/base/system_paths.h"

MarkArt *mark_art_create(Canvas *canvas, Error *error) {
#define FILE_NAME(NAME, file) file,
    static const char *const FILES[] = {MARK_SPRITE_LIST(FILE_NAME)};
    MarkArt *art = NEW(MarkArt);
    art->canvas = canvas;
    art->sprites = sprites_create(canvas);
    bool loaded = tile_icon_sprites_load(&art->icons, art->sprites, error);
    for (int32_t i = 0; loaded && i < MARK_SPRITE_COUNT; i++) {
        char path[PATH_SIZE];
        path_of_shipped(path, "assets/sprites/marks/%s.svg", FILES[i]);
        art->parts[i] = sprites_add(art->sprites, path, (Vec2){0}, 0, error);
        loaded = art->parts[i] != 0;
    }
    if (!loaded) {
        mark_art_destroy(art);
        return NULL;
    }
    return art;
}

void mark_art_destroy(MarkArt *art) {
    if (art != NULL) {
        sprites_destroy(art->sprites);
        free(art);
    }
}

// The icons are requested so that the first frame has them, which is a thumbnail's only one.
void mark_art_update(MarkArt *art, float scale) {
    sprite_request(art->sprites, art->icons.icons[TILE_ICON_ZERO], transform_at((Vec2){0}, scale));
    sprites_update_gradually(art->sprites, scale);
}

#include "client/view/map/landmarks.h"

#include "shared/base/log.h"
#include "shared/base/system_paths.h"
#include "shared/map/landmark_list.h"

// How far a picture's colours move toward the sky's, or toward the rock that it is painted on.
#define SKY_FADE 0.17F
#define ROCK_FADE 0.62F

// In world units.
#define RAGGED_EDGE 3.0F      // how far rock can stick out of its tile
#define LOW_PROP_HEIGHT 40.0F // a prop up to this may stand in front of a landmark

struct LandmarkPicture {
    ImageSource source;
    LandmarkPlace place;
    Rect bounds; // in the world
    bool is_mirrored;
};

static Rect fit_in_box(Vec2 size, DesignBox box) {
    const Vec2 fitted = vec2_scale(size, fminf(box.width / size.x, box.height / size.y));
    return (Rect){box.x + (box.width - fitted.x) / 2, box.y + box.height - fitted.y, fitted.x,
                  fitted.y};
}

void landmarks_load(TerrainPainter *painter) {
    const Design *design = &painter->map->design;
    for (int32_t i = 0; i < design->landmarks.count; i++) {
        const Landmark *landmark = &design->landmarks.items[i];
        const LandmarkKind *kind = landmark_kind_named(landmark->name);
        if (kind == NULL) {
            continue;
        }
        char path[PATH_SIZE];
        path_of_shipped(path, "assets/landmarks/%s.svg", kind->name);
        ImageSource source;
        Error error;
        if (!image_source_load(&source, path, (Vec2){0}, &error)) {
            log_warning("leaving out a landmark: %s", error.text);
            continue;
        }
        *LIST_ADD(painter->landmarks) = (LandmarkPicture){
            source, kind->place, fit_in_box(source.size, landmark->box), landmark->is_mirrored};
    }
}

void landmarks_release(TerrainPainter *painter) {
    for (int32_t i = 0; i < painter->landmarks.count; i++) {
        image_source_release(&painter->landmarks.items[i].source);
    }
    free(painter->landmarks.items);
}

static bool rects_meet(Rect a, Rect b) {
    const Rect shared = rect_overlap(a, b);
    return shared.width > 0 && shared.height > 0;
}

static Tile tile_at(const Map *map, float x, float y) {
    return map_tile(map, floor_to_int(x / TILE_SIZE), floor_to_int(y / TILE_SIZE));
}

// So that a landmark never hides a passage, a hazard or an unhookable tile.
static bool is_on_rock(const Map *map, Vec2 point) {
    const Tile tile = tile_at(map, point.x, point.y);
    return tile == TILE_SOLID ||
           (tile == TILE_AIR && (tile_at(map, point.x - RAGGED_EDGE, point.y) == TILE_SOLID ||
                                 tile_at(map, point.x + RAGGED_EDGE, point.y) == TILE_SOLID ||
                                 tile_at(map, point.x, point.y - RAGGED_EDGE) == TILE_SOLID));
}

static Colour fade_into_theme(const Theme *theme, LandmarkPlace place, Colour colour,
                              Colour under) {
    Colour faded = colour;
    if (place == LANDMARK_BEHIND) {
        faded = colour_mix(colour, theme->sky[THEME_SKY_STOPS / 2], SKY_FADE);
    } else if (place == LANDMARK_BURIED) {
        faded = colour_mix(colour, under, ROCK_FADE);
    }
    faded.alpha = colour.alpha;
    return faded;
}

static void paint_picture(const TerrainPainter *painter, const LandmarkPicture *picture,
                          PixelRect area, Image *image) {
    const float scale = painter->scale;
    const Rect bounds = picture->bounds;
    const PixelRect whole = {round_to_int(bounds.x * scale), round_to_int(bounds.y * scale),
                             ceil_to_int(bounds.width * scale), ceil_to_int(bounds.height * scale)};
    const int32_t left = MAX(whole.x, area.x);
    const int32_t top = MAX(whole.y, area.y);
    const PixelRect shown = {left, top, MIN(whole.x + whole.width, area.x + area.width) - left,
                             MIN(whole.y + whole.height, area.y + area.height) - top};
    if (shown.width <= 0 || shown.height <= 0) {
        return;
    }
    Image part = image_source_rasterise_part(&picture->source, whole, picture->is_mirrored, shown);
    for (int32_t y = 0; y < part.height; y++) {
        for (int32_t x = 0; x < part.width; x++) {
            const Colour colour = *image_at(&part, x, y);
            const Vec2 point = {((float)(left + x) + 0.5F) / scale,
                                ((float)(top + y) + 0.5F) / scale};
            if (colour.alpha > 0 &&
                (picture->place == LANDMARK_BEHIND || is_on_rock(painter->map, point))) {
                Colour *pixel = image_at(image, left - area.x + x, top - area.y + y);
                *pixel = colour_over(
                    fade_into_theme(painter->theme, picture->place, colour, *pixel), *pixel);
            }
        }
    }
    image_release(&part);
}

static void paint_place(const TerrainPainter *painter, LandmarkPlace place, PixelRect area,
                        Image *image) {
    for (int32_t i = 0; i < painter->landmarks.count; i++) {
        const LandmarkPicture *picture = &painter->landmarks.items[i];
        if (picture->place == place) {
            paint_picture(painter, picture, area, image);
        }
    }
}

void landmarks_paint_behind(const TerrainPainter *painter, PixelRect area, Image *image) {
    paint_place(painter, LANDMARK_BEHIND, area, image);
}

void landmarks_paint_on_rock(const TerrainPainter *painter, PixelRect area, Image *image) {
    paint_place(painter, LANDMARK_BURIED, area, image);
    paint_place(painter, LANDMARK_CLADDING, area, image);
}

bool landmarks_exclude_prop(const TerrainPainter *painter, Rect bounds) {
    for (int32_t i = 0; i < painter->landmarks.count; i++) {
        const LandmarkPicture *picture = &painter->landmarks.items[i];
        if ((picture->place != LANDMARK_BEHIND || bounds.height > LOW_PROP_HEIGHT) &&
            rects_meet(picture->bounds, bounds)) {
            return true;
        }
    }
    return false;
}

#include "client/view/map/map_textures.h"

#include "client/platform/graphics/image_source.h"
#include "shared/base/worker.h"
#include "shared/map/classic/classic_art.h"
#include "shared/map/design_pixels.h"
#include "shared/map/image_size.h"

#include <SDL_image.h>

enum {
    // If a map's images come to more, each is halved both ways, which brings them within it.
    MAX_FULL_SIZE_PIXELS = DESIGN_MAX_IMAGE_PIXELS / 4,
    MAX_TILES = UINT16_MAX + 1,
    // This many decode well within a frame, so a map with no more shows them from the first.
    MAX_PIXELS_WITHOUT_THREAD = 256 * 256,
};

struct MapPicture {
    Mipmap *mipmap;
    MapTexture textures[MIPMAP_MAX_LEVELS];
    bool has_texture[MIPMAP_MAX_LEVELS];
};

typedef struct {
    bool is_used_as_tiles, is_used_whole;
    bool is_terrain; // used by a tile layer or an image layer
    Image pixels;    // kept only for cutting tiles from
    MapPicture *whole;
    MapPicture **tiles;
    int32_t tile_count;
} DecodedImage;

struct MapTextures {
    Canvas *canvas;
    const Design *design;
    Worker *decoder;
    int32_t
        pending; // jobs not yet taken back; until there are none, only the worker writes the rest
    DecodedImage images[DESIGN_MAX_IMAGES];
    int64_t decoded_pixels;
    int32_t tile_extent;
    bool halves_images;
    LostImages lost;
};

static MapPicture *create_picture(const Image *pixels, PixelRect area) {
    MapPicture *picture = NEW(MapPicture);
    picture->mipmap = mipmap_create(pixels, area);
    return picture;
}

static void unload_picture(Canvas *canvas, MapPicture *picture) {
    for (int32_t level = 0; picture != NULL && level < MIPMAP_MAX_LEVELS; level++) {
        canvas_destroy_texture(canvas, picture->textures[level].texture);
        picture->textures[level] = (MapTexture){0};
        picture->has_texture[level] = false;
    }
}

static void destroy_picture(MapPicture *picture) {
    if (picture != NULL) {
        mipmap_destroy(picture->mipmap);
        free(picture);
    }
}

static bool is_used(const DecodedImage *decoded) {
    return decoded->is_used_as_tiles || decoded->is_used_whole;
}

static void mark_tile_used(DecodedImage *images, DesignCell cell) {
    if (cell_is_filled(cell)) {
        images[cell.image].is_used_as_tiles = images[cell.image].is_terrain = true;
    }
}

static void mark_used(DecodedImage *images, const DesignLayer *layer) {
    if (layer->kind == LAYER_PICTURE) {
        images[layer->picture.image].is_used_whole = images[layer->picture.image].is_terrain = true;
    } else if (layer->kind == LAYER_QUADS) {
        for (int32_t i = 0; i < layer->quads.count; i++) {
            const DesignQuad *quad = &layer->quads.items[i];
            if (cell_is_filled(quad->tile)) {
                images[quad->tile.image].is_used_as_tiles = true;
            } else if (quad->image != DESIGN_NONE) {
                images[quad->image].is_used_whole = true;
            }
        }
    } else {
        for (int32_t i = 0; i < layer->tiles.cells.count; i++) {
            mark_tile_used(images, layer->tiles.cells.items[i].cell);
        }
    }
}

// The size is read from the header first, because a small file can unpack into gigabytes.
static bool decode(MapTextures *textures, Bytes file, Image *pixels, Error *error) {
    int32_t width = 0;
    int32_t height = 0;
    if (!image_read_size(file, &width, &height)) {
        return FAIL(error, "it is neither PNG nor JPEG");
    }
    textures->decoded_pixels += (int64_t)width * height;
    if (MAX(width, height) > DESIGN_MAX_IMAGE_SIDE ||
        textures->decoded_pixels > DESIGN_MAX_IMAGE_PIXELS) {
        return FAIL(error, "its %d x %d pixels are more than there is room for", width, height);
    }
    *pixels = image_from_surface(IMG_Load_RW(SDL_RWFromConstMem(file.data, (int)file.size), 1));
    return pixels->pixels != NULL || FAIL(error, "it is damaged");
}

static bool load(MapTextures *textures, const DesignImage *image, Image *pixels, Error *error) {
    if (design_image_is_pixels(image)) {
        *pixels = (Image){image->width, image->height, (Colour *)design_image_pixels(image, error)};
        return pixels->pixels != NULL;
    }
    bool done = decode(textures, image->bytes, pixels, error);
    if (!done && design_image_is_external(image)) {
        Bytes installed;
        if (!classic_art_read(image, &installed, error)) {
            return false;
        }
        done = decode(textures, installed, pixels, error);
        free(installed.data);
    }
    return done || FAIL_IN(error, "image \"%s\"", image->name);
}

// The worker's job.
static void load_image(void *job, void *context) {
    DecodedImage *decoded = job;
    MapTextures *textures = context;
    const DesignImage *image = &textures->design->images.items[decoded - textures->images];
    Image *pixels = &decoded->pixels;
    Error error;
    if (!load(textures, image, pixels, &error)) {
        LostImages *lost = &textures->lost;
        lost->first = lost->count++ == 0 ? error : lost->first;
        lost->includes_terrain = lost->includes_terrain || decoded->is_terrain;
        *pixels = image_create(1, 1);
    }
    if (textures->halves_images) {
        const Image half = mip_halve_image(pixels);
        image_release(pixels);
        *pixels = half;
    }
    if (decoded->is_used_whole) {
        decoded->whole = create_picture(pixels, (PixelRect){0, 0, pixels->width, pixels->height});
    }
    if (!decoded->is_used_as_tiles) {
        image_release(pixels);
        return;
    }
    decoded->tile_count = MIN(design_tile_count(image), MAX_TILES);
    decoded->tiles = NEW_ARRAY(MapPicture *, decoded->tile_count + 1);
    const int32_t extent = MAX(image->tile_width, image->tile_height) +
                           MAX(abs(image->tile_offset_x), abs(image->tile_offset_y));
    textures->tile_extent = MAX(textures->tile_extent, extent);
}

static int64_t count_used_pixels(const MapTextures *textures) {
    int64_t pixels = 0;
    for (int32_t i = 0; i < textures->design->images.count; i++) {
        const DesignImage *image = &textures->design->images.items[i];
        pixels += is_used(&textures->images[i]) ? (int64_t)image->width * image->height : 0;
    }
    return pixels;
}

MapTextures *map_textures_create(Canvas *canvas, const Design *design) {
    MapTextures *textures = NEW(MapTextures);
    textures->canvas = canvas;
    textures->design = design;
    for (int32_t i = 0; i < design->layers.count; i++) {
        mark_used(textures->images, &design->layers.items[i]);
    }
    for (int32_t i = 0; i < design->animations.count; i++) {
        const TileAnimation *animation = &design->animations.items[i];
        for (int32_t frame = 0; frame < animation->frame_count; frame++) {
            mark_tile_used(textures->images, animation->frames[frame].tile);
        }
    }
    const int64_t pixels = count_used_pixels(textures);
    textures->halves_images = pixels > MAX_FULL_SIZE_PIXELS;
    textures->decoder = worker_create(pixels > MAX_PIXELS_WITHOUT_THREAD ? "map images" : NULL,
                                      load_image, textures);
    for (int32_t i = 0; i < design->images.count; i++) {
        if (is_used(&textures->images[i])) {
            textures->pending++;
            worker_post(textures->decoder, &textures->images[i]);
        }
    }
    return textures;
}

static void take_finished_jobs(MapTextures *textures) {
    while (worker_take(textures->decoder) != NULL) {
        textures->pending--;
    }
}

const LostImages *map_textures_poll(MapTextures *textures) {
    take_finished_jobs(textures);
    return textures->pending == 0 ? &textures->lost : NULL;
}

void map_textures_wait(MapTextures *textures) {
    worker_finish(textures->decoder);
}

void map_textures_unload(MapTextures *textures) {
    for (int32_t i = 0; i < textures->design->images.count; i++) {
        DecodedImage *decoded = &textures->images[i];
        unload_picture(textures->canvas, decoded->whole);
        for (int32_t tile = 0; tile < decoded->tile_count; tile++) {
            unload_picture(textures->canvas, decoded->tiles[tile]);
        }
    }
}

void map_textures_destroy(MapTextures *textures) {
    if (textures == NULL) {
        return;
    }
    worker_cancel(textures->decoder);
    take_finished_jobs(textures);
    worker_destroy(textures->decoder);
    map_textures_unload(textures);
    for (int32_t i = 0; i < textures->design->images.count; i++) {
        DecodedImage *decoded = &textures->images[i];
        for (int32_t tile = 0; tile < decoded->tile_count; tile++) {
            destroy_picture(decoded->tiles[tile]);
        }
        free(decoded->tiles);
        destroy_picture(decoded->whole);
        image_release(&decoded->pixels);
    }
    free(textures);
}

MapPicture *map_textures_of_image(MapTextures *textures, int32_t image) {
    return textures->images[image].whole;
}

// An external, halved or lost image is of another size than the map says.
static PixelRect tile_area(const DesignImage *image, const Image *pixels, int32_t index) {
    const DesignBox box = design_tile_box(image, index);
    const float across = (float)pixels->width / (float)image->width;
    const float down = (float)pixels->height / (float)image->height;
    const int32_t left = MIN(round_to_int(box.x * across), pixels->width - 1);
    const int32_t top = MIN(round_to_int(box.y * down), pixels->height - 1);
    const int32_t width = round_to_int(box.width * across);
    const int32_t height = round_to_int(box.height * down);
    return (PixelRect){left, top, CLAMP(width, 1, pixels->width - left),
                       CLAMP(height, 1, pixels->height - top)};
}

// Each tile has a mipmap of its own, so that its neighbours in the image never bleed into it.
MapPicture *map_textures_of_tile(MapTextures *textures, DesignCell cell) {
    DecodedImage *decoded = &textures->images[cell.image];
    if (decoded->tiles[cell.index] == NULL) {
        const DesignImage *image = &textures->design->images.items[cell.image];
        decoded->tiles[cell.index] =
            create_picture(&decoded->pixels, tile_area(image, &decoded->pixels, cell.index));
    }
    return decoded->tiles[cell.index];
}

MapPicture *map_textures_of_quad(MapTextures *textures, const DesignQuad *quad, int64_t time_ms) {
    if (cell_is_filled(quad->tile)) {
        return map_textures_of_tile(textures,
                                    design_cell_at_time(textures->design, quad->tile, time_ms));
    }
    return quad->image != DESIGN_NONE ? map_textures_of_image(textures, quad->image) : NULL;
}

const Mipmap *map_textures_mipmap(const MapPicture *picture) {
    return picture != NULL ? picture->mipmap : NULL;
}

static MapTexture make_texture(Canvas *canvas, const MipLevel *level) {
    Image image = mip_level_to_image(level);
    const PixelRect bounds = image_bounds(&image);
    MapTexture made = {0};
    if (bounds.width > 0) {
        // Filtering spreads a texel over its neighbours.
        const float left = saturate((float)(bounds.x - 1) / (float)image.width);
        const float top = saturate((float)(bounds.y - 1) / (float)image.height);
        const float right = saturate((float)(bounds.x + bounds.width + 1) / (float)image.width);
        const float bottom = saturate((float)(bounds.y + bounds.height + 1) / (float)image.height);
        image_bleed(&image);
        made = (MapTexture){canvas_create_texture(canvas, &image, true),
                            {left, top, right - left, bottom - top}};
    }
    image_release(&image);
    return made;
}

MapTexture map_textures_get(MapTextures *textures, MapPicture *picture, int32_t level) {
    if (!picture->has_texture[level]) {
        picture->textures[level] = make_texture(textures->canvas, &picture->mipmap->levels[level]);
        picture->has_texture[level] = true;
    }
    return picture->textures[level];
}

int32_t map_textures_tile_extent(const MapTextures *textures) {
    return textures->tile_extent;
}

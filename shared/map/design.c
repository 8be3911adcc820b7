#include "shared/map/design.h"

#include "shared/base/text.h"
#include "shared/map/image_size.h"

#include <math.h>
#include <string.h>

static size_t cell_count(const DesignTiles *tiles) {
    return (size_t)tiles->width * (size_t)tiles->height;
}

void design_copy(Design *copy, const Design *design) {
    *copy = *design;
    if (copy->owners != NULL) {
        atomic_fetch_add(copy->owners, 1);
    }
}

// Called before each change to the lists.
static void own_lists(Design *design) {
    if (design->owners == NULL) {
        design->owners = NEW(atomic_int);
        atomic_init(design->owners, 1);
    }
    assert(atomic_load(design->owners) == 1);
}

static void release_layer(const DesignLayer *layer) {
    if (layer->kind == LAYER_TILES) {
        free(layer->tiles.cells.items);
    } else if (layer->kind == LAYER_QUADS) {
        free(layer->quads.items);
    }
}

static void release_lists(const Design *design) {
    for (int32_t i = 0; i < design->layers.count; i++) {
        release_layer(&design->layers.items[i]);
    }
    for (int32_t i = 0; i < design->images.count; i++) {
        free(design->images.items[i].bytes.data);
    }
    for (int32_t i = 0; i < design->envelopes.count; i++) {
        free(design->envelopes.items[i].points);
    }
    for (int32_t i = 0; i < design->animations.count; i++) {
        free(design->animations.items[i].frames);
    }
    free(design->animations.items);
    free(design->layers.items);
    free(design->images.items);
    free(design->envelopes.items);
    free(design->signs.items);
    free(design->zones.items);
    free(design->landmarks.items);
    free(design->owners);
}

void design_release(Design *design) {
    if (design->owners != NULL && atomic_fetch_sub(design->owners, 1) == 1) {
        release_lists(design);
    }
    *design = (Design){0};
}

DesignLayer design_layer(DesignLayerKind kind, const char *name) {
    DesignLayer layer = {
        .kind = kind, .parallax = {1, 1}, .tint = DESIGN_WHITE, .tint_envelope = NO_ENVELOPE};
    text_copy(layer.name, sizeof layer.name, name);
    return layer;
}

bool design_name_is_plain(const char *name) {
    static const char ALLOWED[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 _-+.()";
    return name[0] != '\0' && name[0] != '.' && name[strspn(name, ALLOWED)] == '\0';
}

static bool is_cut_evenly(const DesignImage *image) {
    return image->tile_width == 0 && image->tile_height == 0;
}

int32_t design_tile_count(const DesignImage *image) {
    if (image->columns == 0 || is_cut_evenly(image)) {
        return image->columns * image->columns;
    }
    const int32_t room = image->height - image->margin + image->spacing;
    return image->columns * (room / (image->tile_height + image->spacing));
}

DesignBox design_tile_box(const DesignImage *image, int32_t index) {
    if (is_cut_evenly(image)) {
        const float width = (float)image->width / (float)image->columns;
        const float height = (float)image->height / (float)image->columns;
        const int32_t row = index / image->columns;
        return (DesignBox){(float)(index % image->columns) * width, (float)row * height, width,
                           height};
    }
    const int32_t x = index % image->columns * (image->tile_width + image->spacing);
    const int32_t y = index / image->columns * (image->tile_height + image->spacing);
    return (DesignBox){(float)(image->margin + x), (float)(image->margin + y),
                       (float)image->tile_width, (float)image->tile_height};
}

static bool is_within(int64_t value, int64_t low, int64_t high) {
    return value >= low && value <= high;
}

// NaN fails too.
static bool number_fits(float number) {
    return fabsf(number) <= (float)DESIGN_MAX_NUMBER;
}

bool design_point_fits(DesignPoint point) {
    return number_fits(point.x) && number_fits(point.y);
}

static bool box_fits(DesignBox box) {
    return design_point_fits((DesignPoint){box.x, box.y}) &&
           design_point_fits((DesignPoint){box.width, box.height});
}

// Anything smaller would have to be drawn millions of times to fill a view.
static bool size_fits(DesignPoint size) {
    return design_point_fits(size) && size.x >= 1 && size.y >= 1;
}

static bool tiles_fit_image(const DesignImage *image) {
    const int32_t max = DESIGN_MAX_IMAGE_SIDE;
    if (!is_within(image->tile_offset_x, -max, max) ||
        !is_within(image->tile_offset_y, -max, max) || !is_within(image->margin, 0, max) ||
        !is_within(image->spacing, 0, max) || !is_within(image->columns, 0, max)) {
        return false;
    }
    const int32_t min = image->columns > 0 && !is_cut_evenly(image);
    return is_within(image->tile_width, min, max) &&
           is_within(image->tile_height, min, image->height - image->margin) &&
           image->margin + image->columns * (image->tile_width + image->spacing) - image->spacing <=
               image->width;
}

static bool check_image_content(DesignImage *image, Error *error) {
    const bool is_file = image->kind == DESIGN_IMAGE_FILE ||
                         (design_image_is_external(image) && image->bytes.size > 0);
    if (is_file && !image_read_size(image->bytes, &image->width, &image->height)) {
        return FAIL(error, "it is neither PNG nor JPEG: save it as PNG");
    }
    if (!is_within(image->width, 1, DESIGN_MAX_IMAGE_SIDE) ||
        !is_within(image->height, 1, DESIGN_MAX_IMAGE_SIDE)) {
        return FAIL(error, "it is %d x %d pixels, but must be from 1 to %d each way", image->width,
                    image->height, DESIGN_MAX_IMAGE_SIDE);
    }
    if (image->kind == DESIGN_IMAGE_RGBA &&
        image->bytes.size != (size_t)image->width * (size_t)image->height * 4) {
        return FAIL(error, "%zu bytes are not %d x %d pixels", image->bytes.size, image->width,
                    image->height);
    }
    if (design_image_is_external(image) && !design_name_is_plain(image->name)) {
        return FAIL(error, "its name is not a plain file name");
    }
    return tiles_fit_image(image) ||
           FAIL(error, "its tiles do not fit in its %d x %d pixels", image->width, image->height);
}

// With `image` at `index`, which may be a new one.
static bool check_image_limits(const Design *design, const DesignImage *image, int32_t index,
                               Error *error) {
    size_t bytes = image->bytes.size;
    int64_t pixels = (int64_t)image->width * image->height;
    for (int32_t i = 0; i < design->images.count; i++) {
        const DesignImage *other = &design->images.items[i];
        if (i != index) {
            bytes += other->bytes.size;
            pixels += (int64_t)other->width * other->height;
        }
    }
    if (bytes > DESIGN_MAX_IMAGE_BYTES || pixels > DESIGN_MAX_IMAGE_PIXELS) {
        return FAIL(error, "the map's images come to more than %d MB or %d pixels",
                    DESIGN_MAX_IMAGE_BYTES >> 20, DESIGN_MAX_IMAGE_PIXELS);
    }
    return index < DESIGN_MAX_IMAGES || FAIL(error, "more than %d images", DESIGN_MAX_IMAGES);
}

bool design_add_image(Design *design, DesignImage image, Error *error) {
    if (!check_image_content(&image, error) ||
        !check_image_limits(design, &image, design->images.count, error)) {
        free(image.bytes.data);
        return false;
    }
    own_lists(design);
    *LIST_ADD(design->images) = image;
    return true;
}

bool design_set_image_file(Design *design, int32_t index, Bytes file, Error *error) {
    DesignImage image = design->images.items[index];
    assert(design_image_is_external(&image));
    image.bytes = file;
    const bool has_content = file.size > 0 || FAIL(error, "it is empty");
    if (!has_content || !check_image_content(&image, error) ||
        !check_image_limits(design, &image, index, error)) {
        free(file.data);
        return false;
    }
    own_lists(design);
    free(design->images.items[index].bytes.data);
    design->images.items[index] = image;
    return true;
}

static bool envelope_point_fits(const EnvelopePoint *point) {
    bool fits = is_within(point->curve, 0, CURVE_COUNT - 1);
    for (int32_t i = 0; i < ENVELOPE_CHANNELS; i++) {
        fits = fits && number_fits(point->values[i]) && design_point_fits(point->in[i]) &&
               design_point_fits(point->out[i]);
    }
    return fits;
}

static bool check_envelope(const Design *design, const Envelope *envelope, Error *error) {
    int64_t points = envelope->point_count;
    for (int32_t i = 0; i < design->envelopes.count; i++) {
        points += design->envelopes.items[i].point_count;
    }
    if (design->envelopes.count == DESIGN_MAX_ENVELOPES || points > DESIGN_MAX_ENVELOPE_POINTS) {
        return FAIL(error, "more than %d envelopes or %d of their points", DESIGN_MAX_ENVELOPES,
                    DESIGN_MAX_ENVELOPE_POINTS);
    }
    for (int32_t i = 0; i < envelope->point_count; i++) {
        if (!envelope_point_fits(&envelope->points[i])) {
            return FAIL(error, "point %d has an unknown curve or a number out of range", i);
        }
    }
    return true;
}

bool design_add_envelope(Design *design, Envelope envelope, Error *error) {
    if (!check_envelope(design, &envelope, error)) {
        free(envelope.points);
        return false;
    }
    own_lists(design);
    *LIST_ADD(design->envelopes) = envelope;
    return true;
}

static bool has_tile(const Design *design, DesignCell cell) {
    return cell_is_filled(cell) && cell.image < design->images.count &&
           cell.index < design_tile_count(&design->images.items[cell.image]);
}

static int32_t tile_order(DesignCell cell) {
    return cell.image << 16 | cell.index;
}

// Where the tile's animation is in the list, or belongs.
static int32_t animation_position(const Design *design, DesignCell tile) {
    int32_t low = 0;
    int32_t high = design->animations.count;
    while (low < high) {
        const int32_t middle = (low + high) / 2;
        if (tile_order(design->animations.items[middle].tile) < tile_order(tile)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const TileAnimation *design_find_animation(const Design *design, DesignCell cell) {
    const int32_t at = animation_position(design, cell);
    return cell_is_filled(cell) && at < design->animations.count &&
                   tile_order(design->animations.items[at].tile) == tile_order(cell)
               ? &design->animations.items[at]
               : NULL;
}

DesignCell design_cell_at_time(const Design *design, DesignCell cell, int64_t time_ms) {
    const TileAnimation *animation = design_find_animation(design, cell);
    if (animation == NULL) {
        return cell;
    }
    int64_t period = 0;
    for (int32_t i = 0; i < animation->frame_count; i++) {
        period += animation->frames[i].duration_ms;
    }
    const TileFrame *frame = animation->frames;
    int64_t left = period > 0 ? (time_ms % period + period) % period : -1;
    for (; left >= frame->duration_ms; frame++) {
        left -= frame->duration_ms;
    }
    return (DesignCell){frame->tile.index, frame->tile.image, cell.flags};
}

static bool check_animation(const Design *design, const TileAnimation *animation, Error *error) {
    int64_t frames = animation->frame_count;
    for (int32_t i = 0; i < design->animations.count; i++) {
        frames += design->animations.items[i].frame_count;
    }
    if (design->animations.count == DESIGN_MAX_ANIMATIONS || frames > DESIGN_MAX_FRAMES ||
        animation->frame_count > DESIGN_MAX_ANIMATION_FRAMES) {
        return FAIL(error, "more than %d animated tiles, %d frames in one or %d in all",
                    DESIGN_MAX_ANIMATIONS, DESIGN_MAX_ANIMATION_FRAMES, DESIGN_MAX_FRAMES);
    }
    for (int32_t i = 0; i < animation->frame_count; i++) {
        const TileFrame *frame = &animation->frames[i];
        if (!has_tile(design, frame->tile) ||
            !is_within(frame->duration_ms, 0, DESIGN_MAX_FRAME_MS)) {
            return FAIL(error, "frame %d names a missing tile or its duration is out of range", i);
        }
    }
    return (has_tile(design, animation->tile) && animation->frame_count > 0) ||
           FAIL(error, "an animation has no frames or is of a missing tile");
}

bool design_add_animation(Design *design, TileAnimation animation, Error *error) {
    const bool is_repeat = design_find_animation(design, animation.tile) != NULL;
    if (is_repeat || !check_animation(design, &animation, error)) {
        free(animation.frames);
        return is_repeat;
    }
    const int32_t at = animation_position(design, animation.tile);
    own_lists(design);
    LIST_RESERVE(design->animations, design->animations.count + 1);
    TileAnimation *slot = &design->animations.items[at];
    memmove(slot + 1, slot, (size_t)(design->animations.count++ - at) * sizeof *slot);
    *slot = animation;
    return true;
}

static int32_t room_for_runs(const Design *design) {
    int32_t room = DESIGN_MAX_RUNS;
    for (int32_t i = 0; i < design->layers.count; i++) {
        const DesignLayer *layer = &design->layers.items[i];
        room -= layer->kind == LAYER_TILES ? layer->tiles.cells.count : 0;
    }
    return room;
}

static bool check_cell_limits(const Design *design, int32_t width, int32_t height, Error *error) {
    if (!is_within(width, 1, DESIGN_MAX_LAYER_SIDE) ||
        !is_within(height, 1, DESIGN_MAX_LAYER_SIDE)) {
        return FAIL(error, "it is %d x %d tiles, but must be from 1 to %d each way", width, height,
                    DESIGN_MAX_LAYER_SIDE);
    }
    size_t cells = (size_t)width * (size_t)height;
    for (int32_t i = 0; i < design->layers.count; i++) {
        const DesignLayer *other = &design->layers.items[i];
        cells += other->kind == LAYER_TILES ? cell_count(&other->tiles) : 0;
    }
    return cells <= DESIGN_MAX_CELLS ||
           FAIL(error, "the design layers come to more than %d tiles", DESIGN_MAX_CELLS);
}

bool design_make_cells(const Design *design, DesignTiles *tiles, int32_t width, int32_t height,
                       Error *error) {
    if (!check_cell_limits(design, width, height, error)) {
        return false;
    }
    tiles->width = width;
    tiles->height = height;
    tiles->cells = (CellRuns){.limit = room_for_runs(design)};
    return true;
}

static bool check_tiles(const Design *design, const DesignTiles *tiles, Error *error) {
    if (!check_cell_limits(design, tiles->width, tiles->height, error)) {
        return false;
    }
    if (!size_fits(tiles->cell_size) || !design_point_fits(tiles->pixel_size) ||
        tiles->pixel_size.x < 0 || tiles->pixel_size.y < 0) {
        return FAIL(error, "its tiles are too small or too large");
    }
    if (tiles->cells.count > room_for_runs(design)) {
        return FAIL(error, "the design layers come to more than %d runs of equal tiles",
                    DESIGN_MAX_RUNS);
    }
    int32_t tile_counts[DESIGN_MAX_IMAGES] = {0};
    for (int32_t i = 0; i < design->images.count; i++) {
        tile_counts[i] = design_tile_count(&design->images.items[i]);
    }
    for (int32_t i = 0; i < tiles->cells.count; i++) {
        const int32_t first = tiles->cells.items[i].first;
        const DesignCell cell = tiles->cells.items[i].cell;
        if (cell_is_filled(cell) && cell.index >= tile_counts[cell.image]) {
            return FAIL(error, "column %d, row %d: image %d has no tile %d", first % tiles->width,
                        first / tiles->width, cell.image, cell.index);
        }
    }
    return true;
}

static bool use_fits(const Design *design, EnvelopeUse use) {
    return is_within(use.envelope, DESIGN_NONE, design->envelopes.count - 1);
}

static bool quad_fits(const Design *design, const DesignQuad *quad) {
    bool fits = is_within(quad->image, DESIGN_NONE, design->images.count - 1) &&
                use_fits(design, quad->position) && use_fits(design, quad->colour) &&
                design_point_fits(quad->pivot) &&
                (!cell_is_filled(quad->tile) || has_tile(design, quad->tile));
    for (int32_t i = 0; i < COUNT_OF(quad->corners); i++) {
        fits = fits && design_point_fits(quad->corners[i]) && design_point_fits(quad->texture[i]);
    }
    return fits;
}

static bool check_quads(const Design *design, const DesignQuads *quads, Error *error) {
    int64_t count = quads->count;
    for (int32_t i = 0; i < design->layers.count; i++) {
        const DesignLayer *other = &design->layers.items[i];
        count += other->kind == LAYER_QUADS ? other->quads.count : 0;
    }
    if (count > DESIGN_MAX_QUADS) {
        return FAIL(error, "more than %d quads or decorations", DESIGN_MAX_QUADS);
    }
    for (int32_t i = 0; i < quads->count; i++) {
        if (!quad_fits(design, &quads->items[i])) {
            return FAIL(error, "quad %d is out of range or names a missing image or envelope", i);
        }
    }
    return true;
}

static bool check_layer(const Design *design, const DesignLayer *layer, Error *error) {
    if (design->layers.count == DESIGN_MAX_LAYERS) {
        return FAIL(error, "more than %d design layers", DESIGN_MAX_LAYERS);
    }
    if (!design_point_fits(layer->parallax) || !design_point_fits(layer->offset) ||
        !box_fits(layer->clip)) {
        return FAIL(error, "its offset, parallax or clip is out of range");
    }
    if (!use_fits(design, layer->tint_envelope)) {
        return FAIL(error, "there is no envelope %d", layer->tint_envelope.envelope);
    }
    switch (layer->kind) {
    case LAYER_TILES:
        return check_tiles(design, &layer->tiles, error);
    case LAYER_QUADS:
        return check_quads(design, &layer->quads, error);
    default:
        return (is_within(layer->picture.image, 0, design->images.count - 1) &&
                size_fits(layer->picture.size)) ||
               FAIL(error, "its image is missing, too small or too large");
    }
}

bool design_add_layer(Design *design, DesignLayer layer, Error *error) {
    if (!check_layer(design, &layer, error)) {
        release_layer(&layer);
        return false;
    }
    own_lists(design);
    *LIST_ADD(design->layers) = layer;
    return true;
}

static void copy_lines(char out[DESIGN_SIGN_SIZE], const char *text) {
    size_t used = 0;
    while (*text != '\0' && used + 1 < DESIGN_SIGN_SIZE) {
        char line[2 * DESIGN_SIGN_SIZE] = {0};
        const size_t length = strcspn(text, "\r\n");
        memcpy(line, text, MIN(length, sizeof line - 1));
        text_copy(out + used, DESIGN_SIGN_SIZE - used, line);
        text += length;
        if (*text != '\0') {
            text += text[0] == '\r' && text[1] == '\n' ? 2 : 1;
            text_append(out, DESIGN_SIGN_SIZE, "\n");
        }
        used = strlen(out);
    }
}

bool design_add_zone(Design *design, Zone zone, Error *error) {
    if (design->zones.count == DESIGN_MAX_ZONES) {
        return FAIL(error, "more than %d effect zones", DESIGN_MAX_ZONES);
    }
    if (!box_fits(zone.box) || !size_fits((DesignPoint){zone.box.width, zone.box.height})) {
        return FAIL(error, "the zone's place or size is out of range");
    }
    own_lists(design);
    *LIST_ADD(design->zones) = zone;
    return true;
}

static bool boxes_overlap(DesignBox a, DesignBox b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

bool design_add_landmark(Design *design, Landmark landmark, Error *error) {
    if (design->landmarks.count == DESIGN_MAX_LANDMARKS) {
        return FAIL(error, "more than %d landmarks", DESIGN_MAX_LANDMARKS);
    }
    const DesignBox box = landmark.box;
    if (!box_fits(box)) {
        return FAIL(error, "the landmark's place is out of range");
    }
    if (MIN(box.width, box.height) < 1 || MAX(box.width, box.height) > DESIGN_MAX_LANDMARK_SIDE) {
        return FAIL(error, "a landmark must be a rectangle of 1 to %d units each way",
                    DESIGN_MAX_LANDMARK_SIDE);
    }
    int32_t overlaps = 0;
    for (int32_t i = 0; i < design->landmarks.count; i++) {
        overlaps += boxes_overlap(box, design->landmarks.items[i].box);
    }
    if (overlaps > DESIGN_MAX_LANDMARK_OVERLAPS) {
        return FAIL(error, "the landmark overlaps more than %d others",
                    DESIGN_MAX_LANDMARK_OVERLAPS);
    }
    own_lists(design);
    *LIST_ADD(design->landmarks) = landmark;
    return true;
}

bool design_add_sign(Design *design, DesignBox box, const char *text, Error *error) {
    if (design->signs.count == DESIGN_MAX_SIGNS) {
        return FAIL(error, "more than %d signs", DESIGN_MAX_SIGNS);
    }
    if (!box_fits(box) || !size_fits((DesignPoint){box.width, box.height})) {
        return FAIL(error, "the sign's place or size is out of range");
    }
    Sign sign = {.box = box};
    copy_lines(sign.text, text);
    own_lists(design);
    *LIST_ADD(design->signs) = sign;
    return true;
}

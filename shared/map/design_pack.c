#include "shared/map/design_pack.h"

enum { FIRST_VERSION_WITH_RUNS = 3, FIRST_VERSION_WITH_ANIMATIONS = 3 };

static void pack_point(Packer *packer, DesignPoint *point) {
    pack_float(packer, &point->x);
    pack_float(packer, &point->y);
}

static void pack_box(Packer *packer, DesignBox *box) {
    pack_float(packer, &box->x);
    pack_float(packer, &box->y);
    pack_float(packer, &box->width);
    pack_float(packer, &box->height);
}

static void pack_envelope_use(Packer *packer, EnvelopeUse *use) {
    pack_int(packer, &use->envelope);
    pack_int(packer, &use->offset_ms);
}

// A reader hands each part to the design, which checks it and takes over its memory. `owned` is
// that memory, for when the packer has failed already and the part must be dropped.
static bool should_add(const Packer *packer, void *owned) {
    if (packer_is_reading(packer) && packer->failed) {
        free(owned);
    }
    return packer_is_reading_ok(packer);
}

static void pack_image(Packer *packer, Design *design, DesignImage image) {
    image.kind = (DesignImageKind)pack_up_to(packer, image.kind, DESIGN_IMAGE_KIND_COUNT - 1);
    pack_text(packer, image.name, sizeof image.name);
    int32_t *const numbers[] = {&image.width,       &image.height,        &image.tile_width,
                                &image.tile_height, &image.margin,        &image.spacing,
                                &image.columns,     &image.tile_offset_x, &image.tile_offset_y};
    for (int32_t i = 0; i < COUNT_OF(numbers); i++) {
        pack_int(packer, numbers[i]);
    }
    image.bytes.size =
        (size_t)pack_up_to(packer, (int64_t)image.bytes.size, DESIGN_MAX_IMAGE_BYTES);
    if (!packer_has_room(packer, image.bytes.size)) {
        return;
    }
    if (packer_is_reading(packer)) {
        image.bytes.data = NEW_ARRAY(uint8_t, image.bytes.size + 1);
    }
    pack_data(packer, image.bytes.data, image.bytes.size);
    if (should_add(packer, image.bytes.data)) {
        packer->failed = !design_add_image(design, image, packer->error);
    }
}

static EnvelopePoint pack_envelope_point(Packer *packer, EnvelopePoint point) {
    pack_int(packer, &point.time_ms);
    point.curve = (EnvelopeCurve)pack_up_to(packer, point.curve, CURVE_COUNT - 1);
    for (int32_t i = 0; i < ENVELOPE_CHANNELS; i++) {
        pack_float(packer, &point.values[i]);
        pack_point(packer, &point.in[i]);
        pack_point(packer, &point.out[i]);
    }
    return point;
}

static void pack_envelope(Packer *packer, Design *design, Envelope envelope) {
    const bool is_reading = packer_is_reading(packer);
    envelope.point_count = pack_up_to(packer, envelope.point_count, DESIGN_MAX_ENVELOPE_POINTS);
    if (is_reading) {
        envelope.points = NEW_ARRAY(EnvelopePoint, envelope.point_count);
    }
    for (int32_t i = 0; i < envelope.point_count; i++) {
        const EnvelopePoint point = pack_envelope_point(packer, envelope.points[i]);
        if (is_reading) {
            envelope.points[i] = point;
        }
    }
    if (should_add(packer, envelope.points)) {
        packer->failed = !design_add_envelope(design, envelope, packer->error);
    }
}

static DesignCell pack_cell(Packer *packer, DesignCell cell) {
    const uint32_t word =
        pack_word(packer, cell.index | (uint32_t)cell.image << 16 | (uint32_t)cell.flags << 24);
    cell =
        (DesignCell){(uint16_t)word, (uint8_t)(word >> 16), (uint8_t)(word >> 24 & CELL_ALL_FLAGS)};
    return cell_is_filled(cell) ? cell : (DesignCell){0};
}

static void pack_animation(Packer *packer, Design *design, TileAnimation animation) {
    const bool is_reading = packer_is_reading(packer);
    animation.tile = pack_cell(packer, animation.tile);
    animation.frame_count = pack_up_to(packer, animation.frame_count, DESIGN_MAX_ANIMATION_FRAMES);
    if (is_reading) {
        animation.frames = NEW_ARRAY(TileFrame, animation.frame_count);
    }
    for (int32_t i = 0; i < animation.frame_count; i++) {
        TileFrame frame = animation.frames[i];
        frame.tile = pack_cell(packer, frame.tile);
        pack_int(packer, &frame.duration_ms);
        if (is_reading) {
            animation.frames[i] = frame;
        }
    }
    if (should_add(packer, animation.frames)) {
        packer->failed = !design_add_animation(design, animation, packer->error);
    }
}

// 0 if it is empty. Its image counts only as a change from `*image`, so it takes a byte or two.
static DesignCell pack_short_cell(Packer *packer, DesignCell cell, uint8_t *image) {
    enum { INDEX_AT = 3, IMAGE_AT = 19, MAX_CODE = 1 << 27 };
    const int32_t fields =
        (cell.image ^ *image) << IMAGE_AT | cell.index << INDEX_AT | cell.flags >> 1;
    const int32_t read =
        pack_varint_up_to(packer, cell_is_filled(cell) ? fields + 1 : 0, MAX_CODE) - 1;
    if (read < 0) {
        return (DesignCell){0};
    }
    *image ^= (uint8_t)(read >> IMAGE_AT);
    return (DesignCell){(uint16_t)(read >> INDEX_AT), *image,
                        (uint8_t)((read << 1 | CELL_FILLED) & CELL_ALL_FLAGS)};
}

// Each run is its distance from the start of the one before, and its cell.
static void pack_runs(Packer *packer, CellRuns *runs, int32_t area) {
    const bool is_reading = packer_is_reading(packer);
    const int32_t count = pack_up_to(packer, runs->count, DESIGN_MAX_RUNS);
    CellRun last = {0};
    uint8_t image = 0;
    for (int32_t i = 0; i < count && !packer->failed; i++) {
        const CellRun run = is_reading ? last : runs->items[i];
        const int32_t length = pack_varint_up_to(packer, run.first - last.first, area - last.first);
        if (is_reading) {
            cell_runs_append(runs, last.first, length, last.cell);
        }
        last = (CellRun){last.first + length, pack_short_cell(packer, run.cell, &image)};
    }
}

static void read_every_cell(Packer *packer, CellRuns *runs, int32_t area) {
    for (int32_t i = 0; i < area && !packer->failed; i++) {
        cell_runs_append(runs, i, 1, pack_cell(packer, (DesignCell){0}));
    }
}

static void pack_tiles(Packer *packer, const Design *design, DesignTiles *tiles) {
    const int32_t width = pack_up_to(packer, tiles->width, DESIGN_MAX_LAYER_SIDE);
    const int32_t height = pack_up_to(packer, tiles->height, DESIGN_MAX_LAYER_SIDE);
    pack_point(packer, &tiles->cell_size);
    pack_point(packer, &tiles->pixel_size);
    pack_bool(packer, &tiles->repeats_edges);
    if (packer_is_reading_ok(packer)) {
        packer->failed = !design_make_cells(design, tiles, width, height, packer->error);
    }
    if (packer->version >= FIRST_VERSION_WITH_RUNS) {
        pack_runs(packer, &tiles->cells, tiles->width * tiles->height);
    } else {
        read_every_cell(packer, &tiles->cells, tiles->width * tiles->height);
    }
}

static DesignQuad pack_quad(Packer *packer, DesignQuad quad) {
    pack_int(packer, &quad.image);
    for (int32_t i = 0; i < COUNT_OF(quad.corners); i++) {
        pack_point(packer, &quad.corners[i]);
        pack_data(packer, &quad.colours[i], sizeof(DesignColour));
        pack_point(packer, &quad.texture[i]);
    }
    pack_point(packer, &quad.pivot);
    pack_envelope_use(packer, &quad.position);
    pack_envelope_use(packer, &quad.colour);
    if (packer->version >= FIRST_VERSION_WITH_ANIMATIONS) {
        quad.tile = pack_cell(packer, quad.tile);
    }
    return quad;
}

static void pack_quads(Packer *packer, DesignQuads *quads) {
    const bool is_reading = packer_is_reading(packer);
    quads->count = pack_up_to(packer, quads->count, DESIGN_MAX_QUADS);
    if (is_reading) {
        quads->items = NEW_ARRAY(DesignQuad, quads->count);
    }
    for (int32_t i = 0; i < quads->count; i++) {
        const DesignQuad quad = pack_quad(packer, quads->items[i]);
        if (is_reading) {
            quads->items[i] = quad;
        }
    }
}

static void pack_layer(Packer *packer, Design *design, DesignLayer layer) {
    layer.kind = (DesignLayerKind)pack_up_to(packer, layer.kind, LAYER_KIND_COUNT - 1);
    pack_text(packer, layer.name, sizeof layer.name);
    pack_bool(packer, &layer.in_front);
    pack_bool(packer, &layer.is_detail);
    pack_point(packer, &layer.parallax);
    pack_point(packer, &layer.offset);
    pack_data(packer, &layer.tint, sizeof layer.tint);
    pack_envelope_use(packer, &layer.tint_envelope);
    pack_bool(packer, &layer.is_clipped);
    pack_box(packer, &layer.clip);
    void *owned = NULL;
    if (layer.kind == LAYER_TILES) {
        pack_tiles(packer, design, &layer.tiles);
        owned = layer.tiles.cells.items;
    } else if (layer.kind == LAYER_QUADS) {
        pack_quads(packer, &layer.quads);
        owned = layer.quads.items;
    } else {
        pack_int(packer, &layer.picture.image);
        pack_point(packer, &layer.picture.size);
        pack_bool(packer, &layer.picture.repeats_x);
        pack_bool(packer, &layer.picture.repeats_y);
    }
    if (should_add(packer, owned)) {
        packer->failed = !design_add_layer(design, layer, packer->error);
    }
}

static void pack_sign(Packer *packer, Design *design, Sign sign) {
    pack_box(packer, &sign.box);
    pack_lines(packer, sign.text, sizeof sign.text);
    if (packer_is_reading_ok(packer)) {
        packer->failed = !design_add_sign(design, sign.box, sign.text, packer->error);
    }
}

static void pack_zone(Packer *packer, Design *design, Zone zone) {
    pack_box(packer, &zone.box);
    zone.aura = (Aura)pack_up_to(packer, zone.aura, AURA_COUNT - 1);
    if (packer_is_reading_ok(packer)) {
        packer->failed = !design_add_zone(design, zone, packer->error);
    }
}

static void pack_landmark(Packer *packer, Design *design, Landmark landmark) {
    pack_box(packer, &landmark.box);
    pack_text(packer, landmark.name, sizeof landmark.name);
    pack_bool(packer, &landmark.is_mirrored);
    if (packer_is_reading_ok(packer)) {
        packer->failed = !design_add_landmark(design, landmark, packer->error);
    }
}

// A bit for each optional part that the design has.
enum { PART_THUMBNAIL = 1, PART_TITLE = 2, PART_LANDMARKS = 4, ALL_PARTS = 7 };

static int32_t parts_of(const Design *design) {
    return (design->has_thumbnail ? PART_THUMBNAIL : 0) |
           (design->title[0] != '\0' ? PART_TITLE : 0) |
           (design->landmarks.count > 0 ? PART_LANDMARKS : 0);
}

void pack_design(Packer *packer, Design *design) {
    pack_bool(packer, &design->uses_theme);
    pack_text(packer, design->theme, sizeof design->theme);
    packer_expect(packer, design->theme[0] == '\0' || design_name_is_plain(design->theme),
                  "the theme's name is not a plain file name");
    const int32_t parts = pack_up_to(packer, parts_of(design), ALL_PARTS);
    design->has_thumbnail = (parts & PART_THUMBNAIL) != 0;
    pack_point(packer, &design->thumbnail);
    packer_expect(packer, design_point_fits(design->thumbnail), "the thumbnail is out of range");
    PACK_LIST(packer, design, design->images, DESIGN_MAX_IMAGES, pack_image)
    PACK_LIST(packer, design, design->envelopes, DESIGN_MAX_ENVELOPES, pack_envelope)
    if (packer->version >= FIRST_VERSION_WITH_ANIMATIONS) {
        pack_data(packer, &design->background, sizeof design->background);
        PACK_LIST(packer, design, design->animations, DESIGN_MAX_ANIMATIONS, pack_animation)
    }
    PACK_LIST(packer, design, design->layers, DESIGN_MAX_LAYERS, pack_layer)
    PACK_LIST(packer, design, design->signs, DESIGN_MAX_SIGNS, pack_sign)
    PACK_LIST(packer, design, design->zones, DESIGN_MAX_ZONES, pack_zone)
    if ((parts & PART_TITLE) != 0) {
        pack_text(packer, design->title, sizeof design->title);
    }
    if ((parts & PART_LANDMARKS) != 0) {
        PACK_LIST(packer, design, design->landmarks, DESIGN_MAX_LANDMARKS, pack_landmark)
    }
}

#include "shared/map/map_pack.h"

#include "shared/base/text.h"
#include "shared/map/mark_limits.h"
#include "shared/map/placeable.h"

#include <string.h>
#include <zstd.h>

enum {
    PACK_MAGIC = 0x504D4C48, // "HLMP"
    PACK_VERSION = 2, // demos and runs keep packed maps, so a later build must still read this one
    PACK_ZSTD_LEVEL = 3, // a server packs while people play, so speed counts
};

// Each function reads or writes, as the packer does, so the format is stated once. Numbers are
// little-endian. The first failure sticks, and what is read after it is zero or in range.
typedef struct {
    const uint8_t *in; // NULL when writing
    uint8_t *out;      // NULL when reading, or only measuring
    size_t position, size;
    bool failed;
    Error *error;
} Packer;

static bool is_reading(const Packer *packer) {
    return packer->in != NULL;
}

static bool is_reading_ok(const Packer *packer) {
    return is_reading(packer) && !packer->failed;
}

static bool expect(Packer *packer, bool condition, const char *otherwise) {
    if (!condition && !packer->failed) {
        error_set(packer->error, "byte %zu: %s", packer->position, otherwise);
        packer->failed = true;
    }
    return !packer->failed;
}

static bool has_room(Packer *packer, size_t size) {
    return expect(packer, size <= packer->size - packer->position, "it ends too early");
}

static void pack_data(Packer *packer, void *data, size_t size) {
    if (size == 0 || !has_room(packer, size)) {
        return;
    }
    if (is_reading(packer)) {
        memcpy(data, packer->in + packer->position, size);
    } else if (packer->out != NULL) {
        memcpy(packer->out + packer->position, data, size);
    }
    packer->position += size;
}

static uint32_t pack_word(Packer *packer, uint32_t value) {
    uint8_t bytes[4] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                        (uint8_t)(value >> 24)};
    pack_data(packer, bytes, sizeof bytes);
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

// For numbers whose range the design checks.
static void pack_int(Packer *packer, int32_t *value) {
    *value = (int32_t)pack_word(packer, (uint32_t)*value);
}

static int32_t pack_up_to(Packer *packer, int64_t value, int32_t max) {
    const uint32_t word = pack_word(packer, (uint32_t)value);
    return expect(packer, word <= (uint32_t)max, "a count or kind is out of range") ? (int32_t)word
                                                                                    : 0;
}

static void pack_bool(Packer *packer, bool *value) {
    *value = pack_up_to(packer, *value, 1) != 0;
}

static void pack_float(Packer *packer, float *value) {
    uint32_t bits = 0;
    memcpy(&bits, value, sizeof bits);
    bits = pack_word(packer, bits);
    memcpy(value, &bits, sizeof bits);
}

static void pack_lines(Packer *packer, char *text, int32_t size) {
    const int32_t length = pack_up_to(packer, (int64_t)strlen(text), size - 1);
    pack_data(packer, text, (size_t)length);
    text[length] = '\0';
}

static void pack_text(Packer *packer, char *text, int32_t size) {
    pack_lines(packer, text, size);
    text_copy(text, (size_t)size, text);
}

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
    if (is_reading(packer) && packer->failed) {
        free(owned);
    }
    return is_reading_ok(packer);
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
    if (!has_room(packer, image.bytes.size)) {
        return;
    }
    if (is_reading(packer)) {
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
    envelope.point_count = pack_up_to(packer, envelope.point_count, DESIGN_MAX_ENVELOPE_POINTS);
    if (is_reading(packer)) {
        envelope.points = NEW_ARRAY(EnvelopePoint, envelope.point_count);
    }
    for (int32_t i = 0; i < envelope.point_count; i++) {
        const EnvelopePoint point = pack_envelope_point(packer, envelope.points[i]);
        if (is_reading(packer)) {
            envelope.points[i] = point;
        }
    }
    if (should_add(packer, envelope.points)) {
        packer->failed = !design_add_envelope(design, envelope, packer->error);
    }
}

static void pack_tiles(Packer *packer, const Design *design, DesignTiles *tiles) {
    const int32_t width = pack_up_to(packer, tiles->width, DESIGN_MAX_LAYER_SIDE);
    const int32_t height = pack_up_to(packer, tiles->height, DESIGN_MAX_LAYER_SIDE);
    pack_point(packer, &tiles->cell_size);
    pack_point(packer, &tiles->pixel_size);
    pack_bool(packer, &tiles->repeats_edges);
    if (has_room(packer, (size_t)width * (size_t)height * sizeof(uint32_t)) && is_reading(packer)) {
        packer->failed = !design_make_cells(design, tiles, width, height, packer->error);
    }
    for (int32_t i = 0; i < width * height && !packer->failed; i++) {
        const DesignCell cell = tiles->cells[i];
        const uint32_t word =
            pack_word(packer, cell.index | (uint32_t)cell.image << 16 | (uint32_t)cell.flags << 24);
        if (is_reading(packer)) {
            tiles->cells[i] = (DesignCell){(uint16_t)word, (uint8_t)(word >> 16),
                                           (uint8_t)(word >> 24 & CELL_ALL_FLAGS)};
        }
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
    return quad;
}

static void pack_quads(Packer *packer, DesignQuads *quads) {
    quads->count = pack_up_to(packer, quads->count, DESIGN_MAX_QUADS);
    if (is_reading(packer)) {
        quads->items = NEW_ARRAY(DesignQuad, quads->count);
    }
    for (int32_t i = 0; i < quads->count; i++) {
        const DesignQuad quad = pack_quad(packer, quads->items[i]);
        if (is_reading(packer)) {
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
        owned = layer.tiles.cells;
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
    if (is_reading_ok(packer)) {
        packer->failed = !design_add_sign(design, sign.box, sign.text, packer->error);
    }
}

static void pack_zone(Packer *packer, Design *design, Zone zone) {
    pack_box(packer, &zone.box);
    zone.aura = (Aura)pack_up_to(packer, zone.aura, AURA_COUNT - 1);
    if (is_reading_ok(packer)) {
        packer->failed = !design_add_zone(design, zone, packer->error);
    }
}

static void pack_note(Packer *packer, Map *map, MapNote note) {
    pack_text(packer, note.text, sizeof note.text);
    if (is_reading_ok(packer)) {
        map_note_unsupported(map, "%s", note.text);
    }
}

// A count, then `pack_item(packer, owner, item)` for each. A reader passes zeroed items.
#define PACK_LIST(packer, owner, list, max, pack_item)                                             \
    for (int32_t i = 0, count = pack_up_to(packer, (list).count, max);                             \
         i < count && !(packer)->failed; i++) {                                                    \
        pack_item(packer, owner,                                                                   \
                  is_reading(packer) ? (__typeof__(*(list).items)){0} : (list).items[i]);          \
    }

static void pack_design(Packer *packer, Design *design) {
    pack_bool(packer, &design->uses_theme);
    pack_text(packer, design->theme, sizeof design->theme);
    expect(packer, design->theme[0] == '\0' || design_name_is_plain(design->theme),
           "the theme's name is not a plain file name");
    pack_bool(packer, &design->has_thumbnail);
    pack_point(packer, &design->thumbnail);
    expect(packer, design_point_fits(design->thumbnail), "the thumbnail is out of range");
    PACK_LIST(packer, design, design->images, DESIGN_MAX_IMAGES, pack_image)
    PACK_LIST(packer, design, design->envelopes, DESIGN_MAX_ENVELOPES, pack_envelope)
    PACK_LIST(packer, design, design->layers, DESIGN_MAX_LAYERS, pack_layer)
    PACK_LIST(packer, design, design->signs, DESIGN_MAX_SIGNS, pack_sign)
    PACK_LIST(packer, design, design->zones, DESIGN_MAX_ZONES, pack_zone)
}

static void pack_spots(Packer *packer, Map *map, const Spots *spots, PlaceableKind kind) {
    const int32_t count = pack_up_to(packer, spots->count, INT32_MAX);
    for (int32_t i = 0; i < count && !packer->failed; i++) {
        Spot spot = is_reading(packer) ? (Spot){0} : spots->items[i];
        pack_int(packer, &spot.x);
        pack_int(packer, &spot.y);
        spot.team = (Team)pack_up_to(packer, spot.team, TEAM_BLUE);
        spot.colour = (uint32_t)pack_up_to(packer, spot.colour, 0xFFFFFF);
        spot.kind = (PickupKind)pack_up_to(packer, spot.kind, PICKUP_WEAPON);
        spot.weapon = (Weapon)pack_up_to(packer, spot.weapon, WEAPON_COUNT - 1);
        expect(packer, (spot.kind == PICKUP_WEAPON) == (spot.weapon != WEAPON_NONE),
               "a pickup's kind and weapon disagree");
        if (is_reading_ok(packer)) {
            const Placeable placeable = {.kind = kind, .spot = spot};
            packer->failed = !placeable_add_to_map(map, &placeable, spot.x, spot.y, packer->error);
        }
    }
}

// Only the fields that its kind uses.
static void pack_mark(Packer *packer, Map *map, Mark mark) {
    pack_int(packer, &mark.cell);
    mark.kind = (uint8_t)pack_up_to(packer, mark.kind, MARK_KIND_COUNT - 1);
    for (MarkField field = 0; field < MARK_FIELD_COUNT; field++) {
        if (mark_range(mark.kind, field).max > 0) {
            const uint32_t value = pack_word(packer, (uint32_t)mark_get(&mark, field));
            if (is_reading_ok(packer)) {
                packer->failed = !mark_set(&mark, field, value, packer->error);
            }
        }
    }
    if (is_reading_ok(packer)) {
        packer->failed = !mark_add(map, mark, packer->error);
    }
}

static void pack_marks(Packer *packer, Map *map) {
    PACK_LIST(packer, map, map->marks.all, MAP_MAX_MARKS, pack_mark)
    if (is_reading_ok(packer)) {
        marks_finalise(&map->marks);
        packer->failed = !marks_check(map, packer->error);
    }
}

static void pack_grid(Packer *packer, Map *map) {
    map->width = pack_up_to(packer, map->width, MAP_MAX_SIDE);
    map->height = pack_up_to(packer, map->height, MAP_MAX_SIDE);
    const size_t area = (size_t)map->width * (size_t)map->height;
    if (!expect(packer, area > 0, "it has no tiles") || !has_room(packer, area)) {
        return;
    }
    if (is_reading(packer)) {
        map->tiles = NEW_ARRAY(uint8_t, area);
    }
    pack_data(packer, map->tiles, area);
    uint8_t highest = 0;
    for (size_t i = 0; i < area; i++) {
        highest = MAX(highest, map->tiles[i]);
    }
    expect(packer, highest < TILE_COUNT, "a tile is of no known kind");
}

static void pack_map(Packer *packer, Map *map) {
    expect(packer, pack_word(packer, PACK_MAGIC) == PACK_MAGIC, "it is not a packed map");
    expect(packer, pack_word(packer, PACK_VERSION) == PACK_VERSION,
           "it was packed by another version of Hookline");
    pack_text(packer, map->name, sizeof map->name);
    pack_grid(packer, map);
    pack_spots(packer, map, &map->spawns, PLACEABLE_SPAWN);
    pack_spots(packer, map, &map->pickups, PLACEABLE_PICKUP);
    pack_spots(packer, map, &map->flags, PLACEABLE_FLAG);
    pack_marks(packer, map);
    pack_design(packer, &map->design);
    PACK_LIST(packer, map, map->unsupported, MAP_MAX_NOTES, pack_note)
}

Bytes map_pack(const Map *map) {
    Map fields = *map; // a writer stores back what it wrote, but never through a pointer
    Error error;
    Packer measurer = {.size = PACK_MAX_BYTES, .error = &error};
    pack_map(&measurer, &fields);
    Packer writer = {.out = NEW_ARRAY(uint8_t, measurer.position + 1),
                     .size = measurer.position,
                     .error = &error};
    pack_map(&writer, &fields);
    assert(!writer.failed);
    return (Bytes){writer.out, writer.size};
}

Map *map_unpack(const uint8_t *data, size_t size, Error *error) {
    if (size == 0) {
        error_set(error, "the packed map is empty");
        return NULL;
    }
    Packer reader = {.in = data, .size = size, .error = error};
    Map *map = NEW(Map);
    pack_map(&reader, map);
    if (!expect(&reader, reader.position == size, "there is more after its end") ||
        !map_check_playable(map, error)) {
        error_add_context(error, "the packed map");
        map_destroy(map);
        return NULL;
    }
    return map;
}

Bytes pack_compress(Bytes in) {
    const size_t room = ZSTD_compressBound(in.size);
    uint8_t *data = NEW_ARRAY(uint8_t, room + 1);
    const size_t size = ZSTD_compress(data, room, in.data, in.size, PACK_ZSTD_LEVEL);
    assert(!ZSTD_isError(size));
    data[size] = 0;
    return (Bytes){data, size};
}

bool pack_decompress(Bytes in, size_t limit, Bytes *out, Error *error) {
    // The values that mean "unknown" and "error" are the largest there are.
    const unsigned long long claimed = ZSTD_getFrameContentSize(in.data, in.size);
    if (claimed > limit) {
        return FAIL(error, "the compressed data is damaged, or holds more than %zu MB",
                    limit >> 20);
    }
    // A block takes at least four bytes.
    if (claimed > in.size / 4 * ZSTD_BLOCKSIZE_MAX) {
        return FAIL(error, "the compressed data is too short for the %llu bytes it claims",
                    claimed);
    }
    uint8_t *data = NEW_ARRAY(uint8_t, claimed + 1);
    const size_t size = ZSTD_decompress(data, (size_t)claimed, in.data, in.size);
    if (size != claimed) {
        free(data);
        return FAIL(error, "the compressed data is damaged or cut short");
    }
    *out = (Bytes){data, size};
    return true;
}

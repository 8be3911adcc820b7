#include "shared/map/map_pack.h"

#include "shared/map/design_pack.h"
#include "shared/map/map_finalise.h"
#include "shared/map/mark_limits.h"
#include "shared/map/placeable.h"
#include "shared/map/settings_pack.h"

#include <zstd.h>

enum {
    PACK_MAGIC = 0x504D4C48, // "HLMP"
    PACK_VERSION = 3,
    OLDEST_PACK_VERSION = 2, // demos and runs keep packed maps, so every released version must read
    PACK_ZSTD_LEVEL = 3,     // a server packs while people play, so speed counts
};

static void pack_note(Packer *packer, Map *map, MapNote note) {
    pack_text(packer, note.text, sizeof note.text);
    if (packer_is_reading_ok(packer)) {
        map_note_unsupported(map, "%s", note.text);
    }
}

static void pack_spots(Packer *packer, Map *map, const Spots *spots, PlaceableKind kind) {
    const int32_t count = pack_up_to(packer, spots->count, INT32_MAX);
    for (int32_t i = 0; i < count && !packer->failed; i++) {
        Spot spot = packer_is_reading(packer) ? (Spot){0} : spots->items[i];
        pack_int(packer, &spot.x);
        pack_int(packer, &spot.y);
        spot.team = (Team)pack_up_to(packer, spot.team, TEAM_BLUE);
        spot.colour = (uint32_t)pack_up_to(packer, spot.colour, 0xFFFFFF);
        spot.kind = (PickupKind)pack_up_to(packer, spot.kind, PICKUP_WEAPON);
        spot.weapon = (Weapon)pack_up_to(packer, spot.weapon, WEAPON_COUNT - 1);
        if (packer->version > OLDEST_PACK_VERSION) {
            spot.number = (uint8_t)pack_up_to(packer, spot.number, MARK_NUMBERS - 1);
        }
        packer_expect(packer, (spot.kind == PICKUP_WEAPON) == (spot.weapon != WEAPON_NONE),
                      "a pickup's kind and weapon disagree");
        if (packer_is_reading_ok(packer)) {
            const Placeable placeable = {.kind = kind, .spot = spot};
            packer->failed = !placeable_add_to_map(map, &placeable, spot.x, spot.y, packer->error);
        }
    }
}

// A bit for each field that is stored: those that are not 0, after a word of these bits. Version 2
// has no such word, and stores all that the kind used then.
static uint32_t pack_field_set(Packer *packer, const Mark *mark) {
    const bool is_oldest = packer->version == OLDEST_PACK_VERSION;
    uint32_t fields = 0;
    for (MarkField field = 0; field < MARK_FIELD_COUNT; field++) {
        const bool is_stored =
            is_oldest ? mark_field_is_original(mark->kind, field) : mark_get(mark, field) != 0;
        fields |= (uint32_t)is_stored << field;
    }
    return is_oldest ? fields : (uint32_t)pack_up_to(packer, fields, (1 << MARK_FIELD_COUNT) - 1);
}

// Its cell is stored less `cell_before`, which compresses far better.
static void pack_mark(Packer *packer, Map *map, Mark *mark, uint32_t cell_before) {
    mark->cell = (int32_t)(cell_before + pack_word(packer, (uint32_t)mark->cell - cell_before));
    mark->kind = (uint8_t)pack_up_to(packer, mark->kind, MARK_KIND_COUNT - 1);
    const uint32_t fields = pack_field_set(packer, mark);
    for (MarkField field = 0; field < MARK_FIELD_COUNT; field++) {
        const bool is_stored = (fields >> field & 1) != 0;
        int32_t value = mark_get(mark, field);
        if (is_stored) {
            pack_int(packer, &value);
        }
        if (packer_is_reading_ok(packer) && (is_stored || mark_range(mark->kind, field).min > 0)) {
            packer->failed = !mark_set(mark, field, value, packer->error);
        }
    }
    if (packer_is_reading_ok(packer)) {
        packer->failed = !mark_add(map, *mark, packer->error);
    }
}

static void pack_marks(Packer *packer, Map *map) {
    const int32_t count = pack_up_to(packer, map->marks.all.count, MAP_MAX_MARKS);
    uint32_t cell_before = 0;
    for (int32_t i = 0; i < count && !packer->failed; i++) {
        Mark mark = packer_is_reading(packer) ? (Mark){0} : map->marks.all.items[i];
        pack_mark(packer, map, &mark, cell_before);
        cell_before = packer->version > OLDEST_PACK_VERSION ? (uint32_t)mark.cell : 0;
    }
    if (packer_is_reading_ok(packer)) {
        map_finalise(map);
        packer->failed = !marks_check(map, packer->error);
    }
}

static void pack_grid(Packer *packer, Map *map) {
    map->width = pack_up_to(packer, map->width, MAP_MAX_SIDE);
    map->height = pack_up_to(packer, map->height, MAP_MAX_SIDE);
    const size_t area = (size_t)map->width * (size_t)map->height;
    if (!packer_expect(packer, area > 0, "it has no tiles") ||
        !packer_expect(packer, area <= MAP_MAX_AREA, "it has too many tiles") ||
        !packer_has_room(packer, area)) {
        return;
    }
    if (packer_is_reading(packer)) {
        map->tiles = NEW_ARRAY(uint8_t, area);
    }
    pack_data(packer, map->tiles, area);
    uint8_t highest = 0;
    for (size_t i = 0; i < area; i++) {
        highest = MAX(highest, map->tiles[i]);
    }
    packer_expect(packer, highest < TILE_COUNT, "a tile is of no known kind");
}

static void pack_map(Packer *packer, Map *map) {
    packer_expect(packer, pack_word(packer, PACK_MAGIC) == PACK_MAGIC, "it is not a packed map");
    packer->version = (int32_t)pack_word(packer, PACK_VERSION);
    packer_expect(packer, packer->version >= OLDEST_PACK_VERSION && packer->version <= PACK_VERSION,
                  "it was packed by another version of Hookline");
    pack_text(packer, map->name, sizeof map->name);
    pack_grid(packer, map);
    pack_spots(packer, map, &map->spawns, PLACEABLE_SPAWN);
    pack_spots(packer, map, &map->pickups, PLACEABLE_PICKUP);
    pack_spots(packer, map, &map->flags, PLACEABLE_FLAG);
    if (packer->version > OLDEST_PACK_VERSION) {
        pack_settings(packer, &map->settings);
    }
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
    if (!packer_expect(&reader, reader.position == size, "there is more after its end") ||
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

// Builds small classic maps, word by word.
#pragma once

#include "shared/base/file_write.h"
#include "shared/map/classic/classic_file.h"
#include "shared/map/map_load.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { MAX_PARTS = 8, MAX_WORDS = 24, BLOCK_CAPACITY = 1 << 16, WIDTH = 4 };
enum { DECORATION = 0, GAME = 1, TELE = 2, SPEEDUP = 4, FRONT = 8, SWITCH = 16 };
enum { AIR, SOLID, DEATH, UNHOOKABLE, FREEZE = 9, WALL_JUMP = 16, SPAWN = 192, LASER = 202 };

typedef struct {
    int32_t version;
    int32_t items[ITEM_TYPE_COUNT][MAX_PARTS][MAX_WORDS];
    int32_t item_counts[ITEM_TYPE_COUNT];
    uint8_t blocks[BLOCK_CAPACITY];
    int32_t block_starts[MAX_PARTS + 1], block_sizes[MAX_PARTS], block_count;
} MapBuilder;

typedef LIST(int32_t) WordList;

static inline int32_t *add_item(MapBuilder *builder, ClassicItemType type) {
    return builder->items[type][builder->item_counts[type]++];
}

static inline int32_t add_block(MapBuilder *builder, const void *data, size_t size) {
    const int32_t start = builder->block_starts[builder->block_count];
    uLongf stored = size;
    if (builder->version == 3) {
        require(size <= BLOCK_CAPACITY && (size_t)start <= BLOCK_CAPACITY - size);
        memcpy(builder->blocks + start, data, size);
    } else {
        stored = (uLongf)(BLOCK_CAPACITY - start);
        require(compress(builder->blocks + start, &stored, data, size) == Z_OK);
    }
    builder->block_sizes[builder->block_count] = (int32_t)size;
    builder->block_starts[builder->block_count + 1] = start + (int32_t)stored;
    return builder->block_count++;
}

// One row of tiles, in the first group. Returns the layer's words.
static inline int32_t *add_layer(MapBuilder *builder, int32_t role, const void *cells,
                                 size_t size) {
    const int32_t block = add_block(builder, cells, size);
    const int32_t words[MAX_WORDS] = {0,   2,  0, 2,  WIDTH, 1,     role,  255,   255,  255,
                                      255, -1, 0, -1, block, block, block, block, block};
    builder->items[ITEM_GROUP][0][6]++;
    return memcpy(add_item(builder, ITEM_LAYER), words, sizeof words);
}

static inline int32_t *add_row(MapBuilder *builder, int32_t role, const uint8_t tiles[WIDTH]) {
    uint8_t cells[WIDTH][4] = {0};
    for (int32_t i = 0; i < WIDTH; i++) {
        cells[i][0] = tiles[i];
    }
    return add_layer(builder, role, cells, sizeof cells);
}

static inline MapBuilder playable(int32_t version) {
    MapBuilder builder = {.version = version, .item_counts[ITEM_GROUP] = 1};
    add_row(&builder, GAME, (uint8_t[]){SPAWN, AIR, UNHOOKABLE, SOLID});
    return builder;
}

static inline void append(WordList *file, const int32_t *words, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        *LIST_ADD(*file) = words[i];
    }
}

static inline const char *save(const MapBuilder *builder) {
    enum { ITEM_BYTES = (2 + MAX_WORDS) * 4 };
    WordList file = {0};
    int32_t items = 0;
    for (int32_t type = 0; type < ITEM_TYPE_COUNT; type++) {
        items += builder->item_counts[type];
    }
    const int32_t block_bytes = builder->block_starts[builder->block_count];
    append(&file,
           (int32_t[]){0, builder->version, 0, 0, ITEM_TYPE_COUNT, items, builder->block_count,
                       items * ITEM_BYTES, block_bytes},
           9);
    memcpy(file.items, (const char[]){'D', 'A', 'T', 'A'}, 4);
    for (int32_t type = 0, first = 0; type < ITEM_TYPE_COUNT;
         first += builder->item_counts[type++]) {
        append(&file, (int32_t[]){type, first, builder->item_counts[type]}, 3);
    }
    for (int32_t i = 0; i < items; i++) {
        *LIST_ADD(file) = i * ITEM_BYTES;
    }
    append(&file, builder->block_starts, builder->block_count);
    append(&file, builder->block_sizes, builder->version == 4 ? builder->block_count : 0);
    for (int32_t type = 0; type < ITEM_TYPE_COUNT; type++) {
        for (int32_t i = 0; i < builder->item_counts[type]; i++) {
            append(&file, (int32_t[]){type << 16 | i, MAX_WORDS * 4}, 2);
            append(&file, builder->items[type][i], MAX_WORDS);
        }
    }
    LIST_RESERVE(file, file.count + BLOCK_CAPACITY / 4);
    memcpy(file.items + file.count, builder->blocks, (size_t)block_bytes);
    const char *path = scratch_path("draft.map");
    Error error;
    require(file_write(path, file.items, (size_t)file.count * 4 + (size_t)block_bytes, &error));
    free(file.items);
    return path;
}

static inline void assert_refused(const MapBuilder *builder, const char *place, const char *cause) {
    Error error;
    assert_null(map_load(save(builder), &error));
    assert_contains(error.text, "draft.map");
    assert_contains(error.text, place);
    assert_contains(error.text, cause);
}

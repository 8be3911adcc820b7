#include "tests/lab/large_map.h"

#include "shared/base/byte_stream.h"
#include "shared/base/file_write.h"
#include "shared/base/hash.h"
#include "shared/map/classic/classic_file.h"

#include <string.h>
#include <zlib.h>

enum { WORD = 4, ITEM_WORDS = 18, ITEM_BYTES = (2 + ITEM_WORDS) * WORD, QUAD_WORDS = 38 };
enum { SOLID = 1, START = 33, FINISH = 34, SPAWN = 192, FLOOR_ROW = 12, FIXED_ONE = 1024 };

typedef struct {
    const LargeMap *map;
    Random random;
    ByteWriter items[ITEM_TYPE_COUNT];
    ByteWriter block_offsets, block_sizes, blocks;
} Writer;

static void put_words(ByteWriter *out, const int32_t *words, int32_t count) {
    for (int32_t i = 0; i < count * WORD; i++) {
        *LIST_ADD(*out) = (uint8_t)((uint32_t)words[i / WORD] >> (i % WORD * 8));
    }
}

static int32_t count_of(const Writer *writer, ClassicItemType type) {
    return writer->items[type].count / ITEM_BYTES;
}

static void add_item(Writer *writer, ClassicItemType type, const int32_t words[ITEM_WORDS]) {
    const int32_t head[] = {(int32_t)type << 16 | count_of(writer, type), ITEM_WORDS * WORD};
    put_words(&writer->items[type], head, COUNT_OF(head));
    put_words(&writer->items[type], words, ITEM_WORDS);
}

// Frees `data`.
static int32_t add_block(Writer *writer, uint8_t *data, size_t size) {
    ByteWriter *blocks = &writer->blocks;
    uLongf stored = compressBound(size);
    LIST_RESERVE(*blocks, blocks->count + (int32_t)stored);
    const int status = compress2(blocks->items + blocks->count, &stored, data, size, Z_BEST_SPEED);
    assert(status == Z_OK);
    free(data);
    put_words(&writer->block_offsets, &blocks->count, 1);
    put_words(&writer->block_sizes, &(int32_t){(int32_t)size}, 1);
    blocks->count += (int32_t)stored;
    return writer->block_sizes.count / WORD - 1;
}

static void add_image(Writer *writer) {
    const int32_t side = writer->map->image_side;
    const int32_t shade = count_of(writer, ITEM_IMAGE) * 40;
    uint8_t *pixels = NEW_ARRAY(uint8_t, side * side * WORD);
    for (int32_t i = 0; i < side * side; i++) {
        const uint8_t pixel[WORD] = {(uint8_t)(i % side / 16 * 8), (uint8_t)(i / side / 16 * 8),
                                     (uint8_t)shade, 60};
        memcpy(pixels + (ptrdiff_t)i * WORD, pixel, WORD);
    }
    const int32_t block = add_block(writer, pixels, (size_t)side * (size_t)side * WORD);
    add_item(writer, ITEM_IMAGE, (int32_t[ITEM_WORDS]){1, side, side, 0, -1, block});
}

static void add_quad(Writer *writer, int32_t image) {
    int32_t quad[QUAD_WORDS] = {[34] = -1, [36] = -1};
    for (int32_t corner = 0; corner < 4; corner++) {
        for (int32_t axis = 0; axis < 2; axis++) {
            const int32_t far = corner >> axis & 1;
            quad[2 * corner + axis] = (image * 20 + far * 100) * FIXED_ONE;
            quad[26 + 2 * corner + axis] = far * FIXED_ONE;
        }
        for (int32_t channel = 0; channel < 4; channel++) {
            quad[10 + 4 * corner + channel] = 255;
        }
    }
    ByteWriter bytes = {0};
    put_words(&bytes, quad, QUAD_WORDS);
    const int32_t block = add_block(writer, bytes.items, (size_t)bytes.count);
    add_item(writer, ITEM_LAYER, (int32_t[ITEM_WORDS]){0, 3, 0, 2, 1, block, image});
}

static uint8_t game_tile(const LargeMap *map, int32_t column, int32_t row) {
    if (column == 0 || row == 0 || column == map->width - 1 || row == map->height - 1 ||
        row == FLOOR_ROW) {
        return SOLID;
    }
    return row != FLOOR_ROW - 1 ? 0
           : column == 8        ? SPAWN
           : column == 12       ? START
           : column == 20       ? FINISH
                                : 0;
}

static void add_tiles(Writer *writer, bool is_game, int32_t image) {
    const LargeMap *map = writer->map;
    const int32_t area = map->width * map->height;
    uint8_t *cells = memory_new((size_t)area, WORD);
    uint8_t tile = 0;
    for (int32_t i = 0; i < area; i++) {
        if (is_game) {
            tile = game_tile(map, i % map->width, i / map->width);
        } else if (random_int(&writer->random, 0, 999) < map->changes_per_1000) {
            tile = (uint8_t)((tile + random_int(&writer->random, 1, 3)) % 4);
        }
        cells[(ptrdiff_t)i * WORD] = tile;
    }
    const int32_t block = add_block(writer, cells, (size_t)area * WORD);
    add_item(writer, ITEM_LAYER,
             (int32_t[ITEM_WORDS]){0, 2, 0, 2, map->width, map->height, is_game, 255, 255, 255, 255,
                                   -1, 0, image, block});
}

static ByteWriter assemble(const Writer *writer) {
    int32_t items = 0;
    ByteWriter types = {0};
    for (ClassicItemType type = 0; type < ITEM_TYPE_COUNT; type++) {
        put_words(&types, (int32_t[]){(int32_t)type, items, count_of(writer, type)}, 3);
        items += count_of(writer, type);
    }
    ByteWriter file = {0};
    byte_writer_bytes(&file, "DATA", WORD);
    const int32_t header[] = {4,
                              0,
                              0,
                              ITEM_TYPE_COUNT,
                              items,
                              writer->block_sizes.count / WORD,
                              items * ITEM_BYTES,
                              writer->blocks.count};
    put_words(&file, header, COUNT_OF(header));
    byte_writer_bytes(&file, types.items, (size_t)types.count);
    free(types.items);
    for (int32_t i = 0; i < items; i++) {
        put_words(&file, &(int32_t){i * ITEM_BYTES}, 1);
    }
    const ByteWriter parts[] = {writer->block_offsets,     writer->block_sizes,
                                writer->items[ITEM_IMAGE], writer->items[ITEM_GROUP],
                                writer->items[ITEM_LAYER], writer->blocks};
    for (int32_t i = 0; i < COUNT_OF(parts); i++) {
        byte_writer_bytes(&file, parts[i].items, (size_t)parts[i].count);
        free(parts[i].items);
    }
    return file;
}

bool large_map_write(const LargeMap *map, const char *path, Error *error) {
    assert(map->images > 0);
    Writer writer = {map, .random.seed = 1};
    for (int32_t i = 0; i < map->images; i++) {
        add_image(&writer);
        add_quad(&writer, i);
    }
    for (int32_t i = 0; i < map->layers; i++) {
        add_tiles(&writer, false, i % map->images);
    }
    add_tiles(&writer, true, -1);
    add_item(&writer, ITEM_GROUP,
             (int32_t[ITEM_WORDS]){1, 0, 0, 100, 100, 0, count_of(&writer, ITEM_LAYER)});
    const ByteWriter file = assemble(&writer);
    const bool done = file_write(path, file.items, (size_t)file.count, error);
    free(file.items);
    return done;
}

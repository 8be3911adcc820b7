#include "shared/replay/demo/demo_file.h"

#include "shared/base/json.h"
#include "shared/base/text.h"
#include "shared/map/map_pack.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum { MAGIC_SIZE = 8, MAX_LABEL_BYTES = 1 << 16, MAX_CHUNKS = 1 << 18 };

static const char MAGIC[] = "HOOKDEMO";
static const double LAST_DATE = 1e11;

_Static_assert(TICKS_PER_SECOND == 30 && STEPS_PER_TICK == 2 && UNIT == 4096 &&
                   MAX_PLAYERS == 256 && SERIAL_CYCLE == 256 && MAP_MAX_FLAGS == 16 &&
                   MAP_MAX_PICKUPS == 1024 && MARK_NUMBERS == 256,
               "demos keep their times, places and ids by these: convert those of older versions");

static void write_word(ByteWriter *out, uint32_t word) {
    for (int32_t shift = 0; shift < 32; shift += 8) {
        *LIST_ADD(*out) = (uint8_t)(word >> shift);
    }
}

static uint32_t word_at(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static uint32_t checksum_of(Bytes bytes) {
    return (uint32_t)crc32(0, bytes.data, (uInt)bytes.size);
}

void demo_write_signature(ByteWriter *out) {
    byte_writer_bytes(out, MAGIC, MAGIC_SIZE);
    write_word(out, DEMO_VERSION);
}

void demo_write_chunk(ByteWriter *out, DemoChunk chunk, Bytes contents) {
    const Bytes packed = pack_compress(contents);
    write_word(out, chunk.kind);
    write_word(out, chunk.first);
    write_word(out, chunk.last);
    write_word(out, (uint32_t)packed.size);
    write_word(out, checksum_of(packed));
    byte_writer_bytes(out, packed.data, packed.size);
    free(packed.data);
}

char *demo_label_text(const DemoLabel *label) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "map", label->map);
    cJSON_AddStringToObject(json, "mode", label->mode);
    cJSON_AddStringToObject(json, "server", label->server);
    cJSON_AddNumberToObject(json, "date", (double)label->date);
    cJSON_AddNumberToObject(json, "player", label->player);
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return text;
}

static bool read_at(DemoSource source, size_t offset, uint8_t *data, size_t size) {
    if (offset > source.size || size > source.size - offset) {
        return false;
    }
    if (source.file != NULL) {
        return file_read_at(source.file, offset, data, size);
    }
    memcpy(data, source.data + offset, size);
    return true;
}

bool demo_read_chunk(DemoSource source, const DemoChunk *chunk, size_t limit, Bytes *contents,
                     Error *error) {
    if (chunk->size > ZSTD_compressBound(limit)) {
        return FAIL(error, "it is over the limit of %zu bytes", limit);
    }
    const Bytes packed = {NEW_ARRAY(uint8_t, chunk->size + 1), chunk->size};
    const bool done = read_at(source, chunk->offset, packed.data, packed.size) &&
                      checksum_of(packed) == chunk->checksum &&
                      pack_decompress(packed, limit, contents, error);
    free(packed.data);
    return done || FAIL(error, "it is damaged, or over the limit of %zu bytes", limit);
}

static bool read_label(DemoSource source, const DemoChunk *chunk, DemoLabel *label, Error *error) {
    Bytes text;
    if (!demo_read_chunk(source, chunk, MAX_LABEL_BYTES, &text, error)) {
        return false;
    }
    cJSON *json = json_parse((const char *)text.data, text.size, error);
    free(text.data);
    if (json == NULL) {
        return false;
    }
    text_copy(label->map, sizeof label->map, json_text_or(json, "map", ""));
    text_copy(label->mode, sizeof label->mode, json_text_or(json, "mode", ""));
    text_copy(label->server, sizeof label->server, json_text_or(json, "server", ""));
    const double date = json_number_or(json, "date", 0);
    const double player = json_number_or(json, "player", NOBODY);
    label->date = (int64_t)CLAMP(date, 0, LAST_DATE);
    label->player = (PlayerId)CLAMP(player, NOBODY, MAX_PLAYERS - 1);
    cJSON_Delete(json);
    return true;
}

static bool read_chunk_header(DemoSource source, size_t offset, DemoChunk *chunk) {
    uint8_t header[DEMO_CHUNK_HEADER_SIZE];
    if (!read_at(source, offset, header, sizeof header)) {
        return false;
    }
    *chunk = (DemoChunk){word_at(header),      word_at(header + 4),  word_at(header + 8),
                         word_at(header + 12), word_at(header + 16), offset + sizeof header};
    return chunk->size > 0 && chunk->size <= source.size - chunk->offset;
}

static bool follows_on(const DemoIndex *index, const DemoChunk *block) {
    const int32_t count = index->blocks.count;
    const Tick start = count > 0 ? index->blocks.items[0].first : block->first;
    return block->first > (count > 0 ? index->blocks.items[count - 1].last : 0) &&
           block->last >= block->first && block->last <= DEMO_LAST_TICK &&
           block->last - start <= DEMO_MAX_TICKS;
}

static bool check_signature(DemoSource source, Error *error) {
    uint8_t signature[DEMO_SIGNATURE_SIZE];
    if (!read_at(source, 0, signature, sizeof signature) ||
        memcmp(signature, MAGIC, MAGIC_SIZE) != 0) {
        return FAIL(error, "it is not a Hookline demo");
    }
    const uint32_t version = word_at(signature + MAGIC_SIZE);
    if (version > DEMO_VERSION) {
        return FAIL(error, "it is a demo of version %u, and this release reads up to %d", version,
                    DEMO_VERSION);
    }
    return source.size <= DEMO_MAX_FILE_BYTES ||
           FAIL(error, "it is over the limit of %d MB", DEMO_MAX_FILE_BYTES >> 20);
}

bool demo_read_index(DemoSource source, DemoIndex *index, Error *error) {
    *index = (DemoIndex){0};
    if (!check_signature(source, error)) {
        return false;
    }
    size_t offset = DEMO_SIGNATURE_SIZE;
    DemoChunk label = {0};
    DemoChunk chunk;
    for (int32_t count = 0; count < MAX_CHUNKS && read_chunk_header(source, offset, &chunk) &&
                            (chunk.kind != CHUNK_BLOCK || follows_on(index, &chunk));
         count++) {
        label = chunk.kind == CHUNK_LABEL ? chunk : label;
        index->layout = chunk.kind == CHUNK_LAYOUT ? chunk : index->layout;
        index->map = chunk.kind == CHUNK_MAP ? chunk : index->map;
        if (chunk.kind == CHUNK_MOD && index->mod_count < MAX_MODS) {
            index->mods[index->mod_count++] = chunk;
        }
        if (chunk.kind == CHUNK_BLOCK) {
            *LIST_ADD(index->blocks) = chunk;
        }
        offset = chunk.offset + chunk.size;
    }
    index->truncated = offset < source.size;
    if (label.size == 0 || index->layout.size == 0 || index->map.size == 0 ||
        index->blocks.count == 0) {
        return FAIL(error, "it is cut short before its first frame, at byte %zu", offset);
    }
    const DemoChunk *blocks = index->blocks.items;
    index->label.ticks = (int32_t)(blocks[index->blocks.count - 1].last - blocks[0].first);
    return read_label(source, &label, &index->label, error) || FAIL_IN(error, "its label");
}

bool demo_is_empty(DemoSource source) {
    static const uint32_t KINDS[] = {CHUNK_LABEL, CHUNK_LAYOUT, CHUNK_MAP, CHUNK_BLOCK};
    Error error;
    if (!check_signature(source, &error)) {
        return source.size < DEMO_SIGNATURE_SIZE;
    }
    size_t offset = DEMO_SIGNATURE_SIZE;
    for (int32_t i = 0; i < COUNT_OF(KINDS); i++) {
        DemoChunk chunk = {0};
        const bool whole = read_chunk_header(source, offset, &chunk);
        const bool is_mod = KINDS[i] == CHUNK_BLOCK && chunk.kind == CHUNK_MOD;
        const bool is_expected = chunk.kind == KINDS[i] || is_mod;
        if (!whole || !is_expected) {
            return source.size - offset < DEMO_CHUNK_HEADER_SIZE || (is_expected && chunk.size > 0);
        }
        i -= is_mod; // any number of them come before the first block
        offset = chunk.offset + chunk.size;
    }
    return false;
}

bool demo_read_label(const char *path, DemoLabel *label, Error *error) {
    File *file = file_open(path, error);
    if (file == NULL) {
        return false;
    }
    DemoIndex index;
    const bool done = demo_read_index((DemoSource){file, .size = file_size(file)}, &index, error);
    *label = index.label;
    free(index.blocks.items);
    file_close(file);
    return done || FAIL_IN(error, "%s", path);
}

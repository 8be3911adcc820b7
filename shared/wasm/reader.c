#include "shared/wasm/reader.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/wasm/wasm.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void wasm_read_fail(WasmReader *reader, const char *format, ...) {
    if (reader->failed) {
        return;
    }
    reader->failed = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->error->text, sizeof reader->error->text, format, arguments);
    va_end(arguments);
    error_add_context(reader->error, "byte %d", (int)(reader->item - reader->start));
}

void wasm_read_unsupported(WasmReader *reader, const char *feature) {
    wasm_read_fail(reader, WASM_UNSUPPORTED ": %s", feature);
}

static bool has_bytes(WasmReader *reader, size_t size) {
    if (size > (size_t)(reader->end - reader->at)) {
        wasm_read_fail(reader, "unexpected end of the module, section or function");
    }
    return !reader->failed;
}

uint8_t wasm_read_byte(WasmReader *reader) {
    return has_bytes(reader, 1) ? *reader->at++ : 0;
}

const uint8_t *wasm_read_bytes(WasmReader *reader, size_t size) {
    if (!has_bytes(reader, size)) {
        return NULL;
    }
    reader->at += size;
    return reader->at - size;
}

uint64_t wasm_read_little_endian(WasmReader *reader, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint64_t)wasm_read_byte(reader) << 8 * i;
    }
    return value;
}

// Each byte gives seven bits, the lowest first, and has its top bit set if another follows.
static uint64_t read_leb128(WasmReader *reader, int32_t bits, bool is_signed) {
    uint64_t value = 0;
    for (int32_t shift = 0; shift < bits; shift += 7) {
        const uint8_t byte = wasm_read_byte(reader);
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte & 0x80) {
            continue;
        }
        const bool negative = is_signed && (byte & 0x40);
        // Bits past the number's width must be zeros, or copies of its sign.
        const int32_t used = MIN(bits - shift - is_signed, 7);
        if (byte >> used != (negative ? 0x7F : 0) >> used) {
            wasm_read_fail(reader, "integer too large");
            return 0;
        }
        return negative && shift + 7 < 64 ? value | UINT64_MAX << (shift + 7) : value;
    }
    wasm_read_fail(reader, "integer representation too long");
    return 0;
}

uint32_t wasm_read_u32(WasmReader *reader) {
    return (uint32_t)read_leb128(reader, 32, false);
}

int64_t wasm_read_signed(WasmReader *reader, int32_t bits) {
    return (int64_t)read_leb128(reader, bits, true);
}

int32_t wasm_read_count(WasmReader *reader, int32_t limit, const char *what) {
    const uint32_t count = wasm_read_u32(reader);
    if (count > (uint32_t)limit) {
        wasm_read_fail(reader, "too many %s: %u, and the limit is %d", what, count, limit);
    }
    // Every entry takes at least a byte.
    return has_bytes(reader, count) ? (int32_t)count : 0;
}

int32_t wasm_read_index(WasmReader *reader, int32_t count, const char *what) {
    const uint32_t index = wasm_read_u32(reader);
    if (index >= (uint32_t)count) {
        wasm_read_fail(reader, "unknown %s %u", what, index);
        return 0;
    }
    return (int32_t)index;
}

static bool is_utf8(const char *text, size_t size) {
    for (const char *at = text; at < text + size;) {
        const char *start = at;
        const uint32_t character = text_next(&at);
        if (character == 0) {
            at++;
        } else if (character == TEXT_REPLACEMENT && at - start == 1) {
            return false;
        }
    }
    return true;
}

char *wasm_read_name(WasmReader *reader) {
    const uint32_t size = wasm_read_u32(reader);
    const uint8_t *bytes = wasm_read_bytes(reader, size);
    if (bytes == NULL) {
        return NEW(char);
    }
    char *name = memcpy(NEW_ARRAY(char, 2 * size + 1), bytes, size);
    if (!is_utf8(name, size)) {
        wasm_read_fail(reader, "malformed UTF-8 encoding in a name");
    }
    uint8_t *out = (uint8_t *)name;
    for (uint32_t i = 0; i < size; i++) {
        if (bytes[i] == 0) {
            *out++ = 0xC0;
        }
        *out++ = bytes[i] == 0 ? 0x80 : bytes[i];
    }
    return name;
}

char wasm_read_value_type(WasmReader *reader) {
    const uint8_t code = wasm_read_byte(reader);
    if (code >= 0x7C && code <= 0x7F) {
        return "ilfd"[0x7F - code];
    }
    if (code == 0x7B) {
        wasm_read_unsupported(reader, "SIMD");
    } else if (code == 0x63 || code == 0x64 || (code >= 0x69 && code <= 0x74)) {
        wasm_read_unsupported(reader, "reference types");
    } else {
        wasm_read_fail(reader, "malformed value type 0x%02X", code);
    }
    return 0;
}

const uint8_t *wasm_read_begin_part(WasmReader *reader) {
    const uint8_t *outer_end = reader->end;
    const uint32_t size = wasm_read_u32(reader);
    if (has_bytes(reader, size)) {
        reader->end = reader->at + size;
    }
    return outer_end;
}

void wasm_read_end_part(WasmReader *reader, const uint8_t *outer_end) {
    if (reader->at != reader->end) {
        reader->item = reader->at;
        wasm_read_fail(reader, "size mismatch: the section or function has bytes left over");
    }
    reader->end = outer_end;
}

#include "shared/replay/demo/demo_mod.h"

#include "shared/base/byte_stream.h"

#include <math.h>
#include <string.h>

static void write_slice(ByteWriter *out, const void *data, size_t size) {
    byte_writer_varint(out, size);
    byte_writer_bytes(out, data, size);
}

Bytes demo_mod_pack(const ActiveMod *active) {
    ByteWriter out = {0};
    const Package *package = &active->mod->package;
    write_slice(&out, package->digest.bytes, sizeof package->digest.bytes);
    write_slice(&out, package->data.data, package->data.size);
    byte_writer_varint(&out, active->has_rules);
    for (int32_t i = 0; i < active->mod->manifest.setting_count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &active->settings.values[i], sizeof bits);
        byte_writer_varint(&out, bits);
    }
    return (Bytes){out.items, (size_t)out.count};
}

bool demo_mod_unpack(Bytes contents, ActiveMod *active, Error *error) {
    ByteReader reader = {.at = contents.data, .end = contents.data + contents.size};
    const ByteReader digest = byte_reader_slice(&reader);
    const ByteReader data = byte_reader_slice(&reader);
    *active = (ActiveMod){.has_rules = byte_reader_varint(&reader, 1) != 0};
    for (int32_t i = 0; i < MOD_MAX_SETTINGS && byte_reader_has_more(&reader); i++) {
        const uint32_t bits = (uint32_t)byte_reader_varint(&reader, UINT32_MAX);
        memcpy(&active->settings.values[i], &bits, sizeof bits);
        byte_reader_require(&reader, isfinite(active->settings.values[i]));
    }
    if (!byte_reader_require(&reader, digest.end - digest.at == sizeof(Digest))) {
        return FAIL(error, "it is damaged");
    }
    Package package = {
        .data = {contents.data + (data.at - contents.data), (size_t)(data.end - data.at)}};
    memcpy(package.digest.bytes, digest.at, sizeof(Digest));
    active->mod = mod_open_package(&package, error);
    return active->mod != NULL;
}

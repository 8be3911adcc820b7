#include "shared/mod/mod.h"

#include "shared/base/byte_stream.h"
#include "shared/base/json.h"
#include "shared/base/path.h"
#include "shared/base/text.h"
#include "shared/map/image_size.h"
#include "shared/mod/mod_api.h"
#include "shared/mod/mod_limits.h"

#include <string.h>

// A package is this text, its version, and a name and contents for each file. Every text and file
// has its length before it, and every number is a varint.
static const char MAGIC[] = "HOOKMOD";

void mod_files_release(ModFiles *files) {
    for (int32_t i = 0; i < files->count; i++) {
        free(files->items[i].contents.data);
    }
    free(files->items);
    *files = (ModFiles){0};
}

bool mod_is_asset_name(const char *name) {
    static const char *const EXTENSIONS[] = {".png", ".svg", ".eff", ".json", ".po"};
    for (int32_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        if (path_has_extension(name, EXTENSIONS[i])) {
            return true;
        }
    }
    return false;
}

static ModFile *find_file(const ModFiles *files, const char *name) {
    for (int32_t i = 0; i < files->count; i++) {
        if (text_equal_ignoring_case(files->items[i].name, name)) {
            return &files->items[i];
        }
    }
    return NULL;
}

const ModFile *mod_asset(const Mod *mod, const char *name) {
    char path[2 * MOD_FILE_NAME_SIZE] = "";
    text_append(path, sizeof path, MOD_ASSETS_FOLDER "%s", name);
    return find_file(&mod->files, path);
}

static bool check_size(const ModFile *file, size_t limit, Error *error) {
    return file->contents.size <= limit ||
           FAIL(error, "it is over the limit of %zu kB", limit >> 10);
}

static bool load_part(const ModFile *file, ModSides side, WasmModule **module, Error *error) {
    if (!check_size(file, MOD_MAX_MODULE, error)) {
        return false;
    }
    *module = wasm_module_load(file->contents.data, file->contents.size, error);
    if (*module == NULL || !mod_api_check(*module, side, error)) {
        return false;
    }
    // This finds segments that do not fit, and runs none of the module's code.
    WasmInstance *trial =
        wasm_instance_create(*module, (WasmHost){.max_memory = MOD_MAX_MEMORY}, error);
    wasm_instance_destroy(trial);
    return trial != NULL;
}

// Only as far as a server can tell: the game decodes them.
static bool check_asset(const ModFile *file, Error *error) {
    const char *text = (const char *)file->contents.data;
    int32_t width = 0;
    int32_t height = 0;
    if (path_has_extension(file->name, ".png")) {
        return image_read_size(file->contents, &width, &height) ||
               FAIL(error, "it is not a PNG image");
    }
    if (path_has_extension(file->name, ".svg")) {
        return strstr(text, "<svg") != NULL || FAIL(error, "it is not an SVG image in UTF-8");
    }
    if (path_has_extension(file->name, ".eff") || path_has_extension(file->name, ".json")) {
        cJSON *json = check_size(file, MOD_MAX_JSON, error)
                          ? json_parse(text, file->contents.size, error)
                          : NULL;
        cJSON_Delete(json);
        return json != NULL;
    }
    return true;
}

static bool load_file(Mod *mod, const ModFile *file, Error *error) {
    if (find_file(&mod->files, file->name) != file) {
        return FAIL(error, "another file has the same name, but for letter case");
    }
    if (text_equal(file->name, MOD_MANIFEST_FILE)) {
        return check_size(file, MOD_MAX_JSON, error) &&
               mod_manifest_parse((const char *)file->contents.data, file->contents.size,
                                  &mod->manifest, error);
    }
    if (text_equal(file->name, MOD_SERVER_FILE)) {
        return load_part(file, MOD_SERVER, &mod->server, error);
    }
    if (text_equal(file->name, MOD_CLIENT_FILE)) {
        return load_part(file, MOD_CLIENT, &mod->client, error);
    }
    return check_asset(file, error);
}

static bool load_files(Mod *mod, Error *error) {
    size_t asset_bytes = 0;
    int32_t asset_count = 0;
    for (const ModFile *file = mod->files.items; file < mod->files.items + mod->files.count;
         file++) {
        if (strncmp(file->name, MOD_ASSETS_FOLDER, strlen(MOD_ASSETS_FOLDER)) == 0) {
            asset_bytes += file->contents.size;
            asset_count++;
        }
        if (asset_count > MOD_MAX_ASSETS || asset_bytes > MOD_MAX_ASSET_BYTES) {
            return FAIL(error, "its assets are over the limit of %d files and %d MB",
                        MOD_MAX_ASSETS, MOD_MAX_ASSET_BYTES >> 20);
        }
        if (!load_file(mod, file, error)) {
            return FAIL_IN(error, "%s", file->name);
        }
    }
    return mod->manifest.api != 0 || FAIL(error, "it has no " MOD_MANIFEST_FILE);
}

static Mod *load(ModFiles files, Error *error) {
    Mod *mod = NEW(Mod);
    mod->files = files;
    mod->references = 1;
    if (!load_files(mod, error)) {
        mod_release(mod);
        return NULL;
    }
    return mod;
}

static Package pack(const ModFiles *files) {
    ByteWriter out = {0};
    byte_writer_text(&out, MAGIC);
    byte_writer_varint(&out, MOD_PACKAGE_VERSION);
    for (const ModFile *file = files->items; file < files->items + files->count; file++) {
        byte_writer_text(&out, file->name);
        byte_writer_varint(&out, file->contents.size);
        byte_writer_bytes(&out, file->contents.data, file->contents.size);
    }
    const Package package = package_make((Bytes){out.items, (size_t)out.count});
    free(out.items);
    return package;
}

Mod *mod_create(ModFiles files, Error *error) {
    Mod *mod = load(files, error);
    if (mod == NULL) {
        return NULL;
    }
    ModFile *server = find_file(&mod->files, MOD_SERVER_FILE);
    if (server != NULL) {
        mod->server_digest = digest_of(server->contents);
        free(server->contents.data);
        const ModFile *end = mod->files.items + --mod->files.count;
        memmove(server, server + 1, (size_t)(end - server) * sizeof *server);
    }
    mod->package = pack(&mod->files);
    return mod;
}

bool mods_equal(const Mod *a, const Mod *b) {
    return digests_equal(a->package.digest, b->package.digest) &&
           digests_equal(a->server_digest, b->server_digest);
}

static Bytes copy_bytes(const uint8_t *data, size_t size) {
    return (Bytes){memcpy(NEW_ARRAY(uint8_t, size + 1), data, size), size};
}

static bool unpack(Bytes packed, ModFiles *files, Error *error) {
    ByteReader reader = {.at = packed.data, .end = packed.data + packed.size};
    const ByteReader magic = byte_reader_slice(&reader);
    if (reader.failed || (size_t)(magic.end - magic.at) != strlen(MAGIC) ||
        memcmp(magic.at, MAGIC, strlen(MAGIC)) != 0) {
        return FAIL(error, "it is not a mod");
    }
    if (byte_reader_varint(&reader, UINT32_MAX) > MOD_PACKAGE_VERSION) {
        return FAIL(error, "it was packed by a later release: update Hookline");
    }
    while (byte_reader_has_more(&reader) &&
           byte_reader_require(&reader, files->count < MOD_MAX_ASSETS + 2)) {
        const ByteReader name = byte_reader_slice(&reader);
        const ByteReader contents = byte_reader_slice(&reader);
        if (byte_reader_require(&reader, name.end - name.at < MOD_FILE_NAME_SIZE)) {
            char given[MOD_FILE_NAME_SIZE] = "";
            memcpy(given, name.at, (size_t)(name.end - name.at));
            ModFile *file = LIST_ADD(*files);
            text_copy(file->name, sizeof file->name, given);
            file->contents = copy_bytes(contents.at, (size_t)(contents.end - contents.at));
        }
    }
    return (!reader.failed && find_file(files, MOD_SERVER_FILE) == NULL) ||
           FAIL(error, "its list of files is damaged");
}

Mod *mod_open_package(const Package *package, Error *error) {
    Bytes packed;
    if (!package_open(package, MOD_MAX_PACKAGE, &packed, error)) {
        return NULL;
    }
    ModFiles files = {0};
    const bool unpacked = unpack(packed, &files, error);
    free(packed.data);
    if (!unpacked) {
        mod_files_release(&files);
        return NULL;
    }
    Mod *mod = load(files, error);
    if (mod != NULL) {
        mod->package =
            (Package){package->digest, copy_bytes(package->data.data, package->data.size)};
    }
    return mod;
}

Mod *mod_retain(Mod *mod) {
    if (mod != NULL) {
        mod->references++;
    }
    return mod;
}

void mod_release(Mod *mod) {
    if (mod != NULL && --mod->references == 0) {
        wasm_module_destroy(mod->server);
        wasm_module_destroy(mod->client);
        mod_files_release(&mod->files);
        free(mod->package.data.data);
        free(mod);
    }
}

// Mods as files: making them, loading them as people save them, and refusing damaged ones.
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/json.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/mod/mod_folder.h"
#include "shared/mod/mod_limits.h"
#include "tests/lab/mod_api_writer.h"
#include "tests/support/check.h"
#include "tests/support/mod_fixture.h"
#include "tests/support/process.h"
#include "tests/support/wat.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define MANIFEST(members) "{\"version\": 1, \"api\": 1, \"name\": \"m\"" members "}"
#define MEMORY "(memory (export \"memory\") 1)"

static const char MOD_TOOL[] = BIN_DIR "/hookline-mod";
static const char SERVER[] = BIN_DIR "/hookline-server";

static const char *path_in(const char *folder, const char *name) {
    static char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static void write_bytes(const char *folder, const char *name, const void *data, size_t size) {
    Error error;
    require(file_write(path_in(folder, name), data, size, &error));
}

static void write_text(const char *folder, const char *name, const char *text) {
    write_bytes(folder, name, text, strlen(text));
}

static void write_module(const char *folder, const char *name, const char *fields) {
    char text[512];
    snprintf(text, sizeof text, "(module %s)", fields);
    const Bytes module = wat_compile(text);
    write_bytes(folder, name, module.data, module.size);
    free(module.data);
}

// A new folder with the smallest sound mod.
static const char *new_folder(void) {
    static int32_t count;
    char name[32];
    snprintf(name, sizeof name, "mod %d", count++);
    const char *folder = scratch_path(name);
    Error error;
    require(folder_create(path_in(folder, "assets"), &error));
    write_text(folder, "mod.json", MANIFEST(""));
    write_module(folder, "server.wasm", MEMORY);
    return folder;
}

static Mod *load(const char *folder) {
    Error error = {""};
    Mod *mod = mod_load_folder(folder, &error);
    assert_string_equal(mod != NULL ? "" : error.text, "");
    require(mod != NULL);
    return mod;
}

static void expect_refusal(const char *folder, const char *file, const char *cause) {
    Error error = {""};
    assert_null(mod_load_folder(folder, &error));
    assert_contains(error.text, folder);
    assert_contains(error.text, file);
    assert_contains(error.text, cause);
}

TEST(a_damaged_manifest_is_refused_with_the_cause) {
    static const char *const CASES[][2] = {
        {"", "empty"},
        {"{\"version\": 1,\n\"api\": }", "line 2"},
        {"[]", "not a JSON object"},
        {"{\"api\": 1, \"name\": \"m\"}", "version"},
        {"{\"version\": 2, \"api\": 1, \"name\": \"m\"}", "update Hookline"},
        {"{\"version\": 1, \"api\": 2, \"name\": \"m\"}", "update Hookline"},
        {"{\"version\": 1, \"api\": 1, \"name\": \"../m\"}", "\"name\" must be"},
        {"{\"version\": 1, \"api\": 1, \"name\": \"ctf\"}", "a built-in mode"},
        {MANIFEST(", \"title\": 5"), "\"title\" must be text"},
        {MANIFEST(", \"mode\": \"golf\""), "golf"},
        {MANIFEST(", \"teams\": [\"a\", \"b\"]"), "\"teams\" must be like"},
        {MANIFEST(", \"settings\": {\"laps\": 3}"), "the setting \"laps\""},
        {MANIFEST(", \"settings\": {\"laps\": {\"default\": 9, \"max\": 5}}"), "default"},
        {MANIFEST(", \"settings\": {\"a\": {\"default\": 1}, \"A\": {\"default\": 1}}"), "twice"},
    };
    const char *folder = new_folder();
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        write_text(folder, "mod.json", CASES[i][0]);
        expect_refusal(folder, "mod.json", CASES[i][1]);
    }
    require(unlink(path_in(folder, "mod.json")) == 0);
    expect_refusal(folder, "mod.json", "it has no");
    expect_refusal(scratch_path("absent"), "", "there is no such folder");
}

TEST(a_module_that_wants_what_it_may_not_have_is_refused) {
    static const char *const CASES[][3] = {
        {"server.wasm", "(import \"wasi_snapshot_preview1\" \"fd_write\" (func))" MEMORY,
         "wasi_snapshot_preview1.fd_write"},
        {"server.wasm", "(import \"hookline\" \"open_file\" (func))" MEMORY, "hookline.open_file"},
        {"server.wasm", "(import \"hookline\" \"log\" (func (param f32)))" MEMORY, "log"},
        {"server.wasm", "(import \"hookline\" \"viewer\" (func (result i32)))" MEMORY,
         "viewer, which is for the client part only"},
        {"client.wasm", "(import \"hookline\" \"kill\" (func (param i32)))" MEMORY,
         "kill, which is for the server part only"},
        {"server.wasm", "(import \"env\" \"memory\" (memory 1))", "env.memory"},
        {"server.wasm", "", "must export its memory"},
        {"server.wasm", "(memory (export \"memory\") 257)", "16 MB of memory"},
        {"server.wasm", MEMORY "(func (export \"on_tick\") (param i32))", "on_tick"},
        {"server.wasm", MEMORY "(data (i32.const 65535) \"ab\")", "data"},
        {"server.wasm", MEMORY "(func $f) (start $f)", "start"},
        {"server.wasm", MEMORY "(func (drop (v128.const i64x2 0 0)))", "SIMD"},
        {"client.wasm", MEMORY "(func (result i32) (f32.const 1))", "type"},
    };
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *folder = new_folder();
        write_module(folder, CASES[i][0], CASES[i][1]);
        expect_refusal(folder, CASES[i][0], CASES[i][2]);
    }
}

TEST(a_damaged_file_is_refused_by_name) {
    static const char *const CASES[][3] = {
        {"server.wasm", "void on_tick(void) {}", "WebAssembly"},
        {"client.wasm", "", "empty"},
        {"assets/sky.png", "GIF89a", "not a PNG"},
        {"assets/sky.svg", "", "not an SVG"},
        {"assets/boom.eff", "{\"a\": ", "line 1"},
    };
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *folder = new_folder();
        write_text(folder, CASES[i][0], CASES[i][1]);
        expect_refusal(folder, CASES[i][0], CASES[i][2]);
    }
    const char *folder = new_folder();
    require(truncate(path_in(folder, "server.wasm"), 20) == 0);
    expect_refusal(folder, "server.wasm", "byte");
    require(unlink(path_in(folder, "server.wasm")) == 0);
    expect_refusal(folder, "server.wasm", "client.wasm");
}

static void write_zeros(const char *folder, const char *name, off_t size) {
    write_text(folder, name, "");
    require(truncate(path_in(folder, name), size) == 0);
}

TEST(a_mod_that_is_too_large_is_refused) {
    const char *folder = new_folder();
    write_zeros(folder, "client.wasm", MOD_MAX_MODULE + 1);
    expect_refusal(folder, "client.wasm", "over the limit of 2048 kB");

    folder = new_folder();
    write_zeros(folder, "assets/a.po", MOD_MAX_ASSET_BYTES);
    mod_release(load(folder));
    write_zeros(folder, "assets/b.po", 1);
    expect_refusal(folder, "assets", "16 MB");
    write_zeros(folder, "assets/b.po", (off_t)1 << 34);
    expect_refusal(folder, "b.po", "limit");

    folder = new_folder();
    for (int32_t i = 0; i <= MOD_MAX_ASSETS; i++) {
        char name[32];
        Error error;
        snprintf(name, sizeof name, "assets/%d.po", i);
        file_close(file_create(path_in(folder, name), &error));
    }
    expect_refusal(folder, "assets", "256 files");
}

TEST(clients_get_neither_the_server_part_nor_the_hosts_other_files) {
    const char *folder = new_folder();
    write_module(folder, "client.wasm", MEMORY);
    write_text(folder, "server.c", "// the source");
    write_text(folder, "assets/notes.txt", "private");
    write_text(folder, "assets/.hidden.json", "{}");
    write_text(folder, "assets/bell.json", "{}");
    Mod *mod = load(folder);
    Error error;
    Mod *sent = mod_open_package(&mod->package, &error);
    require(sent != NULL);
    assert_true(sent->server == NULL && sent->client != NULL);
    assert_int_equal(sent->files.count, 3);
    assert_non_null(mod_asset(sent, "bell.json"));
    mod_release(sent);
    mod_release(mod);

    require(symlink(scratch_file("server-key.json", "{}"), path_in(folder, "assets/a.json")) == 0);
    expect_refusal(folder, "assets/a.json", "leads out of the mod's folder");
}

TEST(a_mod_from_another_system_loads_like_a_clean_one) {
    const char *folder = new_folder();
    Error error;
    require(unlink(path_in(folder, "mod.json")) == 0 && rmdir(path_in(folder, "assets")) == 0);
    require(folder_create(path_in(folder, "Assets/Sounds"), &error));
    write_text(folder, "Mod.JSON",
               "\xEF\xBB\xBF{\r\n\"version\": 1.0, \"api\": 1, \"name\": \"m\",\r\n"
               "\"title\": \" Soirée \", \"description\": null, \"author\": \"Ada\"}\r\n");
    write_text(folder, "Assets/Sounds/Bell.JSON", "{}");
    write_text(folder, "Assets/._fog.png", "what macOS adds");
    write_text(folder, "Assets/Thumbs.db", "what Windows adds");
    char found[PATH_SIZE];
    require(mod_locate(path_in(folder, "mod.json"), "", found, &error));
    Mod *mod = load(found);
    assert_string_equal(mod->manifest.title, "Soirée");
    assert_non_null(mod_asset(mod, "sounds/bell.json"));
    assert_int_equal(mod->files.count, 2);
    mod_release(mod);
}

static void expect_failure(Process *process, int code, const char *cause) {
    assert_int_equal(process_await_exit(process), code);
    assert_contains(process_log(process), cause);
    assert_string_equal(process_output(process), "");
    process_destroy(process);
}

TEST(a_new_mod_is_built_and_passes_the_check) {
    const char *folder = scratch_path("my mods/tag");
    free(PROCESS_RUN(MOD_TOOL, "new", folder));
    char *output = PROCESS_RUN(SERVER, "--check-mod", folder);
    Error error;
    cJSON *report = json_parse(output, strlen(output), &error);
    assert_string_equal(json_text_or(report, "name", ""), "tag");
    assert_int_equal(json_number_or(report, "api", 0), 1);
    assert_true(cJSON_IsTrue(json_get(report, "server")) &&
                cJSON_IsTrue(json_get(report, "client")));
    cJSON_Delete(report);
    free(output);

    expect_failure(PROCESS_START(MOD_TOOL, "new", folder), EXIT_FAILED, "exists already");
    expect_failure(PROCESS_START(MOD_TOOL, "new", "a;b"), EXIT_FAILED, "letters");
    expect_failure(PROCESS_START(MOD_TOOL, "build"), EXIT_USAGE, "Usage");
    write_text(folder, "server.c",
               "int printf(const char *, ...);\n#include \"hookline.h\"\n"
               "void on_tick(void) { printf(\"%d\", 1); }");
    expect_failure(PROCESS_START(MOD_TOOL, "build", folder), EXIT_FAILED, "a mod has no C library");
    mod_release(load(folder)); // the last good build stays

    write_text(folder, "server.wasm", "nonsense");
    expect_failure(PROCESS_START(SERVER, "--check-mod", folder), EXIT_FAILED, "server.wasm");
    expect_failure(PROCESS_START(SERVER, "--mod", folder, "--bind", "127.0.0.1", "--port", "0",
                                 "--duration", "1"),
                   EXIT_FAILED, "server.wasm");
}

TEST(the_header_and_the_reference_match_the_table) {
    char root[PATH_SIZE];
    path_of_shipped(root, ".");
    Error error = {""};
    const bool is_current = mod_api_update_files(root, MOD_API_CHECK, &error);
    assert_string_equal(is_current ? "" : error.text, "");
}

TEST(a_build_takes_any_letter_case_and_overwrites_no_other_mod) {
    const char *folder = scratch_path("capitals");
    Error error;
    require(folder_create(path_in(folder, "Assets"), &error));
    write_text(folder, "Mod.JSON", MANIFEST(""));
    write_text(folder, "Assets/ding.json", "{}");
    write_text(folder, "server.c", "#include \"hookline.h\"\nvoid on_tick(void) {}");
    write_text(folder, "Client.C", "#include \"hookline.h\"\nvoid draw_hud(void) {}");
    const char *out = scratch_path("capitals built");
    free(PROCESS_RUN(MOD_TOOL, "build", folder, out));
    Mod *mod = load(out);
    assert_true(mod->server != NULL && mod->client != NULL);
    assert_non_null(mod_asset(mod, "ding.json"));
    mod_release(mod);

    const char *other = scratch_path("other");
    free(PROCESS_RUN(MOD_TOOL, "new", other));
    expect_failure(PROCESS_START(MOD_TOOL, "build", folder, other), EXIT_FAILED, "another mod");
    mod = load(other);
    assert_string_equal(mod->manifest.name, "other");
    mod_release(mod);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_manifest_is_refused_with_the_cause),
        cmocka_unit_test(a_module_that_wants_what_it_may_not_have_is_refused),
        cmocka_unit_test(a_damaged_file_is_refused_by_name),
        cmocka_unit_test(a_mod_that_is_too_large_is_refused),
        cmocka_unit_test(clients_get_neither_the_server_part_nor_the_hosts_other_files),
        cmocka_unit_test(a_mod_from_another_system_loads_like_a_clean_one),
        cmocka_unit_test(a_new_mod_is_built_and_passes_the_check),
        cmocka_unit_test(the_header_and_the_reference_match_the_table),
        cmocka_unit_test(a_build_takes_any_letter_case_and_overwrites_no_other_mod),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

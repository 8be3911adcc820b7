#include "tests/support/mod_fixture.h"

#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <stdio.h>
#include <string.h>

#define LOG_MARK "(the test has read the log up to here)"

static void write_source(const char *mod, const char *file, const char *source) {
    char name[PATH_SIZE];
    char text[8192];
    if (source != NULL) {
        snprintf(name, sizeof name, "mods/%s/%s", mod, file);
        require(snprintf(text, sizeof text, "#include \"hookline.h\"\n%s\n", source) <
                (int)sizeof text);
        scratch_file(name, text);
    }
}

const char *mod_fixture_build(const char *name, const char *members, const char *server_source,
                              const char *client_source) {
    char path[PATH_SIZE];
    char manifest[1024];
    Error error;
    snprintf(path, sizeof path, "mods/%s", name);
    const char *folder = scratch_path(path);
    require(folder_create(folder, &error));
    snprintf(path, sizeof path, "mods/%s/mod.json", name);
    snprintf(manifest, sizeof manifest,
             "{\"version\": 1, \"api\": 1, \"name\": \"%s\", \"title\": \"The %s\"%s%s}", name,
             name, members != NULL ? ", " : "", members != NULL ? members : "");
    scratch_file(path, manifest);
    write_source(name, "server.c", server_source);
    write_source(name, "client.c", client_source);
    free(PROCESS_RUN(BIN_DIR "/hookline-mod", "build", folder));
    return folder;
}

static bool read_config(void *path, ServerConfig *config, Error *error) {
    *config = config_default();
    config->start.seed = 1;
    text_copy(config->start.data_folder, PATH_SIZE, scratch_path(""));
    return config_read_file(config, path, error);
}

TestNetwork *mod_fixture_network(const char *config_members, Map *map, ServerServices services) {
    static char path[PATH_SIZE];
    char json[1024];
    snprintf(json, sizeof json, "{%s}", config_members);
    text_copy(path, sizeof path, scratch_file("server.json", json));
    services.source = (ConfigSource){read_config, path};
    ServerConfig config;
    Rotation maps;
    Error error = {""};
    const bool loaded = read_config(path, &config, &error) && rotation_load(&maps, &config, &error);
    assert_string_equal(loaded ? "" : error.text, "");
    require(loaded);
    if (map != NULL) {
        Rotation other = {.maps = {map}, .count = 1};
        rotation_swap(&maps, 0, &other);
        rotation_release(&other);
    }
    log_set_level(LOG_INFO);
    take_log();
    return test_network_create(&config, &maps, services);
}

const char *take_log(void) {
    static LogLine lines[LOG_KEPT_LINES];
    static char text[sizeof lines];
    text[0] = '\0';
    const int32_t count = log_recent(lines, LOG_KEPT_LINES);
    for (int32_t i = 0; i < count; i++) {
        if (text_equal(lines[i].text, LOG_MARK)) {
            text[0] = '\0';
        } else {
            text_append(text, sizeof text, "%s\n", lines[i].text);
        }
    }
    log_info(LOG_MARK);
    return text;
}

int32_t count_in(const char *text, const char *part) {
    int32_t count = 0;
    for (const char *at = strstr(text, part); at != NULL; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

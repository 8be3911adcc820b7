#include "tests/support/tiled_fixture.h"

#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <string.h>

const char *scratch_bytes(const char *name, const void *data, size_t size) {
    const char *path = scratch_path(name);
    char folder[PATH_SIZE];
    path_folder(path, folder);
    Error error;
    require(folder_create(folder, &error) && file_write(path, data, size, &error));
    return path;
}

const char *scratch_copy(const char *name, const char *from) {
    Bytes bytes;
    Error error;
    require(file_read(from, MAP_MAX_FILE_BYTES, &bytes, &error));
    const char *path = scratch_bytes(name, bytes.data, bytes.size);
    free(bytes.data);
    return path;
}

const char *scratch_quoted(const char *name, const char *text) {
    const size_t size = strlen(text);
    uint8_t *copy = NEW_ARRAY(uint8_t, size + 1);
    for (size_t i = 0; i < size; i++) {
        copy[i] = text[i] == '\'' ? '"' : (uint8_t)text[i];
    }
    const char *path = scratch_bytes(name, copy, size);
    free(copy);
    return path;
}

Map *require_map(const char *name_or_path) {
    Error error;
    Map *map = map_load(name_or_path, &error);
    if (map == NULL) {
        check_failed(error.text, __FILE__, __LINE__);
    }
    return map;
}

void assert_map_refused(const char *path, const char *cause) {
    Error error = {""};
    assert_null(map_load(path, &error));
    assert_contains(error.text, path);
    assert_contains(error.text, cause);
}

void assert_map_notes(const Map *map, const char *expected) {
    char notes[MAP_MAX_NOTES * MAP_NOTE_SIZE] = "";
    for (int32_t i = 0; i < map->unsupported.count; i++) {
        text_append(notes, sizeof notes, "%s\n", map->unsupported.items[i].text);
    }
    assert_string_equal(notes, expected);
}

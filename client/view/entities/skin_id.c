#include "client/view/entities/skin_id.h"

#include "shared/base/hash.h"
#include "shared/base/path.h"
#include "shared/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { HASH_DIGITS = 8, SUFFIX_LENGTH = 1 + HASH_DIGITS, STEM_SIZE = 1024 };

static const char *const EXTENSIONS[] = {
    [SKIN_FORMAT_FOLDER] = "", [SKIN_FORMAT_SHEET] = ".png", [SKIN_FORMAT_07] = ".json"};

SkinFormat skin_format_of(const char *id) {
    return path_has_extension(id, EXTENSIONS[SKIN_FORMAT_SHEET]) ? SKIN_FORMAT_SHEET
           : path_has_extension(id, EXTENSIONS[SKIN_FORMAT_07])  ? SKIN_FORMAT_07
                                                                 : SKIN_FORMAT_FOLDER;
}

static void remove_extension(char stem[STEM_SIZE], const char *id) {
    stem[0] = '\0';
    text_append(stem, STEM_SIZE, "%.*s", (int)(strlen(id) - strlen(EXTENSIONS[skin_format_of(id)])),
                id);
}

uint32_t skin_id_hash(const char *id) {
    char stem[STEM_SIZE];
    remove_extension(stem, id);
    const char *suffix = strrchr(stem, '~');
    if (suffix != NULL && strlen(suffix) == SUFFIX_LENGTH &&
        strspn(suffix + 1, "0123456789abcdef") == HASH_DIGITS) {
        return (uint32_t)strtoul(suffix + 1, NULL, 16);
    }
    char folded[STEM_SIZE];
    text_fold_case(folded, sizeof folded, stem);
    return (uint32_t)hash_bytes(0, folded, strlen(folded));
}

void skin_id_from_file_name(char id[SKIN_NAME_SIZE], const char *file_name) {
    const char *extension = EXTENSIONS[skin_format_of(file_name)];
    char stem[STEM_SIZE];
    remove_extension(stem, file_name);
    text_copy(id, SKIN_NAME_SIZE - strlen(extension), stem);
    if (!text_equal(id, stem)) {
        text_copy(id, SKIN_NAME_SIZE - strlen(extension) - SUFFIX_LENGTH, stem);
        text_append(id, SKIN_NAME_SIZE, "~%08x", skin_id_hash(file_name));
    }
    text_append(id, SKIN_NAME_SIZE, "%s", extension);
}

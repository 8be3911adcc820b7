#include "shared/map/classic/classic_art.h"

#include "shared/base/folder.h"
#include "shared/base/system_paths.h"

#include <stdio.h>

enum { MAX_FILE_BYTES = 16 << 20 };

typedef struct {
    const char *game, *suffix;
} Source;

static bool find_in(Source source, const char *name, char path[PATH_SIZE]) {
    for (int32_t i = 0; system_data_folder(i) != NULL; i++) {
        snprintf(path, PATH_SIZE, "%s/%s/data/mapres/%s%s.png", system_data_folder(i), source.game,
                 name, source.suffix);
        if (path_match_case(path, path, &(Error){""}) && file_exists(path)) {
            return true;
        }
    }
    return false;
}

bool classic_art_read(const DesignImage *image, Bytes *png, Error *error) {
    // Where the two games' art differs, DDNet keeps a copy of Teeworlds' under a suffix.
    static const Source FOR_TEEWORLDS[] = {{"teeworlds", ""}, {"ddnet", "_0.7"}, {"ddnet", ""}};
    static const Source FOR_DDNET[] = {{"ddnet", ""}, {"teeworlds", ""}};
    const bool is_teeworlds = image->kind == DESIGN_IMAGE_TEEWORLDS;
    const Source *sources = is_teeworlds ? FOR_TEEWORLDS : FOR_DDNET;
    const int32_t count = is_teeworlds ? COUNT_OF(FOR_TEEWORLDS) : COUNT_OF(FOR_DDNET);
    char path[PATH_SIZE];
    for (int32_t i = 0; i < count && design_name_is_plain(image->name); i++) {
        if (find_in(sources[i], image->name, path)) {
            return file_read(path, MAX_FILE_BYTES, png, error);
        }
    }
    return FAIL(error, "no installed Teeworlds or DDNet has the image \"%s\"", image->name);
}

#include "shared/base/system_paths.h"

const char *system_data_folder(int32_t index) {
    static const char *const FOLDERS[] = {"/usr/share/games", "/usr/share", "/usr/local/share"};
    return index < COUNT_OF(FOLDERS) ? FOLDERS[index] : NULL;
}

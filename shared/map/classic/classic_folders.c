#include "shared/map/classic/classic_folders.h"

#include "shared/base/system_paths.h"
#include "shared/base/text.h"

#include <stdio.h>

enum { FLATPAK_SYSTEM = 3, FLATPAK_USER, STEAM, FLATPAK_STEAM, DOT_FOLDER, USER_DATA };
_Static_assert(USER_DATA == CLASSIC_FOLDER_COUNT - 1, "the user's data is the last");

#define FLATPAK_FILES "/current/active/files/share/"

typedef struct {
    const char *flatpak, *steam; // under those programs' own folders
} StorePaths;

static const StorePaths DDNET = {"app/tw.ddnet.ddnet" FLATPAK_FILES "ddnet/data",
                                 "steamapps/common/DDraceNetwork/ddnet/data"};
static const StorePaths TEEWORLDS = {"app/com.teeworlds.Teeworlds" FLATPAK_FILES "teeworlds/data",
                                     "steamapps/common/Teeworlds/tw/data"};

static bool join(char out[PATH_SIZE], const char *folder, const char *rest) {
    return snprintf(out, PATH_SIZE, "%s/%s", folder, rest) < PATH_SIZE;
}

bool classic_folder(const char *game, int32_t index, char out[PATH_SIZE]) {
    const StorePaths *stores = text_equal(game, "ddnet") ? &DDNET : &TEEWORLDS;
    char folder[PATH_SIZE];
    switch (index) {
    case FLATPAK_SYSTEM:
        return join(out, "/var/lib/flatpak", stores->flatpak);
    case FLATPAK_USER:
        return path_of_program_data("flatpak", folder) && join(out, folder, stores->flatpak);
    case STEAM:
        return path_of_program_dot_folder("steam/steam", folder) &&
               join(out, folder, stores->steam);
    case FLATPAK_STEAM:
        return path_of_program_dot_folder("var/app/com.valvesoftware.Steam/.local/share/Steam",
                                          folder) &&
               join(out, folder, stores->steam);
    case DOT_FOLDER:
        return stores == &TEEWORLDS && path_of_program_dot_folder(game, out);
    case USER_DATA:
        return path_of_program_data(game, out);
    default:
        return system_data_folder(index) != NULL &&
               snprintf(out, PATH_SIZE, "%s/%s/data", system_data_folder(index), game) < PATH_SIZE;
    }
}

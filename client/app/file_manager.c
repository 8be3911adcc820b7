#include "client/app/file_manager.h"

#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/system_paths.h"

void file_manager_release(FileManager *manager) {
    subprocess_destroy(manager->opener);
    manager->opener = NULL;
}

// SDL_OpenURL would report no failure, and hand our sockets on to the file manager.
void file_manager_show(FileManager *manager, const char *folder) {
    file_manager_release(manager);
    char absolute[PATH_SIZE]; // so that it cannot be taken for an option or a URL
    Error error;
    if (!folder_create(folder, &error) ||
        !(path_resolve(folder, absolute) || FAIL(&error, "cannot open %s", folder))) {
        log_alert("%s", error.text);
        return;
    }
    log_info("showing the folder %s", absolute);
    bool is_missing = false;
    manager->opener = subprocess_start((const char *[]){"xdg-open", absolute, NULL},
                                       SUBPROCESS_DETACHED, &is_missing, &error);
    if (manager->opener == NULL) {
        log_alert("The folder cannot be shown: %s",
                  is_missing ? "install the package xdg-utils" : error.text);
    }
}

void file_manager_update(FileManager *manager) {
    Error error;
    const SubprocessStatus status =
        manager->opener != NULL ? subprocess_wait(manager->opener, 0, &error) : SUBPROCESS_RUNNING;
    if (status == SUBPROCESS_FAILED) {
        log_warning("%s", error.text);
        log_alert("The folder cannot be shown: the desktop has no file manager that opens it");
    }
    if (status != SUBPROCESS_RUNNING) {
        file_manager_release(manager);
    }
}

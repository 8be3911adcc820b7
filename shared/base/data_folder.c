#include "shared/base/data_folder.h"

#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"

bool data_folder_prepare(const char *folder, Error *error) {
    if (folder[0] == '\0') {
        return FAIL(error, "there is no home: give --data-dir");
    }
    char usual[PATH_SIZE];
    if (path_of_user_data(usual) && text_equal(usual, folder)) {
        file_make_private(folder);
    }
    folder_remove_temp_files(folder);
    return folder_create(folder, error);
}

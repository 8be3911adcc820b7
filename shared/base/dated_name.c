#include "shared/base/dated_name.h"

#include "shared/base/clock.h"
#include "shared/base/file.h"

#include <ctype.h>
#include <stdio.h>

enum { MAX_NUMBER = 5000 };

void dated_name(char name[DATED_NAME_SIZE], int64_t date, const char *title) {
    snprintf(name, DATED_NAME_SIZE, "%s_%s", date_text(date).text, title);
    for (char *letter = name; *letter != '\0'; letter++) {
        if (!isalnum((unsigned char)*letter) && *letter != '_') {
            *letter = *letter == ' ' ? '_' : '-';
        }
    }
}

void dated_path(char path[PATH_SIZE], const char *folder, int64_t date, const char *title,
                const char *suffix) {
    char name[DATED_NAME_SIZE];
    dated_name(name, date, title);
    snprintf(path, PATH_SIZE, "%s/%s%s", folder, name, suffix);
    for (int32_t number = 2; number < MAX_NUMBER && file_exists(path); number++) {
        snprintf(path, PATH_SIZE, "%s/%s" DATED_NUMBER_FORMAT "%s", folder, name, number, suffix);
    }
}

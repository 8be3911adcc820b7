#include "server/config/name_list.h"

#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

const char *name_list_next(const char *name) {
    return name + strlen(name) + 1;
}

bool name_list_add(NameList *list, const char *name, Error *error) {
    size_t used = 0;
    FOR_EACH_NAME (other, *list) {
        if (text_equal(other, name)) {
            return true;
        }
        used += strlen(other) + 1;
    }
    if (used + strlen(name) + 2 > sizeof list->text) {
        return FAIL(error, "together they are over the limit of %zu bytes", sizeof list->text - 2);
    }
    memcpy(list->text + used, name, strlen(name) + 1);
    return true;
}

bool name_list_split(NameList *list, const char *text, char separator, Error *error) {
    for (const char *rest = text; *rest != '\0';) {
        const size_t length = strcspn(rest, (const char[]){separator, '\0'});
        char name[PATH_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)length, rest);
        text_trim(name);
        if (!name_list_add(list, name, error)) {
            return false;
        }
        rest += length + (rest[length] == separator);
    }
    return true;
}

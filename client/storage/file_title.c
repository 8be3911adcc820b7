#include "client/storage/file_title.h"

#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/name.h"
#include "shared/base/path.h"
#include "shared/base/text.h"

#include <string.h>

// Windows refuses these, and a file may be sent to a friend who uses it.
static const char RESERVED[] = "/\\:*?\"<>|";

FileTitle file_title_of(const char *file_name) {
    char stem[PATH_SIZE];
    path_stem(file_name, stem, sizeof stem);
    FileTitle title;
    text_copy(title.text, sizeof title.text, stem);
    return title;
}

bool file_title_parse(const char *typed, const char *extension, FileTitle *title, Error *error) {
    text_copy(title->text, sizeof title->text, typed);
    text_trim(title->text);
    if (path_has_extension(title->text, extension)) {
        title->text[strlen(title->text) - strlen(extension)] = '\0';
        text_trim(title->text);
    }
    if (name_is_blank(title->text)) {
        return FAIL(error, "Type a name first");
    }
    if (title->text[0] == '.') {
        return FAIL(error, "A name cannot begin with a dot");
    }
    const char *reserved = strpbrk(title->text, RESERVED);
    return reserved == NULL || FAIL(error, "A file's name cannot have %c in it", *reserved);
}

FileTitle file_title_from_text(const char *text) {
    FileTitle title;
    text_copy(title.text, sizeof title.text, text + strspn(text, ". "));
    for (char *reserved = title.text; (reserved = strpbrk(reserved, RESERVED)) != NULL;) {
        *reserved = '-';
    }
    return title;
}

bool file_title_rename(const char *path, const FileTitle *title, char *new_name, size_t size,
                       Error *error) {
    char name[PATH_SIZE];
    snprintf(name, sizeof name, "%s%s", title->text, path_extension(path));
    char target[PATH_SIZE];
    path_folder(path, target);
    text_append(target, sizeof target, "/%s", name);
    if (!text_equal(name, path_file_name(path)) && !file_rename(path, target, error)) {
        return file_exists(target) && FAIL(error, "Another file is called %s already", title->text);
    }
    snprintf(new_name, size, "%s", name);
    return true;
}

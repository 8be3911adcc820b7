#include "prefs/file.h"

#include "base/log.h"
#include "prefs/format.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { VERSION = 1, MOST_BYTES = 1 << 20 };

static const Seconds SAVE_DELAY = 0.4;
static const char UNREADABLE[] = "settings.json cannot be read, so changes will not be saved";
static const char UNWRITABLE[] = "settings.json cannot be written, so changes will not be saved";
static const char FAULTY[] = "Some values in settings.json are ignored; the log names them";

static cJSON *load(const char *path, Error *error) {
    if (!file_exists(path)) {
        return cJSON_CreateObject();
    }
    cJSON *document = json_load(path, MOST_BYTES, error);
    if (document == NULL) {
        return NULL;
    }
    if (!cJSON_IsObject(document)) {
        error_set(error, "%s: it must hold an object", path);
    } else if (json_number_or(document, "version", VERSION) > VERSION) {
        error_set(error, "%s: a newer Hookline wrote it", path);
    } else {
        return document;
    }
    cJSON_Delete(document);
    return NULL;
}

static void complain(PrefsFile *file, const char *trouble, const Error *error) {
    if (file->trouble != trouble) {
        log_warning("%s; it is left as it is, and changes will not be saved", error->text);
    }
    file->trouble = trouble;
}

// Bytes may differ where values do not, which costs only a needless save.
static bool differ(const Prefs *a, const Prefs *b) {
    return memcmp(a, b, sizeof *a) != 0; // NOLINT(bugprone-suspicious-memory-comparison)
}

void prefs_file_open(PrefsFile *file, const char *folder, Prefs *prefs) {
    *file = (PrefsFile){.due = HUGE_VAL};
    *prefs = prefs_default();
    if (folder[0] != '\0') {
        snprintf(file->path, sizeof file->path, "%s/settings.json", folder);
        Error error;
        cJSON *document = load(file->path, &error);
        if (document == NULL) {
            complain(file, UNREADABLE, &error);
        } else if (prefs_read(prefs, document, file->path) > 0) {
            file->trouble = FAULTY;
        }
        cJSON_Delete(document);
    }
    prefs_file_disregard(file, prefs);
}

void prefs_file_disregard(PrefsFile *file, const Prefs *prefs) {
    memcpy(&file->saved, prefs, sizeof *prefs);
    memcpy(&file->seen, prefs, sizeof *prefs);
}

void prefs_file_update(PrefsFile *file, const Prefs *prefs, Seconds now) {
    if (differ(prefs, &file->seen)) {
        memcpy(&file->seen, prefs, sizeof *prefs);
        file->due = now + SAVE_DELAY;
    } else if (now >= file->due) {
        prefs_file_flush(file, prefs);
    }
}

void prefs_file_flush(PrefsFile *file, const Prefs *prefs) {
    file->due = HUGE_VAL;
    if (file->path[0] == '\0' || !differ(prefs, &file->saved)) {
        return;
    }
    Error error;
    cJSON *document = load(file->path, &error);
    if (document == NULL) {
        complain(file, UNREADABLE, &error);
        return;
    }
    if (json_get(document, "version") == NULL) {
        cJSON_AddNumberToObject(document, "version", VERSION);
    }
    prefs_write_changes(prefs, &file->saved, document);
    char *text = cJSON_Print(document);
    if (file_write(file->path, text, strlen(text), &error)) {
        prefs_file_disregard(file, prefs);
    } else {
        complain(file, UNWRITABLE, &error);
    }
    cJSON_free(text);
    cJSON_Delete(document);
}

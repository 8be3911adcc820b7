#include "client/storage/run_entry.h"

#include "shared/base/clock.h"
#include "shared/base/text.h"

bool run_entry_has_title(const RunEntry *entry) {
    return entry->file[0] != '\0' && !run_id_parse(file_title_of(entry->file).text, &(RunId){0});
}

FileTitle run_entry_title(const RunEntry *entry) {
    if (run_entry_has_title(entry)) {
        return file_title_of(entry->file);
    }
    char text[FILE_TITLE_SIZE] = "";
    if (entry->finished) {
        const int64_t milliseconds = entry->time_ns / 1000000;
        text_append(text, sizeof text, "%s in %.3f s by %s", entry->map_name,
                    (double)milliseconds / 1000, entry->name);
    } else {
        text_append(text, sizeof text, "%s attempt by %s, %s", entry->map_name, entry->name,
                    date_text(entry->date).text);
    }
    return file_title_from_text(text);
}

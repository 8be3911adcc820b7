#include "shared/mod/mod_text.h"

#include "shared/base/text.h"

#include <string.h>

// Empty if there are fewer.
static const char *value_at(const char *text, int32_t number) {
    for (; number > 0 && *text != '\0'; number--) {
        text += strcspn(text, MOD_TEXT_SEPARATOR);
        text += *text != '\0';
    }
    return text;
}

// Formats the message from `from` up to one of `ends`, and returns where that is. A value is never
// searched for marks or tabs, so a player's name stays text.
static const char *format_part(char *out, size_t size, const char *text, const char *from,
                               const char *ends) {
    char joined[2 * MOD_TEXT_SIZE];
    size_t length = 0;
    const char *end = from + strcspn(from, ends);
    for (const char *at = from; at < end && length < sizeof joined - 1; at++) {
        if (at[0] == '{' && at[1] >= '1' && at[1] <= '9' && at[2] == '}') {
            const char *value = value_at(text, at[1] - '0');
            const size_t count =
                MIN(strcspn(value, MOD_TEXT_SEPARATOR), sizeof joined - 1 - length);
            memcpy(joined + length, value, count);
            length += count;
            at += 2;
        } else {
            joined[length++] = *at;
        }
    }
    joined[length] = '\0';
    text_copy(out, size, joined);
    return end;
}

void mod_text_format(char *out, size_t size, const char *text) {
    format_part(out, size, text, text, MOD_TEXT_SEPARATOR);
}

PageItem mod_page_item(ModDataKind kind, const char *text, int32_t button) {
    static const PageItemKind KINDS[] = {[MOD_DATA_PAGE_HEADING] = PAGE_HEADING,
                                         [MOD_DATA_PAGE_TEXT] = PAGE_TEXT,
                                         [MOD_DATA_PAGE_COLUMNS] = PAGE_COLUMNS,
                                         [MOD_DATA_PAGE_ROW] = PAGE_ROW,
                                         [MOD_DATA_PAGE_BUTTON] = PAGE_BUTTON};
    PageItem item = {.kind = KINDS[kind], .button = button};
    if (item.kind != PAGE_COLUMNS && item.kind != PAGE_ROW) {
        mod_text_format(item.text, sizeof item.text, text);
        return item;
    }
    const char *at = text;
    do {
        at = format_part(item.cells[item.cell_count++], CELL_SIZE, text, at,
                         "\t" MOD_TEXT_SEPARATOR);
    } while (*at++ == '\t' && item.cell_count < PAGE_CELLS);
    return item;
}

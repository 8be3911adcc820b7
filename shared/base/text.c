#include "shared/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static bool is_continuation(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static size_t length_up_to(const char *text, size_t limit) {
    const char *end = memchr(text, '\0', limit);
    return end != NULL ? (size_t)(end - text) : limit;
}

uint32_t text_next(const char **cursor) {
    if (**cursor == '\0') {
        return 0;
    }
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(
        (const uint8_t *)*cursor, (utf8proc_ssize_t)length_up_to(*cursor, 4), &character);
    *cursor += MAX(length, 1);
    return length > 0 ? (uint32_t)character : TEXT_REPLACEMENT;
}

static bool is_plain(uint32_t character) {
    const bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
    const bool breaks_or_overrides = (character >= 0x2028 && character <= 0x202E) ||
                                     (character >= 0x2066 && character <= 0x2069);
    return !control && !breaks_or_overrides && character != TEXT_REPLACEMENT;
}

void text_copy(char *out, size_t size, const char *text) {
    size_t used = 0;
    while (*text != '\0') {
        const char *start = text;
        const bool plain = is_plain(text_next(&text));
        const size_t length = plain ? (size_t)(text - start) : 1;
        if (used + length >= size) {
            break;
        }
        memmove(out + used, plain ? start : "?", length);
        used += length;
    }
    out[used] = '\0';
}

void text_trim(char *text) {
    const char *start = text + strspn(text, " ");
    size_t length = strlen(start);
    while (length > 0 && start[length - 1] == ' ') {
        length--;
    }
    memmove(text, start, length);
    text[length] = '\0';
}

void text_drop_last(char *text) {
    size_t length = strlen(text);
    while (length > 0 && is_continuation(text[--length])) {
    }
    text[length] = '\0';
}

void text_make_title(char *text) {
    for (char *gap = text; (gap = strpbrk(gap, "-_")) != NULL;) {
        *gap = ' ';
    }
    if (text[0] >= 'a' && text[0] <= 'z') {
        text[0] = (char)(text[0] - 'a' + 'A');
    }
}

bool text_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

// NULL unless it is UTF-8. Release it with free().
static char *fold_case(const char *text) {
    uint8_t *folded = NULL;
    utf8proc_map((const uint8_t *)text, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD);
    return (char *)folded;
}

static bool equal_ignoring_ascii_case(const char *a, const char *b) {
    for (; tolower((unsigned char)*a) == tolower((unsigned char)*b); a++, b++) {
        if (*a == '\0') {
            return true;
        }
    }
    return false;
}

bool text_equal_ignoring_case(const char *a, const char *b) {
    // Most texts differ in an ASCII letter, or are ASCII throughout, and folding allocates.
    size_t same = 0;
    while (a[same] != '\0' && (uint8_t)a[same] < 0x80 &&
           tolower((unsigned char)a[same]) == tolower((unsigned char)b[same])) {
        same++;
    }
    if ((uint8_t)a[same] < 0x80 && (uint8_t)b[same] < 0x80) {
        return a[same] == b[same];
    }
    char *folded_a = fold_case(a);
    char *folded_b = fold_case(b);
    const bool equal = folded_a != NULL && folded_b != NULL ? text_equal(folded_a, folded_b)
                                                            : equal_ignoring_ascii_case(a, b);
    free(folded_a);
    free(folded_b);
    return equal;
}

void text_fold_case(char *out, size_t size, const char *text) {
    char *folded = fold_case(text);
    snprintf(out, size, "%s", folded != NULL ? folded : text);
    free(folded);
}

void text_append(char *out, size_t size, const char *format, ...) {
    const size_t used = strlen(out);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out + used, size - used, format, arguments);
    va_end(arguments);
}

bool text_to_int(const char *text, int64_t *value) {
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && *end == '\0' && errno == 0;
}

bool text_to_number(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*value);
}

void text_take_word(const char **cursor, char *word, size_t size) {
    const char *start = *cursor + strspn(*cursor, " ");
    const bool quoted = start[0] == '"' && strchr(start + 1, '"') != NULL;
    start += quoted;
    const size_t length = strcspn(start, quoted ? "\"" : " ");
    text_copy(word, MIN(size, length + 1), start);
    *cursor = start + length + quoted;
    *cursor += strspn(*cursor, " ");
}

void hex_encode(char *out, const uint8_t *bytes, size_t size) {
    sodium_bin2hex(out, 2 * size + 1, bytes, size);
}

// libsodium would also take capitals, and a shorter text. Each key and id has just one spelling.
bool hex_decode(const char *text, uint8_t *bytes, size_t size) {
    return strlen(text) == 2 * size && strspn(text, "0123456789abcdef") == 2 * size &&
           sodium_hex2bin(bytes, size, text, 2 * size, NULL, NULL, NULL) == 0;
}

int32_t text_edit_distance(const char *a, const char *b) {
    enum { LONGEST = 63 };
    const int32_t length = (int32_t)length_up_to(b, LONGEST);
    int32_t row[LONGEST + 1] = {0};
    for (int32_t j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (int32_t i = 0; a[i] != '\0' && i < LONGEST; i++) {
        int32_t diagonal = row[0]++;
        for (int32_t j = 1; j <= length; j++) {
            const int32_t replaced = diagonal + (a[i] != b[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

void spelling_hint_consider(SpellingHint *hint, const char *choice) {
    const int32_t distance = text_edit_distance(hint->typed, choice);
    if (hint->nearest == NULL || distance < hint->distance) {
        hint->nearest = choice;
        hint->distance = distance;
    }
}

#include "server/admin/duration.h"

#include "shared/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HOUR = 60, DAY = 24 * HOUR, YEAR = 365 * DAY, MAX_MINUTES = 100 * YEAR, WORD_SIZE = 32 };

// Whether `word` is among those of a list with spaces between them.
static bool is_among(const char *word, const char *list) {
    for (char choice[WORD_SIZE]; *list != '\0';) {
        text_take_word(&list, choice, sizeof choice);
        if (text_equal_ignoring_case(word, choice)) {
            return true;
        }
    }
    return false;
}

// 0 if it is no unit.
static double minutes_in(const char *unit) {
    static const struct {
        const char *names;
        double minutes;
    } UNITS[] = {
        {"s sec secs second seconds", 1.0 / 60},
        {"m min mins minute minutes", 1},
        {"h hr hrs hour hours", HOUR},
        {"d day days", DAY},
        {"w wk week weeks", 7 * DAY},
        {"mo month months", 30 * DAY},
        {"y yr year years", YEAR},
    };
    for (int32_t i = 0; i < COUNT_OF(UNITS); i++) {
        if (is_among(unit, UNITS[i].names)) {
            return UNITS[i].minutes;
        }
    }
    return 0;
}

static bool starts_like_a_number(const char *text) {
    return strspn(text + strspn(text, "+-."), "0123456789") > 0;
}

// Takes a number, and a unit if there is one. NaN if it is followed by anything else.
static double take_amount(const char **line, bool *has_unit) {
    char word[WORD_SIZE];
    text_take_word(line, word, sizeof word);
    char *unit = NULL;
    const double amount = strtod(word, &unit);
    *has_unit = *unit != '\0';
    if (*has_unit) {
        *has_unit = minutes_in(unit) > 0;
        return *has_unit ? amount * minutes_in(unit) : (double)NAN;
    }
    const char *after = *line;
    text_take_word(&after, word, sizeof word);
    *has_unit = minutes_in(word) > 0;
    *line = *has_unit ? after : *line;
    return *has_unit ? amount * minutes_in(word) : amount;
}

bool duration_take_minutes(const char **line, int64_t *minutes, Error *error) {
    const char *rest = *line;
    char word[WORD_SIZE];
    text_take_word(&rest, word, sizeof word);
    if (is_among(word, "forever permanent permanently perm")) {
        *minutes = MAX_MINUTES;
        *line = rest;
        return true;
    }
    if (!starts_like_a_number(*line)) {
        return true;
    }
    bool has_unit = false;
    rest = *line;
    double total = take_amount(&rest, &has_unit);
    // As in "1h 30m". A further number without a unit belongs to the reason.
    for (const char *next = rest; has_unit && starts_like_a_number(next);) {
        const double more = take_amount(&next, &has_unit);
        total += has_unit ? more : 0;
        rest = has_unit ? next : rest;
    }
    if (!(total >= 1 && total <= MAX_MINUTES) || fabs(total - round(total)) > 1e-6) {
        return FAIL(error,
                    "the minutes must be from 1 to %d, or a time such as 2h or 3d; \"%s\" is not",
                    MAX_MINUTES, word);
    }
    *minutes = llround(total);
    *line = rest;
    return true;
}

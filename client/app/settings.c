#include "app/settings.h"

#include "base/log.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { DEFAULT_BOTS = 5, SMALLEST_SIDE = 64, LARGEST_SIDE = 8192 };

static bool read_side(const char *text, size_t length, int32_t *side) {
    char digits[24];
    snprintf(digits, sizeof digits, "%.*s", (int)length, text);
    int64_t value = 0;
    if (!text_to_int(digits, &value) || value < SMALLEST_SIDE || value > LARGEST_SIDE) {
        return false;
    }
    *side = (int32_t)value;
    return true;
}

static bool read_window(const Option *option, const char *text, Error *error) {
    WindowSize *size = option->target;
    const char *cross = strchr(text, 'x');
    return (cross != NULL && read_side(text, (size_t)(cross - text), &size->width) &&
            read_side(cross + 1, strlen(cross + 1), &size->height)) ||
           FAIL(error, "\"%s\" is not like 1280x720, with sides from %d to %d", text, SMALLEST_SIDE,
                LARGEST_SIDE);
}

// Into a buffer of `high` bytes. A name may be cut short to fit.
static bool read_name(const Option *option, const char *text, Error *error) {
    (void)error;
    text_copy(option->target, (size_t)option->high, text);
    return true;
}

static bool read_whole_text(const Option *option, const char *text, Error *error) {
    text_copy(option->target, (size_t)option->high, text);
    return text_equal(option->target, text) ||
           FAIL(error, "it must be one line of UTF-8, of at most %.0f bytes", option->high - 1);
}

bool settings_parse(Settings *settings, int count, char *const *words, ExitCode *code) {
    *settings = (Settings){.match = config_default(),
                           .join.profile.name = "Player",
                           .window = {1280, 720},
                           .fps = FPS_OF_SCREEN,
                           .local_players = 1,
                           .duration = INFINITY};
    settings->match.bots = DEFAULT_BOTS;
    bool play = false;
    JoinMessage *join = &settings->join;
    const Option own[] = {
        {"play", NULL, "host a match against bots and join it (the default)", option_switch,
         .target = &play},
        {"connect", "HOST[:PORT]", "join a server", option_text, .target = &settings->connect},
        {"name", "TEXT", "your name", read_name, join->profile.name, .high = NAME_SIZE},
        {"skin", "NAME", "your skin (default: one picked by your name)", read_whole_text,
         join->profile.look.skin, .high = SKIN_SIZE},
        {"password", "TEXT", "the server's password", read_whole_text, join->password,
         .high = TITLE_SIZE},
        {"window", "WxH", "the window's size (default 1280x720)", read_window,
         .target = &settings->window},
        {"fps", "N", "the most frames a second (default: the screen's; 0: uncapped)", option_int,
         &settings->fps, .high = 10000},
        {"local-players", "N", "how many share the screen (default 1)", option_int,
         &settings->local_players, .low = 1, .high = MAX_SEATS},
        {"data-dir", "DIR", "your own files: skins go in its skins folder", option_text,
         .target = &settings->data_folder},
        {"duration", "SECONDS", "quit after this long", option_number, &settings->duration,
         .high = 1e9},
        {"screenshot", "FILE.png", "save the last frame", option_text,
         .target = &settings->screenshot},
        {"trace", "FILE", "write a line of JSON for each frame of a match", option_text,
         .target = &settings->trace},
    };
    Option options[MAX_OPTIONS];
    memcpy(options, own, sizeof own);
    const Program program = {"hookline", "Plays Hookline.", options,
                             config_add_match_options(&settings->match, options, COUNT_OF(own))};
    if (!options_parse(&program, count, words, code)) {
        return false;
    }
    if (play && settings->connect != NULL) {
        log_error("--play hosts a match and --connect joins one: give only one of them");
        *code = EXIT_USAGE;
        return false;
    }
    return true;
}

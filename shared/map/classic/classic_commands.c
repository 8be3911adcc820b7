#include "shared/map/classic/classic_commands.h"

#include "shared/base/text.h"

#include <math.h>
#include <string.h>

enum { INFO_SETTINGS = 5, MAX_SETTINGS_BYTES = 1 << 20, LINE_SIZE = 512, WORD_SIZE = 64 };
enum { USUAL_FREEZE_SECONDS = 3, TURRET_EXTRA_RANGE = 28 };

// Those that would change the play, with the value that changes nothing.
static const struct {
    const char *name;
    double usual;
} NOT_BUILT[] = {
    {"sv_teleport_hold_hook", 0},       {"sv_teleport_lose_weapons", 0},   {"sv_reset_pickups", 0},
    {"sv_old_teleport_hook", 0},        {"sv_old_teleport_weapons", 0},    {"sv_plasma_per_sec", 3},
    {"sv_destroy_bullets_on_death", 1}, {"sv_destroy_lasers_on_death", 0}, {"sv_min_team_size", 2},
    {"sv_max_team_size", (double)NAN},  {"mapbug", (double)NAN},
};

// What is no number counts as 0, as in DDNet.
static double take_number(const char **cursor) {
    char word[WORD_SIZE];
    text_take_word(cursor, word, sizeof word);
    double value = 0;
    return text_to_number(word, &value) ? value : 0;
}

static int32_t whole_within(double value, int32_t min, int32_t max) {
    return (int32_t)fmax(fmin(value, max), min);
}

static void read_tuning(ClassicTunings *tunings, const char *arguments) {
    char name[WORD_SIZE];
    text_take_word(&arguments, name, sizeof name);
    if (*arguments != '\0') {
        classic_tunings_set(tunings, name, take_number(&arguments));
    }
}

// It may be in quotes, and \n breaks it.
static void read_zone_text(char out[ZONE_TEXT_SIZE], const char *text) {
    const bool is_quoted = *text == '"';
    char plain[LINE_SIZE];
    size_t length = 0;
    for (text += is_quoted; *text != '\0' && !(is_quoted && *text == '"'); text++) {
        const bool is_escape = text[0] == '\\' && text[1] != '\0' && strchr("n\"\\", text[1]);
        text += is_escape;
        plain[length++] = (char)(is_escape && *text == 'n' ? '\n' : *text);
    }
    plain[length] = '\0';
    tune_zone_set_text(out, plain);
}

// Returns whether it is a command that starts with the number of a zone or a switch.
static bool read_numbered(ClassicCommands *commands, Map *map, const char *name,
                          const char *arguments) {
    const double value = take_number(&arguments);
    if (value < 0 || value >= MARK_NUMBERS) {
        return false;
    }
    const uint8_t number = (uint8_t)value;
    if (text_equal_ignoring_case(name, "tune_zone")) {
        // The zone 0 of this command is not the one that `tune` sets, and no cell is in it.
        read_tuning(number > 0 ? &commands->zones[number] : &(ClassicTunings){0}, arguments);
    } else if (text_equal_ignoring_case(name, "tune_zone_enter")) {
        read_zone_text(map_settings_edit_zone(&map->settings, number)->enter, arguments);
    } else if (text_equal_ignoring_case(name, "tune_zone_leave")) {
        read_zone_text(map_settings_edit_zone(&map->settings, number)->leave, arguments);
    } else if (text_equal_ignoring_case(name, "switch_open")) {
        map->settings.open_switches[number] = number > 0;
    } else {
        return false;
    }
    return true;
}

static void read_variable(ClassicCommands *commands, MapSettings *settings, const char *name,
                          double value) {
    static const TeamRule TEAMS[] = {TEAMS_NONE, TEAMS_OPTIONAL, TEAMS_REQUIRED, TEAMS_SOLO};
    const bool is_on = value >= 1;
    if (text_equal_ignoring_case(name, "sv_team")) {
        settings->teams = (int32_t)TEAMS[whole_within(value, 0, COUNT_OF(TEAMS) - 1)];
    } else if (text_equal_ignoring_case(name, "sv_solo_server") && is_on) {
        settings->teams = TEAMS_SOLO;
    } else if (text_equal_ignoring_case(name, "sv_pauseable")) {
        settings->pauseable = is_on;
    } else if (text_equal_ignoring_case(name, "sv_show_others_default")) {
        settings->show_others = whole_within(value, 0, 2) == 1;
    } else if (text_equal_ignoring_case(name, "sv_hit")) {
        settings->no_hit = !is_on;
    } else if (text_equal_ignoring_case(name, "sv_endless_drag")) {
        settings->endless_hook = is_on;
    } else if (text_equal_ignoring_case(name, "sv_old_laser")) {
        settings->old_laser = is_on;
    } else if (text_equal_ignoring_case(name, "sv_freeze_delay")) {
        const int32_t seconds =
            whole_within(value, 1, map_setting_property(MAP_SETTING_freeze_seconds).max);
        settings->freeze_seconds = seconds == USUAL_FREEZE_SECONDS ? 0 : seconds;
    } else if (text_equal_ignoring_case(name, "sv_plasma_range")) {
        commands->turret_range = whole_within(value + TURRET_EXTRA_RANGE, 1, UINT16_MAX);
    } else if (text_equal_ignoring_case(name, "sv_dragger_range")) {
        commands->dragger_range = whole_within(value, 1, UINT16_MAX);
    }
}

static void read_command(ClassicCommands *commands, Map *map, const char *line) {
    char name[WORD_SIZE];
    const char *arguments = line;
    text_take_word(&arguments, name, sizeof name);
    if (text_equal_ignoring_case(name, "tune")) {
        read_tuning(&commands->zones[0], arguments);
    } else if (*arguments != '\0' && !read_numbered(commands, map, name, arguments)) {
        const double value = take_number(&arguments);
        read_variable(commands, &map->settings, name, value);
        for (int32_t i = 0; i < COUNT_OF(NOT_BUILT); i++) {
            if (text_equal_ignoring_case(name, NOT_BUILT[i].name) && value != NOT_BUILT[i].usual) {
                map_note_unsupported(map, "server setting: %s", line);
            }
        }
    }
}

// Outside quotes, a semicolon ends a command and # starts a comment.
static void read_line(ClassicCommands *commands, Map *map, const char *text, size_t size) {
    char line[LINE_SIZE];
    size_t length = 0;
    bool is_quoted = false;
    for (size_t i = 0; i <= size; i++) {
        const char letter = (char)(i < size ? text[i] : '\0');
        is_quoted ^= letter == '"' && (i == 0 || text[i - 1] != '\\');
        if (i == size || (!is_quoted && (letter == ';' || letter == '#'))) {
            line[length] = '\0';
            text_trim(line);
            read_command(commands, map, line);
            length = 0;
            i = letter == '#' ? size : i;
        } else if (length + 1 < sizeof line) {
            line[length++] = (char)(letter == '\t' ? ' ' : letter);
        }
    }
}

void classic_commands_read(ClassicFile *file, ClassicCommands *commands, Map *map) {
    const WordSpan info =
        file->types[ITEM_INFO].count > 0 ? classic_file_item(file, ITEM_INFO, 0) : (WordSpan){0};
    const int32_t block = word_span_get(info, INFO_SETTINGS, -1);
    Bytes lines = {0};
    Error error;
    if (block >= 0 && !classic_file_block(file, block, MAX_SETTINGS_BYTES, &lines, &error)) {
        map_note_unsupported(map, "server settings that cannot be read: %s", error.text);
    }
    for (size_t start = 0; start < lines.size;) {
        const char *line = (const char *)lines.data + start;
        const char *end = memchr(line, '\0', lines.size - start);
        const size_t length = end != NULL ? (size_t)(end - line) : lines.size - start;
        read_line(commands, map, line, length);
        start += length + 1;
    }
    free(lines.data);
    for (int32_t zone = 0; zone < MARK_NUMBERS; zone++) {
        classic_tunings_convert(&commands->zones[zone], map, (uint8_t)zone);
    }
}

static void set_range(Map *map, Mark *mark, int32_t range) {
    if (range > MAX_MACHINE_RANGE) {
        map_note_unsupported(map, "a %s's range over %d", mark_name(mark->kind), MAX_MACHINE_RANGE);
    }
    mark->range = (uint16_t)(range > 0 ? MIN(range, MAX_MACHINE_RANGE) : mark->range);
}

void classic_commands_apply_to_machines(const ClassicCommands *commands, Map *map) {
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        Mark *mark = &map->marks.all.items[i];
        if (mark->kind == MARK_FREEZE_BULLET) {
            const Mark *zone =
                mark_span_find(marks_in_cell(&map->marks, mark->cell), MARK_TUNE_ZONE);
            classic_tunings_apply_to_bullet(&commands->zones[zone != NULL ? zone->number : 0], map,
                                            mark);
        } else if (mark->kind == MARK_TURRET || mark->kind == MARK_DRAGGER) {
            set_range(map, mark,
                      mark->kind == MARK_TURRET ? commands->turret_range : commands->dragger_range);
        }
    }
}

#include "server/config.h"

#include "base/clock.h"
#include "base/text.h"
#include "sim/mode.h"
#include "units/units.h"

#include <stdio.h>
#include <string.h>

ServerConfig config_default(void) {
    return (ServerConfig){.name = "Hookline server",
                          .password = "",
                          .port = DEFAULT_PORT,
                          .mode = mode_named("dm")->id,
                          .skill = SKILL_MIXED,
                          .seed = clock_fresh_seed(),
                          .tunings = tunings_standard()};
}

int32_t config_max_players(const ServerConfig *config) {
    return config->max_players > 0 ? config->max_players : MAX(DEFAULT_MAX_PLAYERS, config->bots);
}

bool option_mode(const Option *option, const char *text, Error *error) {
    const Mode *mode = mode_named(text);
    if (mode != NULL) {
        *(int32_t *)option->target = mode->id;
        return true;
    }
    error_set(error, "there is no mode \"%s\"; the modes are:", text);
    for (int32_t i = 0; mode_at(i) != NULL; i++) {
        text_append(error->text, sizeof error->text, " %s", mode_at(i)->name);
    }
    return false;
}

static bool read_skill(const Option *option, const char *text, Error *error) {
    for (int32_t skill = 0; skill <= SKILL_MIXED; skill++) {
        if (text_equal_ignoring_case(text,
                                     skill == SKILL_MIXED ? "mixed" : skill_name((Skill)skill))) {
            *(int32_t *)option->target = skill;
            return true;
        }
    }
    return FAIL(error, "\"%s\" is not easy, normal, hard or mixed", text);
}

static bool read_tuning(const Option *option, const char *text, Error *error) {
    return tunings_assign(option->target, text, error);
}

// A flag that is short for --tune: its `low` is the tuning's id.
static bool read_one_tuning(const Option *option, const char *text, Error *error) {
    return tunings_set(option->target, (TuningId)option->low, text != NULL ? text : "1", error);
}

static bool read_short_text(const Option *option, const char *text, Error *error) {
    char clean[TITLE_SIZE];
    text_copy(clean, sizeof clean, text);
    if (!text_equal(clean, text)) {
        return FAIL(error, "it must be one line of UTF-8, of at most %d bytes", TITLE_SIZE - 1);
    }
    return option_text(option, text, error);
}

static int32_t append(Option *options, int32_t count, const Option *added, int32_t added_count) {
    assert(count + added_count <= MAX_OPTIONS);
    memcpy(&options[count], added, (size_t)added_count * sizeof *added);
    return count + added_count;
}

int32_t config_add_match_options(ServerConfig *config, Option *options, int32_t count) {
    Tunings *tunings = &config->tunings;
    const Option added[] = {
        {"map", "MAP", "a shipped map's name, or a path", option_text, .target = &config->map},
        {"rotation", "MAP,MAP", "maps to play after that one, in turn", option_text,
         .target = &config->rotation},
        {"mode", "MODE", "dm (the default), tdm, ctf, instagib or lms", option_mode,
         .target = &config->mode},
        {"bots", "N", "add bots until there are N players, people included", option_int,
         &config->bots, .high = MAX_PLAYERS},
        {"bot-skill", "SKILL", "easy, normal, hard or mixed (the default)", read_skill,
         .target = &config->skill},
        {"score-limit", "N", "the score that wins a match (default: by mode)", read_one_tuning,
         tunings, .low = TUNING_score_limit},
        {"time-limit", "SECONDS", "the length of a match (default 600; 0: none)", read_one_tuning,
         tunings, .low = TUNING_time_limit},
        {"warmup", "SECONDS", "free play before the first match (default 0)", read_one_tuning,
         tunings, .low = TUNING_warmup_time},
        {"instagib", NULL, "lasers only and one hit kills, in any mode", read_one_tuning, tunings,
         .low = TUNING_instagib},
        {"friendly-fire", NULL, "team mates take damage", read_one_tuning, tunings,
         .low = TUNING_friendly_fire},
        {"tune", "NAME=VALUE", "set a tuning; may be repeated", read_tuning, .target = tunings},
        {"seed", "N", "for spawns, ties and bots (default: a fresh one)", option_seed,
         .target = &config->seed},
    };
    return append(options, count, added, COUNT_OF(added));
}

int32_t config_add_hosting_options(ServerConfig *config, Option *options, int32_t count) {
    const Option added[] = {
        {"port", "N", "the UDP port (default 8313; 0: any free one)", option_int, &config->port,
         .high = UINT16_MAX},
        {"bind", "ADDR", "the address to listen on (default: all)", option_text,
         .target = &config->bind},
        {"name", "TEXT", "the server's name", read_short_text, .target = &config->name},
        {"password", "TEXT", "what players must give to join", read_short_text,
         .target = &config->password},
        {"max-players", "N", "up to 256 (default 64)", option_int, &config->max_players, .low = 1,
         .high = MAX_PLAYERS},
    };
    return append(options, count, added, COUNT_OF(added));
}

void config_print_tunings(void) {
    static const char *const UNITS[] = {
        [MEASURE_LENGTH] = "u",    [MEASURE_SPEED] = "u/s", [MEASURE_ACCEL] = "u/s2",
        [MEASURE_SPRING] = "1/s2", [MEASURE_LOSS] = "1/s",  [MEASURE_TIME] = "s",
        [MEASURE_ANGLE] = "rad",   [MEASURE_RATIO] = "",    [MEASURE_COUNT] = "",
    };
    printf("%-20s %8s %-4s %7s %7s\n", "name", "default", "unit", "least", "most");
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        const TuningInfo *info = tuning_info(id);
        printf("%-20s %8.10g %-4s %7.10g %7.10g  %s\n", info->name,
               (double)info->standard / TUNING_SCALE, UNITS[info->measure],
               (double)info->least / TUNING_SCALE, (double)info->most / TUNING_SCALE,
               info->meaning);
    }
}

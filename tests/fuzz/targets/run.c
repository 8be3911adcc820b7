// A run: read, replayed, shown as a ghost and edited. Also the run library's own files.
#include "tests/fuzz/target.h"

#include "client/model/race/ghost.h"
#include "client/model/route/route.h"
#include "client/storage/map_runs.h"
#include "client/storage/run_library.h"
#include "shared/base/json.h"
#include "shared/replay/run/run_file.h"
#include "shared/sim/fields.h"
#include "shared/sim/race.h"
#include "tests/lab/fixtures.h"
#include "tests/lab/random_run.h"
#include "tests/support/process.h"

#include <stdio.h>

enum { RUN, BESTS, INDEX, CHOSEN, TAG_COUNT };
enum { MAX_PLAYED_STEPS = 700 }; // a longer run is only slower

static Map *course;
static const char *library_folder;
static char library_files[TAG_COUNT][PATH_SIZE];
static Sample originals;

// Whatever was read must be read again once written, as when a client keeps a server's run.
static void check_writing(const Run *run) {
    const Bytes text = run_encode(run);
    Error error;
    Run *copy = run_decode((const char *)text.data, text.size, &error);
    assert(copy != NULL);
    run_destroy(copy);
    free(text.data);
}

static void play_as_ghost(const Run *run) {
    Ghost ghost = ghost_of(run_copy(run), course);
    const int32_t steps[] = {20, run->steps, 3};
    for (int32_t i = 0; i < COUNT_OF(steps); i++) {
        int32_t budget = 60;
        ghost_seek(&ghost, steps_to_ns(steps[i]), &budget);
    }
    ghost_release(&ghost);
}

static void edit(const Run *run) {
    Route *route = route_open(run, course);
    SplitPair pairs[MAX_SPLITS];
    route_splits(route, pairs);
    route_seek(route, route_span(route) / 2);
    if (route_why_read_only(route) == NULL &&
        key_tracks_last_step(route_key_tracks(route)) < MAX_PLAYED_STEPS) {
        KeyTracks tracks = key_tracks_copy(route_key_tracks(route));
        key_tracks_add(&tracks, TRACK_HOOK, (Press){3, 9, .count = 1});
        if (tracks.presses[TRACK_RIGHT].count > 0) {
            key_tracks_move_with_later(&tracks, (PressId){TRACK_RIGHT, 0}, 5);
        }
        route_change(route, tracks);
        route_end_undo_step(route);
        Error error;
        run_destroy(route_export(route, 0, &error));
    }
    route_close(route);
}

static bool take_run(const SamplePart *part) {
    Error error;
    Run *run = run_decode(part_text(part), part->bytes.size, &error);
    if (run == NULL) {
        return false;
    }
    check_writing(run);
    play_as_ghost(run);
    PersonalBests *bests = NEW(PersonalBests);
    bests_improve(bests, run->id, run->splits, run->split_count);
    free(bests);
    if (run->steps <= MAX_PLAYED_STEPS) {
        run_verify(run, course, &error);
        edit(run);
    }
    run_destroy(run);
    return true;
}

static bool take_bests(const SamplePart *part) {
    Error error;
    cJSON *json = json_parse(part_text(part), part->bytes.size, &error);
    PersonalBests *bests = NEW(PersonalBests);
    const bool read = json != NULL && bests_from_json(json, bests, &error);
    if (read) {
        bests_sum_ns(bests);
        bests_improve(bests, bests->best, &(Split){.waypoint = FINISH_LINE, .time_ns = 5}, 1);
        cJSON_Delete(bests_to_json(bests));
    }
    free(bests);
    cJSON_Delete(json);
    return read;
}

static bool take_library_file(int32_t tag, const SamplePart *part) {
    part_save(tag == INDEX ? part : &originals.items[0], library_files[INDEX]);
    part_save(tag == CHOSEN ? part : &originals.items[1], library_files[CHOSEN]);
    RunLibrary *library = run_library_open(library_folder);
    free(run_library_maps(library).items);
    const RunEntries *entries = run_library_runs(library, map_hash(course));
    const bool chosen = entries->count == 1 && entries->items[0].chosen;
    run_library_close(library);
    return chosen;
}

static bool run(const Sample *sample) {
    const SamplePart *part = &sample->items[0];
    const int32_t tag = part->tag % TAG_COUNT;
    return tag == RUN     ? take_run(part)
           : tag == BESTS ? take_bests(part)
                          : take_library_file(tag, part);
}

static void prepare_library(Samples *seeds, const Run *run) {
    library_folder = scratch_path("runs");
    RunLibrary *library = run_library_open(library_folder);
    Error error;
    run_library_save(library, run, NULL, &error);
    run_library_choose(library, run->map_hash, run->id, true);
    run_library_close(library);
    char folder[PATH_SIZE];
    map_runs_folder(library_folder, run->map_hash, folder);
    for (int32_t tag = INDEX; tag <= CHOSEN; tag++) {
        snprintf(library_files[tag], PATH_SIZE, "%s/%s.json", folder,
                 tag == INDEX ? "index" : "ghosts");
        sample_add_file(&originals, tag, library_files[tag]);
        sample_add_file(samples_add(seeds), tag, library_files[tag]);
    }
}

static void add_missing_fields(cJSON *entity, const FieldTable *table) {
    for (const Field *field = table->fields; field < table->fields + table->count; field++) {
        if (json_get(entity, field->name) == NULL) {
            cJSON_AddNumberToObject(entity, field->name, CLAMP(0, field->low, field->high));
        }
    }
}

// A file leaves out members that are 0, and what is not there is never mutated.
static void add_with_all_fields(Sample *seed, const SamplePart *run) {
    cJSON *json = cJSON_Parse(part_text(run));
    cJSON *start = cJSON_GetObjectItem(json, "start");
    cJSON *player = cJSON_GetObjectItem(start, "players")->child;
    add_missing_fields(cJSON_GetObjectItem(start, "stage"), &STAGE_FIELDS);
    add_missing_fields(cJSON_GetObjectItem(player, "player"), &PLAYER_FIELDS);
    add_missing_fields(cJSON_GetObjectItem(player, "tee"), &TEE_FIELDS);
    cJSON *shot = json_append_object(cJSON_GetObjectItem(start, "projectiles"));
    cJSON_AddNumberToObject(shot, "id", 3 * SERIAL_CYCLE - 1);
    add_missing_fields(shot, &PROJECTILE_FIELDS);
    char *text = cJSON_PrintUnformatted(json);
    sample_add_text(seed, RUN, text);
    free(text);
    cJSON_Delete(json);
}

static void prepare(Samples *seeds) {
    course = fixture_race_map();
    Run *runs[] = {random_run(course, 1, 1, 30), random_run(course, 2, 2, 40),
                   random_run(course, 3, 3, 20), random_run(course, 1, 4, MAX_PLAYED_STEPS)};
    const Run *longest = runs[COUNT_OF(runs) - 1];
    assert(run_is_finished(longest));
    PersonalBests *bests = NEW(PersonalBests);
    bests_improve(bests, longest->id, longest->splits, longest->split_count);
    cJSON *json = bests_to_json(bests);
    char *text = cJSON_Print(json);
    sample_add_text(samples_add(seeds), BESTS, text);
    free(text);
    cJSON_Delete(json);
    free(bests);
    prepare_library(seeds, runs[0]);
    for (int32_t i = 0; i < COUNT_OF(runs); i++) {
        sample_take(samples_add(seeds), RUN, run_encode(runs[i]));
        run_destroy(runs[i]);
    }
    const SamplePart *team_run = seeds->items[seeds->count - 2].items;
    add_with_all_fields(samples_add(seeds), team_run);
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 200};

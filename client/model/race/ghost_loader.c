#include "client/model/race/ghost_loader.h"

#include "shared/base/log.h"
#include "shared/base/text.h"

static void mark_all_stale(GhostLoader *loader) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        loader->seats[seat].stale = true;
    }
}

void ghost_loader_request_author(const RaceContext *context, const char *hosted_map,
                                 const char *data_folder) {
    RunJob run_job = {RUN_JOB_AUTHOR, .author = {.map_hash = context->map_hash,
                                                 .hosted_map = hosted_map,
                                                 .data_folder = data_folder}};
    text_copy(run_job.author.map_name, MAP_NAME_SIZE, context->map->name);
    run_io_post(context->run_io, &run_job);
}

void ghost_loader_choose_medal(GhostLoader *loader, Medal medal) {
    loader->medal = medal;
    mark_all_stale(loader);
}

void ghost_loader_reset(GhostLoader *loader) {
    ghost_loader_dismiss_invited(loader);
    free((void *)loader->downloads.items);
    free(loader->invited.items);
    run_destroy(loader->author);
    run_destroy(loader->medal_run);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        run_destroy(loader->seats[seat].record);
    }
    *loader = (GhostLoader){0};
}

void ghost_loader_forget_record(GhostLoader *loader, int32_t runners) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (loader->seats[seat].asked.runners == runners) {
            loader->seats[seat].asked = (LeaderboardKey){0};
        }
    }
}

// On this version of the map or an old one. NULL if there is none.
static const RunEntry *find_stored(const RaceContext *context, RunId id) {
    return context->map != NULL ? run_library_find_in_versions(context->library, context->map_hash,
                                                               context->map->name, id)
                                : NULL;
}

// --- /ghost

static bool is_invited(const GhostLoader *loader, RunId id) {
    for (int32_t i = 0; i < loader->invited.count; i++) {
        if (run_ids_equal(loader->invited.items[i], id)) {
            return true;
        }
    }
    return false;
}

// Returns whether it is a new one.
static bool invite(GhostLoader *loader, const RaceContext *context, RunId id, const char *name,
                   int64_t time_ns, uint64_t map_hash) {
    char words[CHAT_SIZE] = "";
    const bool known = is_invited(loader, id);
    const bool fits = known || loader->invited.count < MOST_GHOSTS;
    if (fits) {
        text_append(words, sizeof words,
                    "The ghost of %s, %s%s, runs with you. /ghost off ends that.", name,
                    lap_time_text(time_ns).text,
                    map_hash != context->map_hash ? " on an old version of the map" : "");
    } else {
        text_append(words, sizeof words, "There are %d ghosts already. /ghost off sends them away.",
                    MOST_GHOSTS);
    }
    session_print(context->session, words);
    if (fits && !known) {
        *LIST_ADD(loader->invited) = id;
        mark_all_stale(loader);
    }
    return fits && !known;
}

void ghost_loader_dismiss_invited(GhostLoader *loader) {
    for (int32_t i = 0; i < loader->downloads.count; i++) {
        run_destroy(loader->downloads.items[i]);
    }
    loader->downloads.count = loader->invited.count = 0;
    mark_all_stale(loader);
}

bool ghost_loader_command(GhostLoader *loader, const RaceContext *context, const char *argument) {
    char word[64];
    text_take_word(&argument, word, sizeof word);
    if (text_equal_ignoring_case(word, "off")) {
        ghost_loader_dismiss_invited(loader);
        session_print(context->session,
                      "The ghosts that you called are gone. Others are under Ghosts in the menu.");
        return true;
    }
    RunId id;
    const RunEntry *entry = run_id_parse(word, &id) ? find_stored(context, id) : NULL;
    if (entry != NULL) {
        invite(loader, context, id, entry->name, entry->time_ns, entry->board.map_hash);
    }
    return entry != NULL;
}

// --- Runs that arrive

static void take_download(GhostLoader *loader, const RaceContext *context, Run *run) {
    if (run_is_finished(run) &&
        invite(loader, context, run->id, run->profile.name, run_time_ns(run), run->map_hash)) {
        *LIST_ADD(loader->downloads) = run_copy(run);
    }
}

static void give_to_seat(GhostLoader *loader, const RaceContext *context, SeatRace *race,
                         const RunJob *run_job, const Run *run) {
    GhostSlot *ghost_slot = ghost_set_find(&race->racer.ghosts, run_job->id);
    if (run_job->kind == RUN_JOB_STORED && ghost_slot != NULL && ghost_slot->ghost.run == NULL) {
        ghost_slot->failed = run == NULL;
        ghost_slot->ghost = run != NULL ? ghost_of(run_copy(run), context->map) : (Ghost){0};
    } else if (run_job->kind == RUN_JOB_RECORD && run != NULL &&
               leaderboard_keys_equal(run_leaderboard_key(run), race->racer.timer.board)) {
        SeatGhostChoice *choice = &loader->seats[race->seat];
        run_destroy(choice->record);
        choice->record = run_copy(run);
        choice->stale = true;
    }
}

// The map may have changed since the run was asked for. A shipped map's author is not the author of
// another map of that name.
static bool run_fits(const RaceContext *context, const RunJob *run_job) {
    const Run *run = run_job->run;
    return run->map_hash == context->map_hash ||
           (run_job->kind == RUN_JOB_STORED && find_stored(context, run->id) != NULL) ||
           (run_job->kind == RUN_JOB_GHOST &&
            text_equal_ignoring_case(run->map_name, context->map->name));
}

void ghost_loader_take_run(GhostLoader *loader, const RaceContext *context,
                           SeatRace seats[MAX_SEATS], const RunJob *run_job) {
    Run *run = run_job->run;
    if (run == NULL && run_job->kind != RUN_JOB_AUTHOR) {
        log_alert("a ghost is left out: %s", run_job->error.text);
    }
    const bool fits = run != NULL && context->map != NULL && run_fits(context, run_job);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        give_to_seat(loader, context, &seats[seat], run_job, fits ? run : NULL);
    }
    if (fits && run_job->kind == RUN_JOB_GHOST) {
        take_download(loader, context, run);
    } else if (fits && run_job->kind == RUN_JOB_AUTHOR && loader->author == NULL) {
        loader->author = run_copy(run);
        loader->medal_run = run_copy(run);
        loader->medal_run->id.bytes[0] ^= 1;
        mark_all_stale(loader);
    }
    run_destroy(run);
}

// --- Each frame

// From the first version of the map that has one, so an old best stands in until there is a new
// one.
static void add_best(const RaceContext *context, const RunMaps *versions, LeaderboardKey board,
                     GhostSet *wanted) {
    for (int32_t i = 0; i < versions->count; i++) {
        board.map_hash = versions->items[i].hash;
        const PersonalBests *bests = run_library_bests(context->library, board);
        if (bests->split_count > 0) {
            if (run_library_find(context->library, board.map_hash, bests->best) != NULL) {
                ghost_set_add(wanted, bests->best, GHOST_BEST);
            }
            return;
        }
    }
}

static void add_chosen(const RunEntries *entries, GhostSet *wanted) {
    for (int32_t i = 0; i < entries->count; i++) {
        if (entries->items[i].chosen) {
            ghost_set_add(wanted, entries->items[i].id, GHOST_CHOSEN);
        }
    }
}

static void add_stored_runs(const RaceContext *context, const GhostPrefs *prefs,
                            const RunMaps *versions, LeaderboardKey board, GhostSet *wanted) {
    for (int32_t i = 0; i < versions->count && prefs->chosen; i++) {
        add_chosen(run_library_runs(context->library, versions->items[i].hash), wanted);
    }
    const RunEntries *entries = run_library_runs(context->library, board.map_hash);
    for (int32_t i = 0, left = prefs->recent; i < entries->count && left > 0; i++) {
        if (!entries->items[i].edited && leaderboard_keys_equal(entries->items[i].board, board)) {
            ghost_set_add(wanted, entries->items[i].id, GHOST_RECENT);
            left--;
        }
    }
}

static RacerMedals find_medals(const GhostLoader *loader, const RaceContext *context,
                               LeaderboardKey board) {
    const Medals course = medals_of_author(loader->author);
    if (!medals_apply_to(&course, board)) {
        return (RacerMedals){0};
    }
    const int64_t best_ns =
        run_library_best_time_ns(context->library, board.map_hash, course.runners);
    return (RacerMedals){course, medal_for_time(&course, best_ns), loader->medal};
}

// The author's medal has the author's own ghost.
static void add_medal(const GhostLoader *loader, Medal medal, GhostSet *wanted) {
    if (medal == MEDAL_AUTHOR) {
        ghost_set_add(wanted, loader->author->id, GHOST_AUTHOR);
        return;
    }
    GhostSlot *slot =
        medal != MEDAL_NONE ? ghost_set_add(wanted, loader->medal_run->id, GHOST_MEDAL) : NULL;
    if (slot != NULL) {
        slot->medal = medal;
        slot->speed = medal_playback_speed(loader->author, medal);
    }
}

static GhostSet choose_ghosts(const GhostLoader *loader, const RaceContext *context,
                              const SeatGhostChoice *choice, Medal medal) {
    const GhostPrefs *prefs = &choice->prefs;
    const LeaderboardKey board = choice->board;
    const bool has_best = run_library_bests(context->library, board)->split_count > 0;
    const RunMaps versions =
        run_library_versions(context->library, board.map_hash, context->map->name);
    GhostSet wanted = {0};
    if (prefs->best) {
        add_best(context, &versions, board, &wanted);
    }
    if (prefs->record && choice->record != NULL &&
        leaderboard_keys_equal(run_leaderboard_key(choice->record), board)) {
        ghost_set_add(&wanted, choice->record->id, GHOST_RECORD);
    }
    add_medal(loader, medal, &wanted);
    if (loader->author != NULL &&
        (prefs->author == AUTHOR_ALWAYS || (prefs->author == AUTHOR_AT_FIRST && !has_best))) {
        ghost_set_add(&wanted, loader->author->id, GHOST_AUTHOR);
    }
    for (int32_t i = 0; i < loader->invited.count; i++) {
        ghost_set_add(&wanted, loader->invited.items[i], GHOST_INVITED);
    }
    add_stored_runs(context, prefs, &versions, board, &wanted);
    free(versions.items);
    return wanted;
}

static const Run *find_in_memory(const GhostLoader *loader, const RunEntry *entry, int32_t seat,
                                 RunId id) {
    const Run *const runs[] = {loader->seats[seat].record, loader->author, loader->medal_run,
                               entry != NULL ? entry->held : NULL};
    for (int32_t i = 0; i < COUNT_OF(runs) + loader->downloads.count; i++) {
        const Run *run = i < COUNT_OF(runs) ? runs[i] : loader->downloads.items[i - COUNT_OF(runs)];
        if (run != NULL && run_ids_equal(run->id, id)) {
            return run;
        }
    }
    return NULL;
}

static void load_one_ghost(const GhostLoader *loader, const RaceContext *context, SeatRace *race) {
    GhostSlot *ghost_slot = ghost_set_missing(&race->racer.ghosts);
    if (ghost_slot == NULL) {
        return;
    }
    const RunEntry *entry = find_stored(context, ghost_slot->id);
    const Run *run = find_in_memory(loader, entry, race->seat, ghost_slot->id);
    RunJob run_job = {.kind = RUN_JOB_STORED, .id = ghost_slot->id};
    if (run != NULL) {
        ghost_slot->ghost = ghost_of(run_copy(run), context->map);
    } else if (entry == NULL || !run_library_locate(context->library, entry->board.map_hash,
                                                    ghost_slot->id, run_job.path)) {
        ghost_slot->failed = true;
    } else if (run_io_backlog(context->run_io) == 0) {
        run_io_post(context->run_io, &run_job);
    }
}

static bool prefs_equal(const GhostPrefs *a, const GhostPrefs *b) {
    return a->best == b->best && a->record == b->record && a->chosen == b->chosen &&
           a->author == b->author && a->recent == b->recent;
}

void ghost_loader_update(GhostLoader *loader, const RaceContext *context, const GhostPrefs *prefs,
                         SeatRace *race) {
    SeatGhostChoice *choice = &loader->seats[race->seat];
    const LeaderboardKey board = race->racer.timer.board;
    if (prefs->record && !leaderboard_keys_equal(choice->asked, board)) {
        choice->asked = board;
        session_ask_record(context->session, board.runners);
    }
    const uint64_t revision = run_library_revision(context->library);
    if (choice->stale || !leaderboard_keys_equal(choice->board, board) ||
        choice->revision != revision || !prefs_equal(&choice->prefs, prefs)) {
        choice->stale = false;
        choice->board = board;
        choice->revision = revision;
        choice->prefs = *prefs;
        race->racer.medals = find_medals(loader, context, board);
        ghost_set_replace(&race->racer.ghosts,
                          choose_ghosts(loader, context, choice, race->racer.medals.ghost));
    }
    load_one_ghost(loader, context, race);
}

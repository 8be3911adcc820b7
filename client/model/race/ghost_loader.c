// Which runs are wanted as ghosts, and where each comes from.
#include "client/model/race/race_state.h"

#include "shared/base/log.h"
#include "shared/base/text.h"

#include <string.h>

static void recast_all(RaceSession *race_session) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        race_session->lanes[seat].recast = true;
    }
}

void ghost_loader_enter_map(RaceSession *race_session) {
    RunJob run_job = {.kind = RUN_JOB_AUTHOR};
    path_of_shipped(run_job.path, "maps/%s.run", race_session->map->name);
    // The name is the server's, and must not lead anywhere else.
    if (strchr(race_session->map->name, '/') == NULL && file_exists(run_job.path)) {
        run_io_post(race_session->run_io, &run_job);
    }
}

void ghost_loader_leave_map(RaceSession *race_session) {
    race_session_dismiss_invited(race_session);
    run_destroy(race_session->author);
    race_session->author = NULL;
    for (SeatRace *lane = race_session->lanes; lane < race_session->lanes + MAX_SEATS; lane++) {
        ghost_set_release(&lane->racer.ghosts);
        run_destroy(lane->record);
    }
}

void ghost_loader_forget_record(RaceSession *race_session, int32_t runners) {
    for (SeatRace *lane = race_session->lanes; lane < race_session->lanes + MAX_SEATS; lane++) {
        lane->asked = lane->asked.runners == runners ? (LeaderboardKey){0} : lane->asked;
    }
}

// --- /ghost

static bool is_invited(const RaceSession *race_session, RunId id) {
    for (int32_t i = 0; i < race_session->invited.count; i++) {
        if (run_ids_equal(race_session->invited.items[i], id)) {
            return true;
        }
    }
    return false;
}

// Returns whether it is a new one.
static bool invite(RaceSession *race_session, RunId id, const char *name, int64_t time_ns) {
    char words[CHAT_SIZE] = "";
    const bool known = is_invited(race_session, id);
    const bool fits = known || race_session->invited.count < MOST_GHOSTS;
    if (fits) {
        text_append(words, sizeof words,
                    "The ghost of %s, %s, runs with you. /ghost off ends that.", name,
                    lap_time_text(time_ns).text);
    } else {
        text_append(words, sizeof words, "There are %d ghosts already. /ghost off sends them away.",
                    MOST_GHOSTS);
    }
    session_print(race_session->setup.session, words);
    if (fits && !known) {
        *LIST_ADD(race_session->invited) = id;
        recast_all(race_session);
    }
    return fits && !known;
}

int32_t race_session_invited_count(const RaceSession *race_session) {
    return race_session->invited.count;
}

void race_session_dismiss_invited(RaceSession *race_session) {
    for (int32_t i = 0; i < race_session->downloads.count; i++) {
        run_destroy(race_session->downloads.items[i]);
    }
    race_session->downloads.count = race_session->invited.count = 0;
    recast_all(race_session);
}

bool race_session_command_ghost(RaceSession *race_session, const char *argument) {
    char word[64];
    text_take_word(&argument, word, sizeof word);
    if (text_equal_ignoring_case(word, "off")) {
        race_session_dismiss_invited(race_session);
        session_print(race_session->setup.session,
                      "The ghosts that you called are gone. Others are under Ghosts in the menu.");
        return true;
    }
    RunId id;
    const RunEntry *entry =
        race_session->map != NULL && run_id_parse(word, &id)
            ? run_library_find(race_session->library, race_session->map_hash, id)
            : NULL;
    if (entry != NULL) {
        invite(race_session, id, entry->name, entry->time_ns);
    }
    return entry != NULL;
}

// --- Runs that arrive

static void take_download(RaceSession *race_session, Run *run) {
    if (run_is_finished(run) &&
        invite(race_session, run->id, run->profile.name, run_time_ns(run))) {
        *LIST_ADD(race_session->downloads) = run_copy(run);
    }
}

static void hand_out(RaceSession *race_session, SeatRace *lane, const RunJob *run_job,
                     const Run *run) {
    GhostSlot *ghost_slot = ghost_set_find(&lane->racer.ghosts, run_job->id);
    if (run_job->kind == RUN_JOB_STORED && ghost_slot != NULL && ghost_slot->ghost.run == NULL) {
        ghost_slot->failed = run == NULL;
        ghost_slot->ghost = run != NULL ? ghost_of(run_copy(run), race_session->map) : (Ghost){0};
    } else if (run_job->kind == RUN_JOB_RECORD && run != NULL &&
               leaderboard_keys_equal(run_leaderboard_key(run), lane->racer.timer.board)) {
        run_destroy(lane->record);
        lane->record = run_copy(run);
        lane->recast = true;
    }
}

void ghost_loader_take_run(RaceSession *race_session, const RunJob *run_job) {
    Run *run = run_job->run;
    if (run == NULL) {
        log_alert("a ghost is left out: %s", run_job->error.text);
    }
    const bool fits =
        run != NULL && race_session->map != NULL && run->map_hash == race_session->map_hash;
    for (SeatRace *lane = race_session->lanes; lane < race_session->lanes + MAX_SEATS; lane++) {
        hand_out(race_session, lane, run_job, fits ? run : NULL);
    }
    if (fits && run_job->kind == RUN_JOB_GHOST) {
        take_download(race_session, run);
    } else if (fits && run_job->kind == RUN_JOB_AUTHOR && race_session->author == NULL) {
        race_session->author = run_copy(run);
        recast_all(race_session);
    }
    run_destroy(run);
}

// --- Each frame

static void add_logged(const RaceSession *race_session, LeaderboardKey board, GhostSet *wanted) {
    const GhostPrefs *prefs = race_session->setup.prefs;
    const RunEntries *entries = run_library_runs(race_session->library, board.map_hash);
    for (int32_t i = 0; i < entries->count && prefs->chosen; i++) {
        if (entries->items[i].chosen) {
            ghost_set_add(wanted, entries->items[i].id, GHOST_CHOSEN);
        }
    }
    for (int32_t i = 0, left = prefs->recent; i < entries->count && left > 0; i++) {
        if (!entries->items[i].edited && leaderboard_keys_equal(entries->items[i].board, board)) {
            ghost_set_add(wanted, entries->items[i].id, GHOST_RECENT);
            left--;
        }
    }
}

static GhostSet wanted_by(const RaceSession *race_session, const SeatRace *lane) {
    const GhostPrefs *prefs = race_session->setup.prefs;
    const LeaderboardKey board = lane->racer.timer.board;
    const PersonalBests *bests = run_library_bests(race_session->library, board);
    const bool has_best = bests->split_count > 0;
    GhostSet wanted = {0};
    if (prefs->best && has_best &&
        run_library_find(race_session->library, board.map_hash, bests->best) != NULL) {
        ghost_set_add(&wanted, bests->best, GHOST_BEST);
    }
    if (prefs->record && lane->record != NULL &&
        leaderboard_keys_equal(run_leaderboard_key(lane->record), board)) {
        ghost_set_add(&wanted, lane->record->id, GHOST_RECORD);
    }
    if (race_session->author != NULL &&
        (prefs->author == AUTHOR_ALWAYS || (prefs->author == AUTHOR_AT_FIRST && !has_best))) {
        ghost_set_add(&wanted, race_session->author->id, GHOST_AUTHOR);
    }
    for (int32_t i = 0; i < race_session->invited.count; i++) {
        ghost_set_add(&wanted, race_session->invited.items[i], GHOST_INVITED);
    }
    add_logged(race_session, board, &wanted);
    return wanted;
}

static const Run *at_hand(const RaceSession *race_session, const SeatRace *lane, RunId id) {
    const RunEntry *entry = run_library_find(race_session->library, race_session->map_hash, id);
    const Run *const runs[] = {lane->record, race_session->author,
                               entry != NULL ? entry->held : NULL};
    for (int32_t i = 0; i < COUNT_OF(runs) + race_session->downloads.count; i++) {
        const Run *run =
            i < COUNT_OF(runs) ? runs[i] : race_session->downloads.items[i - COUNT_OF(runs)];
        if (run != NULL && run_ids_equal(run->id, id)) {
            return run;
        }
    }
    return NULL;
}

// One a frame.
static void fetch_missing(RaceSession *race_session, SeatRace *lane) {
    GhostSlot *ghost_slot = ghost_set_missing(&lane->racer.ghosts);
    if (ghost_slot == NULL) {
        return;
    }
    const Run *run = at_hand(race_session, lane, ghost_slot->id);
    RunJob run_job = {.kind = RUN_JOB_STORED, .id = ghost_slot->id};
    if (run != NULL) {
        ghost_slot->ghost = ghost_of(run_copy(run), race_session->map);
    } else if (!run_library_locate(race_session->library, race_session->map_hash, ghost_slot->id,
                                   run_job.path)) {
        ghost_slot->failed = true;
    } else if (run_io_backlog(race_session->run_io) == 0) {
        run_io_post(race_session->run_io, &run_job);
    }
}

static bool prefs_equal(const GhostPrefs *a, const GhostPrefs *b) {
    return a->best == b->best && a->record == b->record && a->chosen == b->chosen &&
           a->author == b->author && a->recent == b->recent;
}

void race_session_move_ghosts(RaceSession *race_session, int32_t seat) {
    SeatRace *lane = &race_session->lanes[seat];
    if (!lane->racing) {
        return;
    }
    const GhostPrefs *prefs = race_session->setup.prefs;
    if (prefs->record && !leaderboard_keys_equal(lane->asked, lane->racer.timer.board)) {
        lane->asked = lane->racer.timer.board;
        session_ask_record(race_session->setup.session, lane->asked.runners);
    }
    if (lane->recast || lane->revision != run_library_revision(race_session->library) ||
        !prefs_equal(&lane->prefs, prefs)) {
        lane->recast = false;
        lane->revision = run_library_revision(race_session->library);
        lane->prefs = *prefs;
        ghost_set_replace(&lane->racer.ghosts, wanted_by(race_session, lane));
    }
    fetch_missing(race_session, lane);
    ghost_set_seek(&lane->racer.ghosts, lane->ghost_ns);
}

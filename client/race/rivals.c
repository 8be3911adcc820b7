// Which runs are wanted as ghosts, and where each comes from.
#include "race/core.h"

#include "base/log.h"
#include "base/text.h"

#include <string.h>

static void recast_all(Racing *racing) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        racing->lanes[seat].recast = true;
    }
}

void rivals_enter_map(Racing *racing) {
    Chore chore = {.kind = CHORE_AUTHOR};
    path_of_shipped(chore.path, "maps/%s.run", racing->map->name);
    // The name is the server's, and must not lead anywhere else.
    if (strchr(racing->map->name, '/') == NULL && file_exists(chore.path)) {
        porter_send(racing->porter, &chore);
    }
}

void rivals_leave_map(Racing *racing) {
    racing_dismiss_invited(racing);
    run_destroy(racing->author);
    racing->author = NULL;
    for (Lane *lane = racing->lanes; lane < racing->lanes + MAX_SEATS; lane++) {
        troupe_release(&lane->racer.troupe);
        run_destroy(lane->record);
    }
}

void rivals_forget_record(Racing *racing, int32_t runners) {
    for (Lane *lane = racing->lanes; lane < racing->lanes + MAX_SEATS; lane++) {
        lane->asked = lane->asked.runners == runners ? (Board){0} : lane->asked;
    }
}

// --- /ghost

static bool is_invited(const Racing *racing, RunId id) {
    for (int32_t i = 0; i < racing->invited.count; i++) {
        if (run_ids_equal(racing->invited.items[i], id)) {
            return true;
        }
    }
    return false;
}

// Returns whether it is a new one.
static bool invite(Racing *racing, RunId id, const char *name, int64_t time_ns) {
    char words[CHAT_SIZE] = "";
    const bool known = is_invited(racing, id);
    const bool fits = known || racing->invited.count < MOST_GHOSTS;
    if (fits) {
        text_append(words, sizeof words,
                    "The ghost of %s, %s, runs with you. /ghost off ends that.", name,
                    lap_time_text(time_ns).text);
    } else {
        text_append(words, sizeof words, "There are %d ghosts already. /ghost off sends them away.",
                    MOST_GHOSTS);
    }
    session_remark(racing->setup.session, words);
    if (fits && !known) {
        *LIST_ADD(racing->invited) = id;
        recast_all(racing);
    }
    return fits && !known;
}

int32_t racing_invited_count(const Racing *racing) {
    return racing->invited.count;
}

void racing_dismiss_invited(Racing *racing) {
    for (int32_t i = 0; i < racing->downloads.count; i++) {
        run_destroy(racing->downloads.items[i]);
    }
    racing->downloads.count = racing->invited.count = 0;
    recast_all(racing);
}

bool racing_command_ghost(Racing *racing, const char *argument) {
    char word[64];
    text_take_word(&argument, word, sizeof word);
    if (text_equal_ignoring_case(word, "off")) {
        racing_dismiss_invited(racing);
        session_remark(racing->setup.session,
                       "The ghosts that you called are gone. Others are under Ghosts in the menu.");
        return true;
    }
    RunId id;
    const LogEntry *entry = racing->map != NULL && run_id_parse(word, &id)
                                ? logbook_find(racing->logbook, racing->map_hash, id)
                                : NULL;
    if (entry != NULL) {
        invite(racing, id, entry->name, entry->time_ns);
    }
    return entry != NULL;
}

// --- Runs that arrive

static void take_download(Racing *racing, Run *run) {
    if (run_is_finished(run) && invite(racing, run->id, run->profile.name, run_time_ns(run))) {
        *LIST_ADD(racing->downloads) = run_copy(run);
    }
}

static void hand_out(Racing *racing, Lane *lane, const Chore *chore, const Run *run) {
    Rival *rival = troupe_find(&lane->racer.troupe, chore->id);
    if (chore->kind == CHORE_LOGGED && rival != NULL && rival->ghost.run == NULL) {
        rival->failed = run == NULL;
        rival->ghost = run != NULL ? ghost_of(run_copy(run), racing->map) : (Ghost){0};
    } else if (chore->kind == CHORE_RECORD && run != NULL &&
               boards_equal(run_board(run), lane->racer.watch.board)) {
        run_destroy(lane->record);
        lane->record = run_copy(run);
        lane->recast = true;
    }
}

void rivals_take_run(Racing *racing, const Chore *chore) {
    Run *run = chore->run;
    if (run == NULL) {
        log_alert("a ghost is left out: %s", chore->error.text);
    }
    const bool fits = run != NULL && racing->map != NULL && run->map_hash == racing->map_hash;
    for (Lane *lane = racing->lanes; lane < racing->lanes + MAX_SEATS; lane++) {
        hand_out(racing, lane, chore, fits ? run : NULL);
    }
    if (fits && chore->kind == CHORE_GHOST) {
        take_download(racing, run);
    } else if (fits && chore->kind == CHORE_AUTHOR && racing->author == NULL) {
        racing->author = run_copy(run);
        recast_all(racing);
    }
    run_destroy(run);
}

// --- Each frame

static void add_logged(const Racing *racing, Board board, Troupe *wanted) {
    const GhostPrefs *prefs = racing->setup.prefs;
    const LogEntries *entries = logbook_runs(racing->logbook, board.map_hash);
    for (int32_t i = 0; i < entries->count && prefs->chosen; i++) {
        if (entries->items[i].chosen) {
            troupe_add(wanted, entries->items[i].id, GHOST_CHOSEN);
        }
    }
    for (int32_t i = 0, left = prefs->recent; i < entries->count && left > 0; i++) {
        if (!entries->items[i].edited && boards_equal(entries->items[i].board, board)) {
            troupe_add(wanted, entries->items[i].id, GHOST_RECENT);
            left--;
        }
    }
}

static Troupe wanted_by(const Racing *racing, const Lane *lane) {
    const GhostPrefs *prefs = racing->setup.prefs;
    const Board board = lane->racer.watch.board;
    const Bests *bests = logbook_bests(racing->logbook, board);
    const bool has_best = bests->split_count > 0;
    Troupe wanted = {0};
    if (prefs->best && has_best &&
        logbook_find(racing->logbook, board.map_hash, bests->best) != NULL) {
        troupe_add(&wanted, bests->best, GHOST_BEST);
    }
    if (prefs->record && lane->record != NULL && boards_equal(run_board(lane->record), board)) {
        troupe_add(&wanted, lane->record->id, GHOST_RECORD);
    }
    if (racing->author != NULL &&
        (prefs->author == AUTHOR_ALWAYS || (prefs->author == AUTHOR_AT_FIRST && !has_best))) {
        troupe_add(&wanted, racing->author->id, GHOST_AUTHOR);
    }
    for (int32_t i = 0; i < racing->invited.count; i++) {
        troupe_add(&wanted, racing->invited.items[i], GHOST_INVITED);
    }
    add_logged(racing, board, &wanted);
    return wanted;
}

static const Run *at_hand(const Racing *racing, const Lane *lane, RunId id) {
    const LogEntry *entry = logbook_find(racing->logbook, racing->map_hash, id);
    const Run *const runs[] = {lane->record, racing->author, entry != NULL ? entry->held : NULL};
    for (int32_t i = 0; i < COUNT_OF(runs) + racing->downloads.count; i++) {
        const Run *run = i < COUNT_OF(runs) ? runs[i] : racing->downloads.items[i - COUNT_OF(runs)];
        if (run != NULL && run_ids_equal(run->id, id)) {
            return run;
        }
    }
    return NULL;
}

// One a frame.
static void fetch_missing(Racing *racing, Lane *lane) {
    Rival *rival = troupe_missing(&lane->racer.troupe);
    if (rival == NULL) {
        return;
    }
    const Run *run = at_hand(racing, lane, rival->id);
    Chore chore = {.kind = CHORE_LOGGED, .id = rival->id};
    if (run != NULL) {
        rival->ghost = ghost_of(run_copy(run), racing->map);
    } else if (!logbook_locate(racing->logbook, racing->map_hash, rival->id, chore.path)) {
        rival->failed = true;
    } else if (porter_backlog(racing->porter) == 0) {
        porter_send(racing->porter, &chore);
    }
}

static bool prefs_equal(const GhostPrefs *a, const GhostPrefs *b) {
    return a->best == b->best && a->record == b->record && a->chosen == b->chosen &&
           a->author == b->author && a->recent == b->recent;
}

void racing_move_ghosts(Racing *racing, int32_t seat) {
    Lane *lane = &racing->lanes[seat];
    if (!lane->racing) {
        return;
    }
    const GhostPrefs *prefs = racing->setup.prefs;
    if (prefs->record && !boards_equal(lane->asked, lane->racer.watch.board)) {
        lane->asked = lane->racer.watch.board;
        session_ask_record(racing->setup.session, lane->asked.runners);
    }
    if (lane->recast || lane->revision != logbook_revision(racing->logbook) ||
        !prefs_equal(&lane->prefs, prefs)) {
        lane->recast = false;
        lane->revision = logbook_revision(racing->logbook);
        lane->prefs = *prefs;
        troupe_replace(&lane->racer.troupe, wanted_by(racing, lane));
    }
    fetch_missing(racing, lane);
    troupe_seek(&lane->racer.troupe, lane->ghost_ns);
}

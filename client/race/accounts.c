// From the server's news of attempts to the stopwatches and the logbook.
#include "race/core.h"

#include "base/log.h"

enum { SHORTEST_COUNTED = STEPS_PER_SECOND };

static Account *find(Racing *racing, RunId id) {
    for (int32_t i = 0; i < racing->account_count; i++) {
        if (run_ids_equal(racing->accounts[i].id, id)) {
            return &racing->accounts[i];
        }
    }
    return NULL;
}

static bool is_open(const Account *account) {
    return account->news == LAP_NEWS_START || account->news == LAP_NEWS_SPLIT;
}

// Each member of a team has an account, and several may sit at this screen.
static bool is_counted_already(const Racing *racing, const Account *account) {
    for (int32_t i = 0; i < racing->account_count && account->board.runners > 1; i++) {
        const Account *other = &racing->accounts[i];
        if (other != account && !is_open(other) && other->start_step == account->start_step) {
            return true;
        }
    }
    return false;
}

// A lap that began before the verdict on the last one is to be compared with that too.
static void refresh_watches(Racing *racing, const Account *account) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        Stopwatch *watch = &racing->lanes[seat].racer.watch;
        if (watch->state <= WATCH_RUNNING && boards_equal(watch->board, account->board) &&
            !stopwatch_times(watch, account->start_step)) {
            watch->bests = *logbook_bests(racing->logbook, account->board);
        }
    }
}

static void settle(Racing *racing, Account *account, LapNews news, uint32_t step) {
    const bool verified = news == LAP_NEWS_VERIFIED;
    const bool lasted = verified || step - account->start_step + 1 >= SHORTEST_COUNTED;
    const bool finished = account->split_count > 0 &&
                          account->splits[account->split_count - 1].waypoint == FINISH_LINE;
    account->news = news;
    account->awaited = lasted && news != LAP_NEWS_REJECTED;
    if (!lasted) {
        return;
    }
    const bool stands = verified || (news == LAP_NEWS_ABANDONED && !finished);
    const bool is_best = logbook_note_attempt(racing->logbook, account->board, account->id,
                                              account->splits, stands ? account->split_count : 0,
                                              !is_counted_already(racing, account));
    if (is_best) {
        racing_announce(racing, account->seat, PACE_BEST);
    }
    refresh_watches(racing, account);
}

static void note_split(Account *account, Split split) {
    for (int32_t i = 0; i < account->split_count; i++) {
        const Split *earlier = &account->splits[i];
        if (earlier->waypoint == split.waypoint || earlier->waypoint == FINISH_LINE) {
            return;
        }
    }
    account->news = LAP_NEWS_SPLIT;
    account->splits[account->split_count++] = split;
}

// The oldest gives way, and one that came to nothing before that.
static Account *vacant_account(Racing *racing) {
    if (racing->account_count < MAX_ACCOUNTS) {
        return &racing->accounts[racing->account_count++];
    }
    Account *vacant = racing->accounts;
    for (Account *other = vacant + 1; other < racing->accounts + MAX_ACCOUNTS; other++) {
        if (other->awaited == vacant->awaited ? other->start_step < vacant->start_step
                                              : vacant->awaited) {
            vacant = other;
        }
    }
    return vacant;
}

void accounts_hear(Racing *racing, const LapMessage *message) {
    Account *account = find(racing, message->id);
    if (message->news == LAP_NEWS_RECORD) {
        rivals_forget_record(racing, message->runners);
        if (account != NULL) {
            racing_announce(racing, account->seat, PACE_RECORD);
        }
        return;
    }
    if (message->news == LAP_NEWS_START && account == NULL && racing->map != NULL) {
        *vacant_account(racing) =
            (Account){message->id,   message->seat,  racing_board(racing, message->runners),
                      message->step, LAP_NEWS_START, .awaited = true};
    }
    if (account == NULL || !is_open(account) || message->news == LAP_NEWS_START) {
        return;
    }
    if (message->news == LAP_NEWS_SPLIT) {
        note_split(account, message->split);
    } else {
        settle(racing, account, message->news, message->step);
    }
    Stopwatch *watch = &racing->lanes[account->seat].racer.watch;
    if (stopwatch_times(watch, account->start_step) && stopwatch_confirm(watch, account)) {
        racing_announce_split(racing, account->seat);
    }
}

void accounts_take_run(Racing *racing, const Chore *chore) {
    Error error = chore->error;
    if (chore->run == NULL || !logbook_save_attempt(racing->logbook, chore->run, &error)) {
        log_alert("The attempt is not kept: %s", error.text);
    }
    Account *account = chore->run != NULL ? find(racing, chore->run->id) : NULL;
    if (account != NULL && account->awaited) {
        Lane *lane = &racing->lanes[account->seat];
        account->awaited = false;
        if (lane->racing && chore->run->map_hash == racing->map_hash) {
            lane->racer.audit = audit_run(&lane->foresight, chore->run);
        }
    }
    run_destroy(chore->run);
}

void accounts_close(Racing *racing) {
    for (int32_t i = 0; i < racing->account_count; i++) {
        if (is_open(&racing->accounts[i])) {
            settle(racing, &racing->accounts[i], LAP_NEWS_ABANDONED, racing->model->now->step);
        }
    }
}

bool accounts_await_any(const Racing *racing) {
    for (int32_t i = 0; i < racing->account_count; i++) {
        if (racing->accounts[i].awaited) {
            return true;
        }
    }
    return false;
}

uint32_t accounts_oldest_step(const Racing *racing, int32_t seat, uint32_t newest) {
    for (int32_t i = 0; i < racing->account_count; i++) {
        const Account *account = &racing->accounts[i];
        if (account->awaited && account->seat == seat) {
            newest = MIN(newest, account->start_step);
        }
    }
    return newest;
}

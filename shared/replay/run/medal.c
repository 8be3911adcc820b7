#include "shared/replay/run/medal.h"

#include "shared/sim/race.h"

enum { ROUNDING_NS = 100000000 };

// Of the author's time. docs/racing.md has the reasons.
static const int64_t PERCENTS[MEDAL_AUTHOR] = {
    [MEDAL_BRONZE] = 300, [MEDAL_SILVER] = 180, [MEDAL_GOLD] = 130};

Medals medals_of_author(const Run *author) {
    Medals medals = {0};
    if (author == NULL || !run_is_finished(author) || run_time_ns(author) <= 0 ||
        run_leaderboard_key(author).tunings_hash != 0) {
        return medals;
    }
    medals.runners = author->runners;
    medals.times_ns[MEDAL_AUTHOR] = run_time_ns(author);
    for (Medal medal = MEDAL_BRONZE; medal < MEDAL_AUTHOR; medal++) {
        const int64_t time_ns = run_time_ns(author) / 100 * PERCENTS[medal];
        medals.times_ns[medal] = (time_ns / ROUNDING_NS + 1) * ROUNDING_NS;
    }
    return medals;
}

bool medals_apply_to(const Medals *medals, LeaderboardKey board) {
    return medals_exist(medals) && board.tunings_hash == 0 && board.runners <= medals->runners;
}

Medal medal_for_time(const Medals *medals, int64_t time_ns) {
    Medal medal = medals_exist(medals) && time_ns >= 0 ? MEDAL_AUTHOR : MEDAL_NONE;
    while (medal > MEDAL_NONE && time_ns > medals->times_ns[medal]) {
        medal--;
    }
    return medal;
}

double medal_playback_speed(const Run *author, Medal medal) {
    const int64_t added_ns = steps_to_ns(author->split_added[author->split_count - 1]);
    const int64_t running_ns = MAX(run_time_ns(author) - added_ns, 1);
    const int64_t slower_by_ns = medals_of_author(author).times_ns[medal] - run_time_ns(author);
    return (double)running_ns / (double)(running_ns + slower_by_ns);
}

const char *medal_title(Medal medal) {
    static const char *const TITLES[MEDAL_COUNT] = {"None", "Bronze", "Silver", "Gold", "Author"};
    return TITLES[medal];
}

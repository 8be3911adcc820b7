#include "client/screens/match/bracket_opener.h"

#include "client/screens/match/bracket_card.h"
#include "client/screens/match/bracket_page.h"
#include "shared/tournament/ranking.h"

static bool is_local_match(const Model *model, const LiveMatch *live) {
    const int32_t *sides = model->tournament.bracket.matches[live->match].sides;
    return bracket_entrant_is_local(model, sides[0]) || bracket_entrant_is_local(model, sides[1]);
}

void bracket_opener_update(BracketOpener *opener, const Model *model, PageStack *pages,
                           Seconds now) {
    const TournamentView *view = &model->tournament;
    if (view->status == TOURNAMENT_FINISHED && opener->status == TOURNAMENT_RUNNING) {
        opener->podium_until = now + PODIUM_SECONDS;
    }
    opener->status = view->status;
    bool is_wanted = view->status == TOURNAMENT_RUNNING ||
                     (view->status == TOURNAMENT_FINISHED && now < opener->podium_until);
    bool is_playing = false;
    for (int32_t i = 0; view->status == TOURNAMENT_RUNNING && i < view->live.count; i++) {
        const LiveMatch *live = &view->live.items[i];
        const bool is_local = is_local_match(model, live);
        // A player whom the match waits for must be able to press the key that brings them back.
        is_wanted &= !live_match_has_stage(live) && !(is_local && live->phase == LIVE_WAITING);
        is_playing |= is_local && live->phase == LIVE_PLAYING;
    }
    const bool is_on_top = page_stack_top(pages) == &BRACKET_PAGE;
    opener->is_pinned &= pages->count > 0;
    opener->has_opened &= is_on_top;
    if (is_wanted && !opener->was_shown && pages->count == 0) {
        page_stack_open(pages, BRACKET_PAGE.path);
        opener->has_opened = true;
    } else if (!opener->is_pinned &&
               ((opener->has_opened && !is_wanted) || (is_playing && !opener->was_playing))) {
        page_stack_close_all(pages);
    }
    opener->was_shown = is_wanted && (opener->was_shown || page_stack_top(pages) == &BRACKET_PAGE);
    opener->was_playing = is_playing;
}

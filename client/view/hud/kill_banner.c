#include "client/view/hud/kill_banner.h"

#define KILL_SECONDS 2.2
#define DEATH_SECONDS 2.5
#define KILL_EVENT_DELAY 0.3 // seconds by which a kill may be told later than the tee's death

static void describe_killer(Banner *banner, const HudContext *hud, const KillEntry *death) {
    const SeatContext *seat_context = hud->seat_context;
    banner->weapon = death->weapon;
    if (death->killer_id == NOBODY) {
        BANNER_APPEND(banner->title, death->summary.kind == KILL_OF_SELF ? "Self-kill" : "Killed");
        return;
    }
    BANNER_APPEND(banner->title,
                  death->summary.kind == KILL_OF_TEAMMATE ? "Team kill by %s" : "Killed by %s",
                  death->killer.text);
    banner->portrait = tee_views_find(hud->tee_views, death->killer_id);
    banner->face = death->summary.kind == KILL_OF_TEAMMATE ? FACE_SURPRISED : FACE_HAPPY;
    banner->has_health = death->details.has_health &&
                         !stage_is_instagib(seat_context->stage, seat_context->model->rules);
    banner->health = death->details.health;
    banner->armor = death->details.armor;
}

static void describe_respawn(Banner *banner, const HudContext *hud, const VisibleTee *tee) {
    const int32_t wait = tee->core.respawn_wait - tee->core.dead_for;
    if (tee->player.eliminated) {
        BANNER_APPEND(banner->detail, "You are out until the next round");
    } else if (wait > 0) {
        BANNER_APPEND(banner->detail, "Respawn in %d", seconds_in(wait));
    } else {
        BANNER_APPEND(banner->detail, "%s to respawn",
                      input_state_key_label(hud->frame->input, ACTION_FIRE).text);
    }
}

bool kill_banner_describe_death(Banner *banner, const HudContext *hud) {
    const SeatContext *seat_context = hud->seat_context;
    const MessageLog *messages = hud->messages;
    const KillEntry *death = &messages->own_death;
    const VisibleTee *tee = seat_context->tee;
    const bool is_dead = tee != NULL && tee->core.state == TEE_DEAD;
    const bool is_known = death->victim_id == seat_context->self;
    const bool is_live = !seat_context->model->recorded;
    if (is_dead && is_known && !messages->has_respawned) {
        describe_killer(banner, hud, death);
    } else if (is_dead && is_live && tee->dead_for > KILL_EVENT_DELAY) {
        BANNER_APPEND(banner->title, "You died");
    } else if (is_known && death->age < DEATH_SECONDS &&
               (messages->own_kill.victim_id == NOBODY || death->age <= messages->own_kill.age)) {
        describe_killer(banner, hud, death);
        banner->opacity = opacity_at(death->age, DEATH_SECONDS);
    } else {
        return false;
    }
    banner->colour = COLOUR_DANGER;
    if (is_dead && is_live) {
        describe_respawn(banner, hud, tee);
    }
    return true;
}

// Starts the next part of the small line.
static char *next_part(Banner *banner) {
    if (banner->detail[0] != '\0') {
        BANNER_APPEND(banner->detail, " · ");
    }
    return banner->detail;
}

static void describe_victim(char *out, size_t size, const HudContext *hud, const KillEntry *kill) {
    if (kill->summary.kind == KILL_OF_TEAMMATE) {
        text_append(out, size, "Team kill: %s", kill->victim.text);
    } else if (hud->seat_context->model->recorded) {
        text_append(out, size, "%s got %s", kill->killer.text, kill->victim.text);
    } else {
        text_append(out, size, "You got %s", kill->victim.text);
    }
}

bool kill_banner_describe_kill(Banner *banner, const HudContext *hud) {
    const KillEntry *kill = &hud->messages->own_kill;
    const KillSummary summary = kill->summary;
    if (kill->killer_id != hud->seat_context->self || kill->age >= KILL_SECONDS) {
        return false;
    }
    const size_t size = sizeof banner->detail;
    if (summary.multi_kill > 1) {
        BANNER_APPEND(banner->title, summary.multi_kill == 2   ? "Double kill!"
                                     : summary.multi_kill == 3 ? "Triple kill!"
                                                               : "Multi-kill!");
        describe_victim(banner->detail, size, hud, kill);
    } else {
        describe_victim(banner->title, sizeof banner->title, hud, kill);
    }
    if (summary.streak > 0) {
        text_append(next_part(banner), size, "%d in a row", summary.streak);
    }
    if (summary.ended_streak > 0) {
        text_append(next_part(banner), size, "Ended their streak of %d", summary.ended_streak);
    }
    banner->colour = summary.kind == KILL_OF_TEAMMATE ? COLOUR_DANGER : COLOUR_GOLD;
    banner->portrait = tee_views_find(hud->tee_views, kill->victim_id);
    banner->face = FACE_PAIN;
    banner->opacity = opacity_at(kill->age, KILL_SECONDS);
    return true;
}

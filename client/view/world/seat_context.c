#include "client/view/world/seat_context.h"

#include "client/view/entities/entity_art.h"
#include "shared/sim/flag.h"
#include "shared/sim/race.h"

bool seat_context_get(const Model *model, int32_t seat, SeatContext *seat_context) {
    const PlayerId self = model->seats[seat].player;
    if (model->state != CONNECTION_PLAYING || self == NOBODY) {
        return false;
    }
    const Player *player = &model->now->players[self];
    const Stage *stage = &model->now->stages[player->stage];
    *seat_context = (SeatContext){.model = model,
                                  .seat = &model->seats[seat],
                                  .self = self,
                                  .player = player,
                                  .tee = model_tee(model, self),
                                  .stage_id = player->stage,
                                  .stage = stage,
                                  .mode = stage_mode(stage)};
    return true;
}

bool seat_context_get_for_event(const Model *model, int32_t seat, const Event *event,
                                SeatContext *seat_context) {
    return seat_context_get(model, seat, seat_context) && event->stage == seat_context->stage_id;
}

bool seat_context_is_contestant(const SeatContext *seat_context, PlayerId id) {
    const Player *player = &seat_context->model->now->players[id];
    return player->present && player->stage == seat_context->stage_id &&
           player->team != TEAM_SPECTATORS;
}

bool seat_context_is_spectating(const SeatContext *seat_context) {
    return seat_context->seat->free_camera ||
           (seat_context->player->stance != STANCE_PLAYING && !seat_context->model->recorded);
}

bool seat_context_can_rejoin(const SeatContext *seat_context) {
    return seat_context->player->team == TEAM_SPECTATORS ||
           seat_context->player->stance != STANCE_PLAYING;
}

Colour seat_context_name_colour(const SeatContext *seat_context, PlayerId id) {
    const Team team = id != NOBODY ? seat_context->model->now->players[id].team : TEAM_NONE;
    return colour_mix(team_colour(team), COLOUR_WHITE, 0.45F);
}

Weapon seat_context_pickup_weapon(const SeatContext *seat_context, const Spot *pickup) {
    return seat_context->mode->race ? race_pickup_weapon(pickup) : pickup->weapon;
}

Colour seat_context_flag_colour(const SeatContext *seat_context, int32_t index) {
    const Spot *flag = &seat_context->model->map->flags.items[index];
    return flag->team != TEAM_NONE ? team_colour(flag->team) : colour_rgb(flag->colour);
}

bool seat_context_carried_flag(const SeatContext *seat_context, PlayerId id, int32_t *index) {
    *index = flag_carried_by(seat_context->model->now, seat_context->model->map, id);
    return *index != NO_FLAG;
}

#include "view/outlook.h"

#include "figures/figures.h"
#include "sim/flag.h"
#include "sim/race.h"

bool outlook_take(const Model *model, int32_t seat, Outlook *outlook) {
    const PlayerId self = model->seats[seat].player;
    if (model->state != CONNECTION_PLAYING || self == NOBODY) {
        return false;
    }
    const Player *player = &model->now->players[self];
    const Stage *stage = &model->now->stages[player->stage];
    *outlook = (Outlook){.model = model,
                         .seat = &model->seats[seat],
                         .self = self,
                         .player = player,
                         .tee = model_tee(model, self),
                         .stage_id = player->stage,
                         .stage = stage,
                         .mode = stage_mode(stage)};
    return true;
}

bool outlook_take_for(const Model *model, int32_t seat, const Event *event, Outlook *outlook) {
    return outlook_take(model, seat, outlook) && event->stage == outlook->stage_id;
}

bool outlook_is_contestant(const Outlook *outlook, PlayerId id) {
    const Player *player = &outlook->model->now->players[id];
    return player->present && player->stage == outlook->stage_id && player->team != TEAM_SPECTATORS;
}

bool outlook_is_watching(const Outlook *outlook) {
    return outlook->seat->free_sight ||
           (outlook->player->stance != STANCE_PLAYING && !outlook->model->recorded);
}

bool outlook_may_return(const Outlook *outlook) {
    return outlook->player->team == TEAM_SPECTATORS || outlook->player->stance != STANCE_PLAYING;
}

Colour outlook_name_colour(const Outlook *outlook, PlayerId id) {
    const Team team = id != NOBODY ? outlook->model->now->players[id].team : TEAM_NONE;
    return colour_mix(team_colour(team), COLOUR_WHITE, 0.45F);
}

Weapon outlook_weapon_of(const Outlook *outlook, const Spot *pickup) {
    return outlook->mode->race ? race_weapon_of(pickup) : pickup->weapon;
}

Colour outlook_flag_colour(const Outlook *outlook, int32_t index) {
    const Spot *flag = &outlook->model->map->flags.items[index];
    return flag->team != TEAM_NONE ? team_colour(flag->team) : colour_rgb(flag->colour);
}

bool outlook_flag_of(const Outlook *outlook, PlayerId id, int32_t *index) {
    *index = flag_carried_by(outlook->model->now, outlook->model->map, id);
    return *index != NO_FLAG;
}

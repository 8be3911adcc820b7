#include "shared/sim/shot.h"
#include "shared/sim/map_rules.h"

Projectile shot_from_tee(const TeeStep *context) {
    return (Projectile){
        .shooter = context->id,
        .shot = context->tee->arms.shots,
        .stage = context->player->stage,
        .team = context->player->team,
        .weapon = context->tee->arms.in_hand,
        .origin = context->tee->position,
        .angle = context->tee->input.aim,
        .age = 1,
        .pellets = 1,
        .map_rules = context->race ? map_rules_at(context->step->map, context->tee->position) : 0};
}

Hit shot_hit(const Rules *rules, const Projectile *shot, PlayerId victim, Vec source) {
    return (Hit){.victim = victim,
                 .attacker = projectile_owner(shot),
                 .team = shot->team,
                 .weapon = shot->weapon,
                 .damage = rules_for(rules, projectile_owner(shot))->weapons[shot->weapon].damage,
                 .shot = projectile_identity(shot),
                 .source = source};
}

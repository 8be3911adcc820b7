// How the last match ended, what is played next, and tonight's standings. Demos have none of it.
#pragma once

#include "shared/net/protocol/message.h"
#include "shared/units/units.h"

typedef enum { REPLAY_OFF, REPLAY_AWAITED, REPLAY_PLAYING } ReplayState;

// While it plays, the model's tees, shots and flags on the podium's stage are the replay's.
typedef struct {
    ReplayState state;
    double progress; // from 0 to 1
    double speed;
    Vec2d camera;
} ReplayModel;

typedef struct {
    int32_t serial; // changes with each podium
    PodiumMessage podium;
    // Copies, since a player may leave and another take the slot.
    Profile podium_profiles[MAX_PODIUM], award_profiles[MAX_AWARDS];
    ReplayModel replay;
    NextMatchMessage vote;

    int32_t standings_count;
    StandingsRow standings[MAX_SENT_STANDINGS];
} EndingModel;

// False if it does not handle that kind of message. `profiles` is indexed by PlayerId.
bool ending_model_receive(EndingModel *ending, const Message *message, const Profile *profiles);

// Friend requests, friends and blocks.
#pragma once

#include "server/community/community_state.h"

RequestHandler handle_change_contact;

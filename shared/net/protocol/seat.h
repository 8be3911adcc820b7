// A connection has a seat for each of its local players.
#pragma once

enum { MAX_SEATS = 4, NO_SEAT = -1 };

// Why a StoreQuery was posted, which decides how its answer is shown.
#pragma once

typedef enum {
    PURPOSE_PLAYER_STATS, // /stats
    PURPOSE_TOP,          // /top
    PURPOSE_LEADERBOARD,  // /page leaderboard
    PURPOSE_PLACE,        // where a lap that was just stored ranks
    PURPOSE_GHOST,        // /ghost
    PURPOSE_RECORD,       // the fastest lap, which a client asks for by itself
} QueryPurpose;

enum { TOP_IN_CHAT = 5 }; // the rows that /top shows

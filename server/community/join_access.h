// How a player may reach a listed server.
#pragma once

typedef enum { JOIN_REFUSED, JOIN_BY_RELAY, JOIN_DIRECTLY } JoinAccess;

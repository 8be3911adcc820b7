// Both sides of the LAN search.
#pragma once

#include "shared/net/discovery/lan_responder.h"
#include "shared/net/discovery/lan_scanner.h"

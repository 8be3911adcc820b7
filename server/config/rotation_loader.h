// Loads maps and mods on a thread, so that no tick waits for one. The caller asks again until they
// are there.
#pragma once

#include "server/config/rotation.h"

typedef struct RotationLoader RotationLoader;

// Unless `threaded`, the first request is answered at once, so that tests are deterministic.
RotationLoader *rotation_loader_create(bool threaded);
void rotation_loader_destroy(RotationLoader *loader);

// As rotation_read. It also fails when the load has only begun, or is yet to end, and then the
// loader is busy. A result for other names is thrown away.
bool rotation_loader_take(RotationLoader *loader, const RotationNames *names, Rotation *rotation,
                          Error *error);

// Whether the last rotation_loader_take failed only because it was too early.
bool rotation_loader_is_busy(const RotationLoader *loader);

// False while a load is under way. Once it has returned true, the loader is not busy.
bool rotation_loader_poll(RotationLoader *loader);

// Throws away a result that was never taken, since its files may change.
void rotation_loader_forget(RotationLoader *loader);

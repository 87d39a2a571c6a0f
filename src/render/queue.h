// Every visible part of every model, posed and sorted once, to be drawn from several views.
#pragma once

#include "scene/view.h"

/// Takes the models as they are now, with the bound material in place of theirs if there is one.
/// Nothing may be destroyed until the last draw. On failure it logs, and the queue is empty.
void queue_gather(const char* function);

/// Returns how far along a unit direction the farthest point of any shadow caster lies, or
/// -infinity.
float queue_reach_casters(Vec3 direction);

/// Each of these draws what the bound camera sees.
void queue_draw_casters(const char* function);
void queue_draw_solid(const char* function);
void queue_draw_transparent(const char* function);

void queue_free(void);

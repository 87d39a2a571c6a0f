// RenderDoc, the graphics debugger, when it has started this program.
#pragma once

#include "base/base.h"

bool renderdoc_is_attached(void);

/// Has RenderDoc capture the next frame that is presented. False if it is not attached.
bool renderdoc_capture(void);

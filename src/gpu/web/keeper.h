// Stands between the engine and a browser's backend, which can map no memory and may lose its
// device at any moment.
#pragma once

#include "gpu/backend.h"

/// Returns a backend that runs `inner`, which needs no functions for windows or blocks.
const GpuBackend* keeper_wrap(const GpuBackend* inner);

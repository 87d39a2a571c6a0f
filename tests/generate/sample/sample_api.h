// A made-up API that tries out the annotations.
#pragma once

/// A constant that is text.
#define NATINY_TITLE "sample"

#include "natiny/probe.h"
#include "natiny/span.h"

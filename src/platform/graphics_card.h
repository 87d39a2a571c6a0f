// A guess at whether the machine has a GPU, made without loading a driver.
#pragma once

#include "base/base.h"

/// False if trying another graphics API cannot find hardware that the first one missed.
bool graphics_card_may_exist(void);

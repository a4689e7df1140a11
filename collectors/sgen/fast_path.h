#pragma once

#define GC_CARD_BARRIER
#include "common/bump_fast_path.h"

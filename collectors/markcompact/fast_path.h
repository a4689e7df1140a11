#pragma once

#include "common/bump_fast_path.h"

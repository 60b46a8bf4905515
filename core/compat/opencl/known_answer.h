#pragma once

#include "engine/known_answer.h"
#include "opencl/engine.h"

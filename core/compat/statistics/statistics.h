#pragma once

#include "backend/backend.h"
#include "base/control.h"
#include "measure/statistics.h"

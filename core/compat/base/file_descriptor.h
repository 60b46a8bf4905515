#pragma once

#include "platform/file_descriptor.h"

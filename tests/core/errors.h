#pragma once

#include "base/error.h"

#include <gmock/gmock.h>

/// Expects the statement to throw an `Error` whose message holds the text.
#define EXPECT_ERROR(statement, text)                                                                        \
    EXPECT_THAT([&] { statement; }, testing::ThrowsMessage<satin::Error>(testing::HasSubstr(text)))

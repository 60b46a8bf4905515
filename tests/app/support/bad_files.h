#pragma once

#include "support/temporary_folder.h"

#include <vector>

namespace satin::test {

/// Writes one good file of each format, and of each layout that has a decoder of its own. Gives their names.
std::vector<std::string> writeGoodFiles(const TemporaryFolder& folder);

struct OversizedFile {
    std::string name;
    /// As a message should give it.
    std::string size;
};

/// Writes one small file of each format whose header claims more than the limits.
std::vector<OversizedFile> writeOversizedFiles(const TemporaryFolder& folder);

} // namespace satin::test

#pragma once

#include "files/writing.h"
#include "metadata/tiff_description.h"
#include "output/web_options.h"

namespace satin {

/// The files of one export. The path `-` is standard output.
struct ExportFiles {
    std::filesystem::path result;
    /// For the result. `strip` and `overwrite` hold for the detail layer too.
    WriteOptions options;
    /// Where the 16-bit detail layer goes, or empty. Over the result in Linear Light, it restores the source.
    std::filesystem::path detail;
    /// Where the edit goes as a recipe, or empty. It replaces any older file. Masks that no file holds are
    /// saved beside it.
    std::filesystem::path recipe;
    /// Whether missing folders are made.
    bool makesFolders = false;
    /// For the result. Those that change pixels cannot go with a detail layer.
    WebOptions web;
    /// The file whose dates the result gets, or empty.
    std::filesystem::path datesFrom;
    /// Where the mask that the layers use goes, as 16-bit grey, or empty.
    std::filesystem::path mask;
    /// As `Permits::sourceKey`, for a result that replaces its source.
    std::string sourceKey;
    ResultNamer resultNamer = [](const std::string&) { return std::string(); };

    Permits permitsForResult() const { return {options.overwrite, makesFolders, sourceKey}; }
    Permits permitsForPictures() const
    {
        return {.overwrite = options.overwrite, .makeFolders = makesFolders};
    }
    Permits permitsForRecipe() const { return {.overwrite = true, .makeFolders = makesFolders}; }

    /// Throws now, before any work, what staging the files would throw at its start.
    void check() const;
};

/// Throws a Usage error unless the extension names a lossless format that holds 16 bits.
void checkDetailPath(const std::filesystem::path& path);
/// Throws a Usage error if the options would make a detail layer useless.
void checkDetailAllows(const WebOptions& web);

/// For a set of OME files: names the result of each after that of `source`, if its name has that file's in
/// it.
ResultNamer namerLike(const std::filesystem::path& source, const std::filesystem::path& result);

} // namespace satin

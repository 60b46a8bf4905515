#include "export/export_files.h"

#include "files/mask_file.h"

namespace satin {

void ExportFiles::check() const
{
    OutputSet trial;
    trial.add(result, permitsForResult());
    if (!detail.empty()) {
        checkDetailPath(detail);
        checkDetailAllows(web);
        trial.add(detail, permitsForPictures());
    }
    if (!mask.empty()) {
        checkMaskPath(mask);
        trial.add(mask, permitsForPictures());
    }
    if (!recipe.empty())
        trial.add(recipe, permitsForRecipe());
}

void checkDetailPath(const std::filesystem::path& path)
{
    if (!holdsSixteenBitsExactly(path))
        throw Error(
            Error::Kind::Usage,
            Message("detail-format", "%1: the detail layer needs 16 exact bits; use PNG or TIFF", path));
}

void checkDetailAllows(const WebOptions& web)
{
    if (web.changesPixels())
        throw Error(Error::Kind::Usage,
                    Message("detail-of-changed-result",
                            "a detail layer cannot restore a result that is resized or converted to sRGB"));
}

ResultNamer namerLike(const std::filesystem::path& source, const std::filesystem::path& result)
{
    return [own = bareNameOf(source), wanted = bareNameOf(result),
            ending = result.filename().string().substr(bareNameOf(result).size())](const std::string& other) {
        const std::size_t at = own.empty() ? std::string::npos : wanted.find(own);
        return at == std::string::npos || other.empty()
                   ? ""
                   : std::string(wanted).replace(at, own.size(), bareNameOf(other)) + ending;
    };
}

} // namespace satin

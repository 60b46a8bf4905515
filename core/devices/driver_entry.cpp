#include "devices/driver_entry.h"

#include "base/folder_entries.h"
#include "base/text.h"
#include "platform/machine.h"
#include "platform/shared_library.h"
#include "platform/system.h"
#include "platform/this_process.h"

#include <algorithm>
#include <filesystem>

namespace satin {
namespace {

namespace fs = std::filesystem;

DriverEntry entryIn(const fs::path& file)
{
    std::error_code ignored;
    const std::string text = fs::is_regular_file(file, ignored) ? fileText(file) : "";
    return {file.string(), std::string(split(text, '\n').front())};
}

std::vector<DriverEntry> entriesIn(const fs::path& folder)
{
    std::vector<DriverEntry> entries;
    for (const fs::path& file : entriesOf(folder)) {
        if (file.extension() == ".icd")
            entries.push_back(entryIn(file));
    }
    return entries;
}

std::vector<DriverEntry> vendorEntries(const DriverPlaces& places)
{
    const fs::path vendors = places.vendors.empty() ? places.systemFolder : places.vendors;
    std::error_code ignored;
    if (places.vendors.empty() || fs::is_directory(vendors, ignored))
        return entriesIn(vendors);
    if (vendors.extension() == ".icd") {
        const fs::path installed = places.systemFolder / vendors;
        return {entryIn(fs::exists(installed, ignored) ? installed : vendors)};
    }
    // Pointing at a folder that is not there is the usual way to hide every driver.
    if (vendors.filename().string().find(".so") == std::string::npos)
        return {};
    return {{"OCL_ICD_VENDORS", vendors.string()}};
}

std::string stampOf(const fs::path& file)
{
    std::error_code error;
    const fs::file_time_type changed = fs::last_write_time(file, error);
    if (error)
        return "-";
    return std::to_string(fs::file_size(file, error)) + "." +
           std::to_string(changed.time_since_epoch().count());
}

} // namespace

std::string DriverEntry::fingerprint() const
{
    std::vector<std::string> parts{SATIN_VERSION, library, stampOf(origin)};
    for (const fs::path& file : platform::filesBehindLibrary(library))
        parts.push_back(stampOf(file));
    // A GPU's driver is half in the system's kernel. And one that failed under a `ulimit` may do well
    // without.
    parts.push_back(platform::kernelDriverVersions());
    parts.push_back(std::to_string(platform::fileSizeLimit()));
    for (const std::uint64_t limit : platform::memoryLimits())
        parts.push_back(std::to_string(limit));
    return joined(parts, "\n");
}

DriverPlaces DriverPlaces::fromEnvironment()
{
    DriverPlaces places{environmentText("OCL_ICD_FILENAMES"), environmentText("OCL_ICD_VENDORS")};
    if (const std::string folder = environmentText("OPENCL_VENDOR_PATH"); !folder.empty())
        places.systemFolder = folder;
    return places;
}

std::vector<DriverEntry> findDrivers(const DriverPlaces& places)
{
    std::vector<DriverEntry> named = vendorEntries(places);
    for (const std::string_view library : split(places.fileNames, ':')) {
        if (!library.empty())
            named.push_back({"OCL_ICD_FILENAMES", std::string(library)});
    }
    std::vector<DriverEntry> drivers;
    for (const DriverEntry& entry : named) {
        const auto same = [&](const DriverEntry& other) {
            std::error_code ignored;
            return !entry.library.empty() &&
                   (other.library == entry.library || fs::equivalent(other.library, entry.library, ignored));
        };
        if (std::none_of(drivers.begin(), drivers.end(), same))
            drivers.push_back(entry);
    }
    return drivers;
}

std::vector<DriverEntry> installedDrivers()
{
    if (platform::isWindows)
        return {{"Windows", platform::openClLoader}};
    return findDrivers(DriverPlaces::fromEnvironment());
}

} // namespace satin

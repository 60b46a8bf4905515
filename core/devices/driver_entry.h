#pragma once

#include <string>
#include <vector>

namespace satin {

/// An OpenCL driver as the system names it, before anything is loaded.
struct DriverEntry {
    /// The `.icd` file, or the environment variable, that names it.
    std::string origin;
    /// A path, or a name for the dynamic linker to find. Empty if the file names nothing.
    std::string library;

    /// Changes when the driver does, or something that decides whether it can work.
    std::string fingerprint() const;
};

/// The variables that either OpenCL loader reads. Satin honours all of them, whichever loader it runs on.
struct DriverPlaces {
    /// OCL_ICD_FILENAMES: libraries, separated by colons, that count besides the others.
    std::string fileNames;
    /// OCL_ICD_VENDORS: a folder of `.icd` files, one such file, or one library, in place of `systemFolder`.
    std::string vendors;
    /// OPENCL_VENDOR_PATH, if that is set.
    std::string systemFolder = "/etc/OpenCL/vendors";

    static DriverPlaces fromEnvironment();
};

/// Each library once.
std::vector<DriverEntry> findDrivers(const DriverPlaces& places);

/// This machine's. On Windows the loader finds the drivers through the graphics adapters, and cannot be held
/// to one of them, so it stands for them all.
std::vector<DriverEntry> installedDrivers();

} // namespace satin

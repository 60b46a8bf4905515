#pragma once

// What a program and its worker say to each other. The worker greets, then answers each request with any
// number of `DriverStage`s and `Trial`s, and one other reply. Pixels travel as descriptors of shared memory,
// beside the request.

#include "backend/backend.h"
#include "backend/driver_stage.h"
#include "base/error.h"
#include "hardware/platform_info.h"

#include <variant>

namespace satin::worker {

/// Changes with the messages' layout, so that a program never misreads another release's worker.
inline constexpr std::uint32_t protocolVersion = 6;

struct SharedImage {
    std::uint64_t memoryId = 0;
    std::uint64_t revision = 0;
    Size size;
    PixelFormat format;
};

struct ListRequest {
    /// The driver's library, or empty to load none.
    std::string library;
};

struct OpenRequest {
    /// Counts the devices of all the listing's platforms, in order.
    std::uint32_t device = 0;
    std::string kernelCacheFolder;
    /// At least one, and the preferred one first.
    std::vector<KernelShape> shapes{};
    /// The names of earlier `Trial`s that failed.
    std::vector<std::string> failedPrograms{};
};

struct PrepareRequest {
    PixelFormat format;
};

struct SharedEffect {
    Operation operation;
    Blend blend;
    /// Each mask's descriptor follows those of the source and the target.
    std::optional<SharedImage> mask;
    Point maskOrigin;
};

struct ApplyRequest {
    SharedImage source;
    SharedImage target;
    Rect rect;
    Point origin;
    std::vector<SharedEffect> effects;
};

struct TallyRequest {
    SharedImage source;
    Rect rect;
    TallySettings settings;
};

struct WaveformRequest {
    SharedImage source;
    Rect rect;
    WaveformSettings settings;
};

/// Names memory that its owner has freed, so that the worker unmaps it too.
struct ForgetRequest {
    std::vector<std::uint64_t> memoryIds;
};

using Request = std::variant<ListRequest, OpenRequest, PrepareRequest, TallyRequest, ApplyRequest,
                             WaveformRequest, ForgetRequest>;

struct Greeting {
    std::uint32_t version = protocolVersion;
    /// The path of the OpenCL loader that the worker runs on.
    std::string loader;
};

struct Listing {
    /// Why the system could not load the driver's library, or empty.
    std::string loadProblem;
    std::vector<PlatformInfo> platforms;
    /// The file that the library's name led to.
    std::string file;
};

struct Failure {
    Error::Kind kind = Error::Kind::Device;
    Message message;
    std::string details;
};

/// Stands for `KernelsFailed`.
struct NoKernels {};

/// Names the programs that the next stages build and test, so that a failure can be held against them alone.
struct Trial {
    std::string programs;
};

/// `Timing` is the reply to whatever has no other result.
using Reply =
    std::variant<Greeting, DriverStage, Listing, Timing, Tally, Failure, Trial, Waveform, NoKernels>;

std::string encode(Request request);
std::string encode(Reply reply);

/// A driver may have damaged the worker's memory, so these trust nothing: they throw a Device error for
/// bytes that `encode` would not write.
Request decodeRequest(std::string_view bytes);
Reply decodeReply(std::string_view bytes);

} // namespace satin::worker

# The 81 headers that 22e371c installs, each after those that it includes. Never change this list.
#
# INCLUDES are the released headers that it includes, TYPES the classes that it defines, and NAMES all else that it
# declares in its NAMESPACE. SYSTEM has one or two names from each system header that it includes.

released_header(backend/device_info.h NAMESPACE satin
    TYPES DeviceInfo
    NAMES DeviceType nameOf
    SYSTEM std::uint64_t std::to_string std::string_view)
released_header(base/stopwatch.h NAMESPACE satin
    TYPES Stopwatch
    NAMES Milliseconds
    SYSTEM std::chrono::steady_clock)
released_header(filter/blur_settings.h NAMESPACE satin
    TYPES BlurSettings
    NAMES parseRadius parseThreshold formatThreshold
    SYSTEM std::to_string std::string_view)
released_header(base/file_descriptor.h NAMESPACE satin
    TYPES FileDescriptor
    SYSTEM ::close ::pipe std::exchange)
released_header(image/shared_memory.h NAMESPACE satin
    INCLUDES base/file_descriptor.h
    TYPES SharedMemory
    SYSTEM std::byte std::uint64_t)
released_header(image/geometry.h NAMESPACE satin
    TYPES Point Size Rect
    SYSTEM std::sort std::uint64_t)
released_header(image/pixel_format.h NAMESPACE satin
    TYPES PixelFormat
    NAMES Channels Depth withSampleType
    SYSTEM std::uint64_t)
released_header(image/view.h NAMESPACE satin
    INCLUDES image/geometry.h image/pixel_format.h
    NAMES BasicView View MutableView copyPixels samePixels isOpaque
    SYSTEM std::byte std::is_same_v)
released_header(image/image.h NAMESPACE satin
    INCLUDES image/shared_memory.h image/view.h
    TYPES Image
    NAMES maximumSide maximumPixels checkImageSize
    SYSTEM std::atomic std::shared_ptr)
released_header(statistics/weights.h NAMESPACE satin
    TYPES Weights
    SYSTEM std::uint64_t std::to_string std::string_view)
released_header(statistics/tally.h NAMESPACE satin
    INCLUDES image/pixel_format.h statistics/weights.h
    TYPES TallySettings Tally
    NAMES Histogram
    SYSTEM std::array std::uint64_t std::vector)
released_header(backend/backend.h NAMESPACE satin
    INCLUDES backend/device_info.h base/stopwatch.h filter/blur_settings.h image/image.h statistics/tally.h
    TYPES Timing Backend
    NAMES checkBlurArguments checkRegion)
released_header(backend/platform_info.h NAMESPACE satin
    INCLUDES backend/device_info.h
    TYPES PlatformInfo
    SYSTEM std::vector)
released_header(backend/stage.h NAMESPACE satin
    NAMES Stage StageHandler describe
    SYSTEM std::uint64_t std::function std::string_view)
released_header(base/control.h NAMESPACE satin
    TYPES Control
    SYSTEM std::function std::stop_source)
released_header(base/disk_cache.h NAMESPACE satin
    TYPES DiskCache
    SYSTEM std::filesystem::path std::optional std::to_string std::string_view)
released_header(base/error.h NAMESPACE satin
    TYPES Error
    SYSTEM std::runtime_error std::to_string std::exchange)
released_header(base/folder_entries.h NAMESPACE satin
    NAMES entriesOf
    SYSTEM std::sort std::filesystem::path std::vector)
released_header(base/hash.h NAMESPACE satin
    NAMES hashOf
    SYSTEM std::uint64_t std::to_string std::string_view)
released_header(base/parallel.h NAMESPACE satin
    NAMES coreCount parallelFor parallelRows
    SYSTEM std::function)
released_header(base/rounding.h NAMESPACE satin
    NAMES addRounded piecesOf roundedUp
    SYSTEM std::uint64_t)
released_header(base/text.h NAMESPACE satin
    NAMES trimmed lowered split joined parseInteger parseDecimal environmentText fileText
    SYSTEM std::optional std::to_string std::string_view std::vector)
released_header(base/vectorised.h
    MACROS SATIN_VECTORISED)
released_header(filter/blur_plan.h NAMESPACE satin
    INCLUDES filter/blur_settings.h image/pixel_format.h
    TYPES Packing BlurPlan
    NAMES Method
    SYSTEM std::sort std::uint64_t std::strtol std::optional)
released_header(builtin/plane.h NAMESPACE satin::builtin
    INCLUDES filter/blur_plan.h image/view.h
    TYPES Plane TileChannel
    SYSTEM std::vector)
released_header(builtin/builtin_backend.h NAMESPACE satin
    INCLUDES backend/backend.h builtin/plane.h
    TYPES BuiltinBackend)
released_header(builtin/counting.h NAMESPACE satin::builtin
    INCLUDES image/view.h statistics/tally.h
    NAMES countPixels)
released_header(builtin/direct_sums.h NAMESPACE satin::builtin
    INCLUDES builtin/plane.h
    NAMES directRun sumDirectly sumOneWindow)
released_header(builtin/level_sums.h NAMESPACE satin::builtin
    INCLUDES builtin/plane.h
    NAMES levelStrip sumByLevel)
released_header(builtin/vectors.h NAMESPACE satin::builtin
    NAMES Vector lanes Lanes laneNumbers load loadLanes weightsOf roundedMean8
    SYSTEM std::uint64_t std::memcpy)
released_header(filter/level_scale.h NAMESPACE satin
    INCLUDES filter/blur_plan.h
    TYPES LevelScale)
released_header(filter/level_interpolation.h NAMESPACE satin
    INCLUDES filter/level_scale.h
    TYPES LevelSums WindowSums
    NAMES interpolateLevels
    SYSTEM std::sort std::strtol)
released_header(builtin/level_terms.h NAMESPACE satin::builtin
    INCLUDES builtin/vectors.h filter/level_interpolation.h
    TYPES PackedLevels WideLevels
    NAMES Sums widened ScaledLevels
    SYSTEM std::array)
released_header(builtin/wide_sums.h NAMESPACE satin::builtin
    INCLUDES builtin/vectors.h
    NAMES WideSums)
released_header(devices/driver_entry.h NAMESPACE satin
    TYPES DriverEntry DriverPlaces
    NAMES findDrivers
    SYSTEM std::to_string std::vector)
released_header(worker/channel.h NAMESPACE satin::worker
    INCLUDES base/file_descriptor.h
    TYPES Channel
    NAMES Deadline
    SYSTEM std::chrono::steady_clock std::optional std::span std::stop_source std::to_string std::vector)
released_header(worker/child_process.h NAMESPACE satin::worker
    INCLUDES base/file_descriptor.h
    TYPES ChildProcess
    SYSTEM ::pid_t std::filesystem::path std::map std::optional std::to_string)
released_header(worker/messages.h NAMESPACE satin::worker
    INCLUDES backend/backend.h backend/platform_info.h backend/stage.h base/error.h
    TYPES SharedImage ListRequest OpenRequest PrepareRequest BlurRequest TallyRequest Greeting Listing Failure
    NAMES protocolVersion socketDescriptor Request Reply encode decodeRequest decodeReply
    SYSTEM std::variant)
released_header(worker/worker.h NAMESPACE satin::worker
    INCLUDES worker/channel.h worker/child_process.h worker/messages.h
    TYPES WorkerSetup Worker)
released_header(devices/device_setup.h NAMESPACE satin
    INCLUDES base/disk_cache.h devices/driver_entry.h worker/worker.h
    TYPES DeviceSetup)
released_header(devices/devices.h NAMESPACE satin
    INCLUDES backend/backend.h
    TYPES Notice Diagnosis Devices
    NAMES DriverSet DeviceSetup NoticeHandler OnFailure
    SYSTEM std::function std::shared_ptr std::vector)
released_header(devices/driver_report.h NAMESPACE satin
    INCLUDES backend/platform_info.h devices/driver_entry.h
    TYPES DriverReport)
released_header(devices/hardware.h NAMESPACE satin
    TYPES Hardware
    NAMES GpuMaker
    SYSTEM std::filesystem::path std::to_string std::vector)
released_header(devices/doctor.h NAMESPACE satin
    INCLUDES devices/driver_report.h devices/hardware.h
    TYPES Findings
    NAMES DriverSet examine adviceFor writeReport
    SYSTEM std::map std::shared_ptr)
released_header(devices/driver_set.h NAMESPACE satin
    INCLUDES devices/device_setup.h devices/driver_report.h
    TYPES DriverSet
    SYSTEM std::mutex)
released_header(devices/persistent_backend.h NAMESPACE satin
    INCLUDES backend/backend.h
    TYPES PersistentBackend
    SYSTEM std::function)
released_header(worker/forwarded_backend.h NAMESPACE satin::worker
    INCLUDES worker/worker.h
    TYPES ForwardedBackend)
released_header(devices/guarded_backend.h NAMESPACE satin
    INCLUDES devices/driver_set.h devices/persistent_backend.h worker/forwarded_backend.h
    TYPES GuardedBackend
    NAMES startDevice)
released_header(devices/fallback_backend.h NAMESPACE satin
    INCLUDES devices/devices.h devices/guarded_backend.h
    TYPES FallbackBackend)
released_header(devices/team_backend.h NAMESPACE satin
    INCLUDES devices/devices.h
    TYPES TeamBackend
    SYSTEM std::optional)
released_header(filter/auto_threshold.h NAMESPACE satin
    INCLUDES image/view.h
    NAMES suggestThreshold)
released_header(filter/batches.h NAMESPACE satin
    INCLUDES backend/device_info.h base/stopwatch.h filter/blur_settings.h image/geometry.h image/pixel_format.h
    TYPES Batches
    SYSTEM std::optional)
released_header(filter/settings.h NAMESPACE satin
    INCLUDES filter/blur_settings.h
    TYPES TonalRange Settings
    NAMES Mode parseMode parsePasses parseAmount parseTonalRange nameOf)
released_header(filter/blend.h NAMESPACE satin
    INCLUDES filter/settings.h image/image.h
    NAMES checkMask blend tonalShare detailLayer)
released_header(filter/brightness.h NAMESPACE satin
    INCLUDES image/image.h
    NAMES brightnessOf setBrightness)
released_header(filter/render.h NAMESPACE satin
    INCLUDES backend/backend.h base/control.h filter/settings.h
    TYPES RenderReport
    NAMES smooth render)
released_header(image/tile_grid.h NAMESPACE satin
    INCLUDES base/rounding.h image/geometry.h
    TYPES TileGrid)
released_header(opencl/api.h NAMESPACE satin::opencl
    NAMES describeStatus check checked query
    SYSTEM cl::CommandQueue ::clFinish std::to_string std::string_view
    MACROS CL_HPP_TARGET_OPENCL_VERSION CL_HPP_MINIMUM_OPENCL_VERSION)
released_header(opencl/device_value.h NAMESPACE satin::opencl
    INCLUDES opencl/api.h
    NAMES DeviceScalar DeviceVector DeviceValue
    SYSTEM std::has_single_bit std::is_same_v)
released_header(opencl/queue.h NAMESPACE satin::opencl
    INCLUDES backend/device_info.h base/stopwatch.h opencl/api.h
    TYPES Queue Interval
    SYSTEM std::shared_ptr)
released_header(opencl/buffer.h NAMESPACE satin::opencl
    INCLUDES base/error.h opencl/device_value.h opencl/queue.h
    NAMES Buffer ScratchBuffer
    SYSTEM std::optional std::span)
released_header(opencl/device_image.h NAMESPACE satin::opencl
    INCLUDES image/view.h opencl/buffer.h
    TYPES DeviceImage)
released_header(opencl/kernel.h NAMESPACE satin::opencl
    INCLUDES opencl/buffer.h
    TYPES Program Grid KernelBase
    NAMES Kernel
    SYSTEM std::array)
released_header(opencl/program_cache.h NAMESPACE satin::opencl
    INCLUDES base/disk_cache.h opencl/kernel.h
    TYPES ProgramRecipe ProgramCache
    SYSTEM std::map std::tuple)
released_header(opencl/tuning.h NAMESPACE satin::opencl
    INCLUDES filter/blur_plan.h opencl/program_cache.h
    TYPES Tuning
    NAMES Shape)
released_header(opencl/blur_job.h NAMESPACE satin::opencl
    INCLUDES filter/level_scale.h opencl/device_image.h opencl/tuning.h
    TYPES BlurJob
    NAMES BlurKernel blurRecipe vectorOf)
released_header(opencl/cpu_blur.h NAMESPACE satin::opencl
    INCLUDES opencl/blur_job.h
    TYPES CpuBlur)
released_header(opencl/gpu_blur.h NAMESPACE satin::opencl
    INCLUDES opencl/blur_job.h
    TYPES GpuBlur)
released_header(opencl/tally_kernel.h NAMESPACE satin::opencl
    INCLUDES opencl/device_image.h opencl/tuning.h statistics/tally.h
    TYPES TallyKernel)
released_header(opencl/engine.h NAMESPACE satin::opencl
    INCLUDES opencl/cpu_blur.h opencl/gpu_blur.h opencl/tally_kernel.h
    TYPES Engine)
released_header(opencl/transfers.h NAMESPACE satin::opencl
    INCLUDES image/image.h opencl/device_image.h
    TYPES Transfers)
released_header(opencl/in_place_transfers.h NAMESPACE satin::opencl
    INCLUDES opencl/transfers.h
    TYPES InPlaceTransfers)
released_header(opencl/known_answer.h NAMESPACE satin::opencl
    INCLUDES opencl/engine.h
    NAMES checkKnownAnswer)
released_header(opencl/staging_slot.h NAMESPACE satin::opencl
    INCLUDES opencl/device_image.h
    TYPES StagingSlot)
released_header(opencl/staged_transfers.h NAMESPACE satin::opencl
    INCLUDES opencl/staging_slot.h opencl/transfers.h
    TYPES StagedTransfers
    SYSTEM std::list)
released_header(opencl/opencl_backend.h NAMESPACE satin::opencl
    INCLUDES backend/backend.h backend/stage.h opencl/engine.h opencl/in_place_transfers.h opencl/staged_transfers.h
    TYPES OpenClBackend
    NAMES representativePlans
    SYSTEM std::set)
released_header(opencl/platforms.h NAMESPACE satin::opencl
    INCLUDES backend/platform_info.h opencl/api.h
    TYPES Survey
    NAMES surveyPlatforms describe)
released_header(statistics/comparison.h NAMESPACE satin
    INCLUDES image/view.h statistics/weights.h
    NAMES psnr luminanceProfile
    SYSTEM std::optional std::vector)
released_header(statistics/noise.h NAMESPACE satin
    INCLUDES image/view.h
    NAMES estimateNoise
    SYSTEM std::optional)
released_header(statistics/statistics.h NAMESPACE satin
    INCLUDES backend/backend.h base/control.h
    TYPES Figures StatisticsSettings Statistics
    NAMES measure percentile parseRegion
    SYSTEM std::optional)
released_header(worker/service.h NAMESPACE satin::worker
    INCLUDES worker/channel.h
    NAMES serve)

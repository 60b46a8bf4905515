// `satin._engine`, the private half of the package. satin/_engine.pyi lists what it offers, and the Python
// files beside that are the interface.

#include "devices/devices.h"
#include "figures/statistics_text.h"
#include "python/arrays.h"
#include "python/own_queue.h"
#include "python/runner.h"
#include "recipes/presets.h"
#include "stages/stages.h"
#include "storage/unicode.h"

#include <nlohmann/json.hpp>
#include <pybind11/stl.h>

namespace satin::python {
namespace {

namespace py = pybind11;
using namespace py::literals;

using Range = std::optional<std::string>;

std::optional<ValueRange> rangeOf(const Range& text)
{
    return text ? std::optional(parseRange(*text)) : std::nullopt;
}

Mask maskOf(const py::buffer& grey)
{
    return Mask(Array(grey).pixels().readOnly());
}

/// Those of the visible layers, by their places.
std::map<std::size_t, py::bytes> unreadMasksOf(const Edit& edit)
{
    std::map<std::size_t, py::bytes> files;
    for (std::size_t index = 0; index < edit.layers.size(); ++index) {
        if (const Mask& mask = edit.layers[index].mask;
            edit.layers[index].visible && !mask.exists() && !mask.file().empty())
            files.emplace(index, mask.file().string());
    }
    return files;
}

void renderArray(Edit edit, const py::buffer& source, const py::buffer& target, const Place& place,
                 const Range& range)
{
    const Array input(source);
    const Array output(target, /*isWritten=*/true);
    const std::optional<ValueRange> values = rangeOf(range);
    const PixelFormat format = values ? PixelFormat{Channels::Rgb, Depth::Sixteen} : input.pixels().format;
    runOn(place, input.size().area() * typicalCostOf(edit, format),
          [&](Backend& backend, bool isInWorker, const Control& control) {
              Source picture(input, values);
              if (isInWorker)
                  picture.share();
              Pipeline pipeline{{picture.image().alias()}, std::move(edit)};
              pipeline.picture.samples = picture.samples();
              if (!picture.image().memory())
                  pipeline.target = Image::borrow(output.pixels());
              if (!runStages(pipeline, Stage::Layers, control, &backend))
                  return;
              const Image& result = pipeline.picture.image;
              if (picture.samples() != nullptr)
                  output.fill(picture.samples()->changedTo(result.view()));
              else if (result.memory())
                  copyPixels(result.view(), output.pixels());
          });
}

/// The figures as JSON, and the histograms: that of luminance, and then any of the channels.
std::pair<std::string, std::vector<Histogram>>
measureArray(const py::buffer& source, const Place& place, const Range& range, const std::string& weights,
             const std::optional<std::string>& region, const std::optional<py::buffer>& mask, bool linear)
{
    const Array input(source);
    const std::optional<ValueRange> values = rangeOf(range);
    const StatisticsSettings settings{Weights::parse(weights),
                                      region ? std::optional(parseRegion(*region)) : std::nullopt, linear};
    const Mask inside = mask ? maskOf(*mask) : Mask();
    std::optional<PictureStatistics> statistics;
    runOn(place, input.size().area(), [&](Backend& backend, bool isInWorker, const Control& control) {
        Source picture(input, values);
        if (isInWorker && !inside.exists())
            picture.share();
        const Area area(picture.image(), settings.region, inside);
        if (area.isMaskedOut())
            throw py::value_error("the mask is empty: no pixel of it is at least half white");
        const PictureMeter meter(picture.image().format(), {}, picture.samples().get(), settings.weights,
                                 settings.linear);
        statistics = meter.measure(backend, area, control);
    });
    std::vector histograms(1, statistics.value().tally.luminance);
    std::ranges::copy(statistics.value().tally.channels, std::back_inserter(histograms));
    return {jsonLineOf(statisticsFields("", input.size(), statistics.value())), std::move(histograms)};
}

py::list listDevices()
{
    Devices devices;
    std::vector<DeviceInfo> found;
    runInterruptibly([&](const Control&) { found = devices.list(); }, [&devices] { devices.shutDown(); });
    py::list list;
    for (const DeviceInfo& device : found) {
        list.append(py::dict("id"_a = validUtf8(device.id), "name"_a = validUtf8(device.name),
                             "platform"_a = validUtf8(device.platform), "type"_a = nameOf(device.type),
                             "usable"_a = device.usable(),
                             "problem"_a = device.usable() ? std::nullopt
                                                           : std::optional(validUtf8(device.problem.text())),
                             "compute_units"_a = device.computeUnits, "memory_bytes"_a = device.memoryBytes));
    }
    return list;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 asks for this signature.
void raiseInPython(std::exception_ptr thrown)
try {
    if (thrown)
        std::rethrow_exception(thrown);
} catch (const Error& error) {
    const py::object deviceError = py::module_::import("satin._engine").attr("DeviceError");
    const std::map<Error::Kind, PyObject*> types{{Error::Kind::Usage, PyExc_ValueError},
                                                 {Error::Kind::File, PyExc_OSError},
                                                 {Error::Kind::Device, deviceError.ptr()},
                                                 {Error::Kind::Memory, PyExc_MemoryError}};
    const std::string details = error.details().empty() ? "" : "\n" + error.details();
    PyErr_SetString(types.at(error.kind()), validUtf8(error.what() + details).c_str());
}

void define(py::module_& module)
{
    module.attr("version") = SATIN_VERSION;
    module.attr("DeviceError") = py::reinterpret_steal<py::object>(
        PyErr_NewExceptionWithDoc("satin.DeviceError", "A device or its driver is missing, or has failed.",
                                  PyExc_RuntimeError, nullptr));
    py::register_local_exception_translator(raiseInPython);

    py::class_<Edit>(module, "Edit")
        .def_static("parse", [](const std::string& text) { return parseRecipe(text); })
        .def_static("read", [](const std::string& path) { return readRecipeAlone(path); })
        .def_static("preset", [](const std::string& name) { return Presets().find(name).edit; })
        .def("range",
             [](const Edit& edit) {
                 const std::optional<ValueRange> range = edit.interpretation.range;
                 return range ? std::optional(std::pair(range->low, range->high)) : std::nullopt;
             })
        .def("unread_masks", unreadMasksOf)
        .def("set_mask", [](Edit& edit, std::size_t layer, const py::buffer& grey) {
            edit.layers.at(layer).mask = maskOf(grey);
        });

    py::class_<DeviceArray>(module, "DeviceArray")
        .def(py::init<std::uintptr_t, int, int, int, int, std::size_t, std::size_t>());
    py::class_<OwnQueue>(module, "OwnQueue")
        .def(py::init<std::uintptr_t>())
        .def("render", [](OwnQueue& queue, Edit edit, const DeviceArray& source, const DeviceArray& target) {
            runInterruptibly(
                [&](const Control& control) { queue.render(std::move(edit), source, target, control); });
        });

    module.def("render", renderArray);
    module.def("measure", measureArray);
    module.def("devices", listDevices);
}

} // namespace
} // namespace satin::python

PYBIND11_MODULE(_engine, module) // NOLINT
{
    satin::python::define(module);
}

// Registers each of Satin's operations with GEGL, as `satin:` and its name. GEGL calls from C, so no
// exception may leave these functions.

#include "gegl/filter.h"
#include "gegl/properties.h"

#include <gegl-plugin.h>

namespace satin::gegl {
namespace {

struct Class {
    GeglOperationFilterClass parent;
    const Operation* operation;
};

struct Instance {
    GeglOperationFilter parent;
    /// Owned. GObject runs no constructors.
    Filter* filter;
};

/// The operation's own properties follow, in the order of its table.
enum Property : guint { Device = 1, FirstParameter };

Filter& filterOf(void* instance)
{
    return *static_cast<Instance*>(instance)->filter;
}

const Parameter& parameterOf(GObject* object, guint property)
{
    return settingsOf(*reinterpret_cast<Class*>(G_OBJECT_GET_CLASS(object))->operation)
        .at(property - FirstParameter)
        .parameter;
}

GeglRectangle pictureOf(GeglOperation* operation)
{
    const GeglRectangle* box = gegl_operation_source_get_bounding_box(operation, "input");
    return box != nullptr ? *box : GeglRectangle{};
}

void setProperty(GObject* object, guint property, const GValue* value, GParamSpec* /*spec*/)
try {
    if (property == Device) {
        const char* name = g_value_get_string(value);
        return filterOf(object).setDevice(name != nullptr ? name : "auto");
    }
    const Parameter& parameter = parameterOf(object, property);
    filterOf(object).setValue(parameter.key, stepsIn(*value, parameter));
} catch (const std::exception& error) {
    g_warning("Satin: %s", error.what());
}

void getProperty(GObject* object, guint property, GValue* value, GParamSpec* /*spec*/)
{
    if (property == Device)
        return g_value_set_string(value, filterOf(object).device().c_str());
    const Parameter& parameter = parameterOf(object, property);
    putSteps(*value, parameter, filterOf(object).valueOf(parameter.key));
}

void finalize(GObject* object)
{
    delete &filterOf(object);
    G_OBJECT_CLASS(g_type_class_peek(GEGL_TYPE_OPERATION_FILTER))->finalize(object);
}

void prepare(GeglOperation* operation)
{
    const Babl* format = workingFormatFor(gegl_operation_get_source_format(operation, "input"));
    gegl_operation_set_format(operation, "input", format);
    gegl_operation_set_format(operation, "output", format);
}

gboolean process(GeglOperation* operation, GeglBuffer* input, GeglBuffer* output, const GeglRectangle* part,
                 gint /*level*/)
try {
    if (input != nullptr)
        filterOf(operation).process(input, gegl_operation_get_format(operation, "output"), *part,
                                    pictureOf(operation), output);
    return TRUE;
} catch (const std::exception& error) {
    // The picture is then left as it was, and not blank.
    g_warning("Satin: %s", error.what());
    gegl_buffer_copy(input, part, GEGL_ABYSS_NONE, output, part);
    return TRUE;
}

void describe(GeglOperationClass* type, const Operation& operation)
{
    const bool isBlur = std::holds_alternative<SurfaceBlur>(operation);
    const std::string name = "satin:" + std::string(nameOf(operation));
    const std::string title = titleOf(operation).text() + " (Satin)";
    gegl_operation_class_set_keys(
        type, "name", name.c_str(), "title", title.c_str(), "license", "GPL3+", "categories",
        isBlur ? "blur:enhance" : "enhance:noise-reduction", "description",
        isBlur ? "Smooths surfaces and keeps edges, Photoshop-style"
               : "Measures the picture's noise and removes it",
        // GIMP 3 reads these two.
        "gimp:menu-path", isBlur ? "<Image>/Filters/Blur" : "<Image>/Filters/Enhance", "gimp:menu-label",
        (title + "...").c_str(), nullptr);
}

void initialiseClass(void* type, void* data)
{
    const Operation& operation =
        *(static_cast<Class*>(type)->operation = static_cast<const Operation*>(data));
    GObjectClass* object = G_OBJECT_CLASS(type);
    object->set_property = setProperty;
    object->get_property = getProperty;
    object->finalize = finalize;
    for (guint property = FirstParameter; const Setting& setting : settingsOf(operation)) {
        // A buffer has no quantisation tables for that slider to go by.
        if (setting.parameter.key != "jpeg")
            g_object_class_install_property(object, property,
                                            specOf(setting.parameter, G_OBJECT_CLASS_NAME(type)));
        ++property;
    }
    g_object_class_install_property(object, Device, deviceSpec());

    GeglOperationClass* base = GEGL_OPERATION_CLASS(type);
    // The engine has threads of its own.
    base->threaded = FALSE;
    base->prepare = prepare;
    base->get_required_for_output = [](GeglOperation* node, const gchar* /*pad*/, const GeglRectangle* part) {
        return filterOf(node).inputFor(*part, pictureOf(node));
    };
    base->get_invalidated_by_change = [](GeglOperation* node, const gchar* /*pad*/,
                                         const GeglRectangle* changed) {
        return filterOf(node).invalidate(*changed, pictureOf(node));
    };
    GEGL_OPERATION_FILTER_CLASS(type)->process = process;
    describe(base, operation);
}

void initialiseInstance(GTypeInstance* instance, void* type)
{
    reinterpret_cast<Instance*>(instance)->filter = new Filter(*static_cast<Class*>(type)->operation);
}

void registerOperations(GTypeModule* module)
{
    for (const Operation& operation : allOperations()) {
        // A filter's dialog has no place for a list, such as Heal's spots.
        if (!listsOf(operation).empty())
            continue;
        const GTypeInfo info{.class_size = sizeof(Class),
                             .class_init = initialiseClass,
                             .class_data = &operation,
                             .instance_size = sizeof(Instance),
                             .instance_init = initialiseInstance};
        const std::string name = "Satin-" + std::string(nameOf(operation));
        g_type_module_register_type(module, GEGL_TYPE_OPERATION_FILTER, name.c_str(), &info, {});
    }
}

} // namespace
} // namespace satin::gegl

// NOLINTBEGIN(readability-identifier-naming): GEGL looks these up by name.
extern "C" __attribute__((visibility("default"))) const GeglModuleInfo*
gegl_module_query(GTypeModule* /*module*/)
{
    static const GeglModuleInfo info{GEGL_MODULE_ABI_VERSION};
    return &info;
}

extern "C" __attribute__((visibility("default"))) gboolean gegl_module_register(GTypeModule* module)
{
    satin::gegl::registerOperations(module);
    return TRUE;
}
// NOLINTEND(readability-identifier-naming)

#include "edit/operation.h"

#include "base/error.h"
#include "base/never_destroyed.h"
#include "base/spelling.h"
#include "operation/measurement.h"

#include <algorithm>

namespace satin {
namespace {

template <typename Kind>
const Field<Kind>& fieldOf(const Kind& /*operation*/, std::string_view key)
{
    for (const Field<Kind>& field : Kind::fields()) {
        if (field.parameter.key == key)
            return field;
    }
    throw Error(Error::Kind::Usage,
                Message("parameter-unknown", "%1 has no setting \"%2\"", Kind::title(), key));
}

template <typename... Kinds>
std::vector<Operation> oneOfEach(const std::variant<Kinds...>& /*list*/)
{
    return {Kinds{}...};
}

} // namespace

const std::vector<Operation>& allOperations()
{
    static const NeverDestroyed<std::vector<Operation>> operations(oneOfEach(Operation{}));
    return *operations;
}

Operation operationNamed(std::string_view name)
{
    std::vector<Message> known;
    for (const Operation& operation : allOperations()) {
        if (isSameName(nameOf(operation), name))
            return operation;
        known.push_back(Message::verbatim(std::string(nameOf(operation))));
    }
    throw Error(Error::Kind::Usage,
                Message("operation-unknown", "the operation \"%1\" is unknown; this Satin has %2", name,
                        allOf(known)));
}

std::string_view nameOf(const Operation& operation)
{
    return std::visit([]<typename Kind>(const Kind&) { return Kind::name; }, operation);
}

Message titleOf(const Operation& operation)
{
    return std::visit([]<typename Kind>(const Kind&) { return Kind::title(); }, operation);
}

std::vector<Setting> settingsOf(const Operation& operation)
{
    std::vector<Setting> settings;
    std::visit(
        [&]<typename Kind>(const Kind& kind) {
            for (const Field<Kind>& field : Kind::fields())
                settings.push_back({field.parameter, field.get(kind)});
        },
        operation);
    return settings;
}

const Parameter* findParameter(const Operation& operation, std::string_view key)
{
    for (const Setting& setting : settingsOf(operation)) {
        if (setting.parameter.key == key)
            return &setting.parameter;
    }
    return nullptr;
}

Parameter::Value valueOf(const Operation& operation, std::string_view key)
{
    return std::visit([&](const auto& kind) { return fieldOf(kind, key).get(kind); }, operation);
}

void setValue(Operation& operation, std::string_view key, Parameter::Value value)
{
    std::visit(
        [&](auto& kind) {
            const auto& field = fieldOf(kind, key);
            field.parameter.check(value);
            field.set(kind, value);
        },
        operation);
}

std::vector<List> listsOf(const Operation& operation)
{
    return std::visit([](const auto& kind) { return listsIn(kind); }, operation);
}

void setList(Operation& operation, const List& list)
{
    std::visit([&](auto& kind) { setListIn(kind, list); }, operation);
}

void validate(const Operation& operation)
{
    for (const Setting& setting : settingsOf(operation))
        setting.parameter.check(setting.value);
    for (const List& list : listsOf(operation))
        list.parameter.check(list.rows);
}

bool isMeasured(const Operation& operation)
{
    return std::visit([](const auto& kind) { return kind.isMeasured(); }, operation);
}

void checkReady(const Operation& operation)
{
    validate(operation);
    if (!isMeasured(operation))
        throw Error(
            Error::Kind::Usage,
            Message("operation-unmeasured",
                    "the operation has a setting that is still auto; measure it on the picture first"));
}

Operation measuredOn(const Operation& operation, const Original& original)
{
    validate(operation);
    return std::visit([&](const auto& kind) { return Operation(kind.measuredOn(original)); }, operation);
}

Footprint footprintOf(const Operation& operation)
{
    return std::visit([](const auto& kind) { return kind.footprint(); }, operation);
}

Cost costOf(const Operation& operation, PixelFormat format)
{
    return std::visit([&](const auto& kind) { return kind.cost(format); }, operation);
}

Operation draftOf(const Operation& operation, int halvings)
{
    return std::visit([&](const auto& kind) { return Operation(kind.draft(halvings)); }, operation);
}

std::vector<Operation> stepsOf(const Operation& operation)
{
    return std::visit(
        [](const auto& kind) {
            const auto steps = kind.steps();
            return std::vector<Operation>(steps.begin(), steps.end());
        },
        operation);
}

std::optional<Texture> textureOf(const Operation& operation)
{
    const auto* blur = std::get_if<SurfaceBlur>(&operation);
    if (blur == nullptr || blur->texture == 0)
        return std::nullopt;
    return Texture{blur->texture, blur->textureSizeTenths};
}

std::vector<Footprint> stepFootprintsOf(const Operation& operation)
{
    std::vector<Footprint> links;
    for (const Operation& step : stepsOf(operation))
        links.push_back(footprintOf(step));
    if (const auto texture = textureOf(operation))
        links.push_back(texture->footprint());
    return links;
}

} // namespace satin

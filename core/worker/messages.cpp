#include "worker/messages.h"

#include "base/message_bytes.h"
#include "operation/measurement.h"
#include "worker/driver_error.h"

#include <cmath>
#include <cstring>
#include <tuple>

// Both ends run on one machine, so numbers travel as they lie in memory. Texts and lists have their length
// before them, and a message has the index of its kind.

namespace satin::worker {
namespace {

auto fieldsOf(Point& m)
{
    return std::tie(m.x, m.y);
}

auto fieldsOf(Size& m)
{
    return std::tie(m.width, m.height);
}
auto fieldsOf(Rect& m)
{
    return std::tie(m.x, m.y, m.width, m.height);
}
auto fieldsOf(PixelFormat& m)
{
    return std::tie(m.channels, m.depth);
}
auto fieldsOf(Blend& m)
{
    return std::tie(m.amount, m.tones.low, m.tones.high, m.tones.softness);
}

auto fieldsOf(TallySettings& m)
{
    return std::tie(m.weights.red, m.weights.green, m.weights.blue, m.channelHistograms);
}
auto fieldsOf(Tally& m)
{
    return std::tie(m.luminance, m.channels, m.sums[0], m.sums[1], m.sums[2]);
}
auto fieldsOf(WaveformSettings& m)
{
    return std::tie(m.weights.red, m.weights.green, m.weights.blue, m.parade, m.columnWidth);
}
auto fieldsOf(Waveform& m)
{
    return std::tie(m.planes, m.counts);
}
auto fieldsOf(Timing& m)
{
    return std::tie(m.setup, m.compute);
}
auto fieldsOf(DeviceInfo& m)
{
    return std::tie(m.id, m.name, m.platform, m.vendor, m.version, m.driverVersion, m.type, m.computeUnits,
                    m.clockMegahertz, m.memoryBytes, m.largestBufferBytes, m.localMemoryBytes,
                    m.largestWorkGroup, m.sharesHostMemory, m.problem);
}
auto fieldsOf(PlatformInfo& m)
{
    return std::tie(m.name, m.version, m.problem, m.devices);
}
auto fieldsOf(SharedImage& m)
{
    return std::tie(m.memoryId, m.revision, m.size, m.format);
}
auto fieldsOf(ListRequest& m)
{
    return std::tie(m.library);
}
auto fieldsOf(OpenRequest& m)
{
    return std::tie(m.device, m.kernelCacheFolder, m.shapes, m.failedPrograms);
}
auto fieldsOf(Trial& m)
{
    return std::tie(m.programs);
}
auto fieldsOf(PrepareRequest& m)
{
    return std::tie(m.format);
}
auto fieldsOf(SharedEffect& m)
{
    return std::tie(m.operation, m.blend, m.mask, m.maskOrigin);
}
auto fieldsOf(ApplyRequest& m)
{
    return std::tie(m.source, m.target, m.rect, m.origin, m.effects);
}

auto fieldsOf(ForgetRequest& m)
{
    return std::tie(m.memoryIds);
}

auto fieldsOf(TallyRequest& m)
{
    return std::tie(m.source, m.rect, m.settings);
}
auto fieldsOf(WaveformRequest& m)
{
    return std::tie(m.source, m.rect, m.settings);
}
auto fieldsOf(Greeting& m)
{
    return std::tie(m.version, m.loader);
}
auto fieldsOf(Listing& m)
{
    return std::tie(m.loadProblem, m.platforms, m.file);
}
auto fieldsOf(Failure& m)
{
    return std::tie(m.kind, m.message, m.details);
}

auto fieldsOf(NoKernels& /*m*/)
{
    return std::tie();
}

bool isValid(Channels value)
{
    return value >= Channels::Grey && value <= Channels::Rgba;
}
bool isValid(Depth value)
{
    return value == Depth::Eight || value == Depth::Sixteen;
}
bool isValid(DeviceType value)
{
    return value <= DeviceType::Builtin;
}
bool isValid(KernelShape value)
{
    return value <= KernelShape::Cpu;
}
bool isValid(DriverStage value)
{
    return value <= DriverStage::Run;
}
bool isValid(Error::Kind value)
{
    return value >= Error::Kind::Usage && value <= Error::Kind::Memory;
}
bool isValid(Milliseconds value)
{
    return std::isfinite(value.count()) && value.count() >= 0;
}

template <typename Value>
concept Record = requires(Value& value)
{
    fieldsOf(value);
};

template <typename Value>
concept Sequence = requires(Value& value)
{
    value.resize(0);
};

class Writer {
public:
    template <typename Value>
    void write(Value& value)
    {
        if constexpr (Record<Value>) {
            std::apply([this](auto&... fields) { (this->write(fields), ...); }, fieldsOf(value));
        } else if constexpr (std::is_same_v<Value, Message>) {
            std::string bytes = bytesOf(value);
            write(bytes);
        } else if constexpr (Sequence<Value>) {
            auto count = static_cast<std::uint32_t>(value.size());
            write(count);
            if constexpr (std::is_integral_v<typename Value::value_type>) {
                m_bytes.append(reinterpret_cast<const char*>(value.data()), count * sizeof value[0]);
            } else {
                for (auto& element : value)
                    write(element);
            }
        } else {
            m_bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        }
    }

    template <typename Value>
    void write(std::optional<Value>& value)
    {
        bool present = value.has_value();
        write(present);
        if (value)
            write(*value);
    }

    /// Its place in the list of operations, its values and lists in the order of its tables, and any
    /// measurement.
    void write(Operation& operation)
    {
        auto kind = static_cast<std::uint8_t>(operation.index());
        write(kind);
        for (Setting setting : settingsOf(operation))
            write(setting.value);
        for (List& list : listsOf(operation))
            write(list.rows);
        std::visit(
            [this]<typename Kind>(Kind& one) {
                if constexpr (HasMeasurement<Kind>)
                    this->write(one.measurement);
            },
            operation);
    }

    std::string take() { return std::move(m_bytes); }

private:
    std::string m_bytes;
};

void require(bool condition)
{
    if (!condition)
        throw DriverError(Fault::Driver, Message("worker-message-damaged",
                                                 "a message between Satin and its worker is damaged"));
}

class Reader {
public:
    explicit Reader(std::string_view bytes) : m_bytes(bytes) {}

    template <typename Value>
    void read(Value& value)
    {
        if constexpr (Record<Value>) {
            std::apply([this](auto&... fields) { (this->read(fields), ...); }, fieldsOf(value));
        } else if constexpr (std::is_same_v<Value, Message>) {
            value = readMessage();
        } else if constexpr (Sequence<Value>) {
            readSequence(value);
        } else if constexpr (std::is_same_v<Value, bool>) {
            std::uint8_t byte = 0;
            read(byte);
            require(byte <= 1);
            value = byte == 1;
        } else {
            take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
            if constexpr (!std::is_integral_v<Value>)
                require(isValid(value));
        }
    }

    template <typename Value>
    void read(std::optional<Value>& value)
    {
        bool present = false;
        read(present);
        value.reset();
        if (present)
            read(value.emplace());
    }

    void read(Operation& operation)
    {
        std::uint8_t kind = 0;
        read(kind);
        require(kind < allOperations().size());
        operation = allOperations()[kind];
        for (Setting setting : settingsOf(operation)) {
            read(setting.value);
            require(setting.parameter.allows(setting.value));
            setValue(operation, setting.parameter.key, setting.value);
        }
        for (List& list : listsOf(operation)) {
            list.rows.clear();
            read(list.rows);
            require(list.parameter.allows(list.rows));
            setList(operation, list);
        }
        std::visit(
            [this]<typename Kind>(Kind& one) {
                if constexpr (HasMeasurement<Kind>)
                    this->readMeasurement(one.measurement);
            },
            operation);
    }

    bool atEnd() const { return m_bytes.empty(); }

private:
    /// No address or count comes from a measurement, so any bytes are safe.
    template <typename Measurement>
    void readMeasurement(std::optional<Measurement>& measurement)
    {
        bool present = false;
        read(present);
        if (!present)
            return;
        Measurement value{};
        take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
        measurement = value;
    }

    Message readMessage()
    {
        std::string bytes;
        read(bytes);
        const std::optional<Message> message = parseMessageBytes(bytes);
        require(message.has_value());
        return message.value_or(Message());
    }

    /// Memory grows only with bytes that are really there, whatever length a message claims.
    template <typename Value>
    void readSequence(Value& sequence)
    {
        std::uint32_t count = 0;
        read(count);
        if constexpr (std::is_integral_v<typename Value::value_type>) {
            const std::string_view bytes = take(count * sizeof sequence[0]);
            sequence.resize(count);
            bytes.copy(reinterpret_cast<char*>(sequence.data()), bytes.size());
        } else {
            while (sequence.size() < count)
                read(sequence.emplace_back());
        }
    }

    std::string_view take(std::size_t size)
    {
        require(size <= m_bytes.size());
        const std::string_view taken = m_bytes.substr(0, size);
        m_bytes.remove_prefix(size);
        return taken;
    }

    std::string_view m_bytes;
};

template <typename Variant>
std::string encodeMessage(Variant& message)
{
    Writer writer;
    auto kind = static_cast<std::uint8_t>(message.index());
    writer.write(kind);
    std::visit([&](auto& content) { writer.write(content); }, message);
    return writer.take();
}

template <typename Variant, std::size_t... Kinds>
Variant decodeMessage(std::string_view bytes, std::index_sequence<Kinds...> /*kinds*/)
{
    Reader reader(bytes);
    std::uint8_t kind = 0;
    reader.read(kind);
    Variant message;
    require(((kind == Kinds && (reader.read(message.template emplace<Kinds>()), true)) || ...));
    require(reader.atEnd());
    return message;
}

} // namespace

std::string encode(Request request)
{
    return encodeMessage(request);
}

std::string encode(Reply reply)
{
    return encodeMessage(reply);
}

Request decodeRequest(std::string_view bytes)
{
    return decodeMessage<Request>(bytes, std::make_index_sequence<std::variant_size_v<Request>>());
}

Reply decodeReply(std::string_view bytes)
{
    return decodeMessage<Reply>(bytes, std::make_index_sequence<std::variant_size_v<Reply>>());
}

} // namespace satin::worker

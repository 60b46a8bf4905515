#include "network/network.h"

#include "base/never_destroyed.h"
#include "kernels/network/steps.h"

#include <array>
#include <utility>

namespace satin::network {

namespace {

/// Takes little-endian numbers off the start of a file.
class FileReader {
public:
    explicit FileReader(std::string_view file) : m_rest(file) {}

    std::string_view bytes(std::size_t count)
    {
        return std::exchange(m_rest, m_rest.substr(count)).substr(0, count);
    }

    std::vector<int> numbers(int count, int size)
    {
        std::vector<int> values(count);
        for (int& value : values)
            value = wordOf(bytes(size));
        return values;
    }

    static int wordOf(std::string_view littleEndian)
    {
        std::uint32_t word = 0;
        for (std::size_t place = 0; place < littleEndian.size(); ++place)
            word |= std::uint32_t{static_cast<std::uint8_t>(littleEndian[place])} << 8 * place;
        return static_cast<int>(word);
    }

private:
    std::string_view m_rest;
};

/// The file has rows, each of taps, each of inputs. Those of `KIND_UP` come place by place.
void appendQuads(FileReader& file, int kind, int inputs, int outputs, std::vector<int>& table)
{
    const int taps = kind == kernels::KIND_SQUARE ? 9 : kind == kernels::KIND_DOWN ? 4 : 1;
    const int places = kind == kernels::KIND_UP ? 4 : 1;
    const std::array scaling{file.numbers(places * outputs, 4), file.numbers(places * outputs, 4),
                             file.numbers(places * outputs, 4)};
    const std::size_t rowBytes = static_cast<std::size_t>(taps) * inputs;
    const std::string_view weights = file.bytes(rowBytes * places * outputs);
    for (int quad = 0; quad < places * outputs / 4; ++quad) {
        const int first = quad % places * outputs + quad / places * 4;
        for (const std::vector<int>& numbers : scaling)
            table.insert(table.end(), numbers.begin() + first, numbers.begin() + first + 4);
        for (int row = first; row < first + 4; ++row) {
            int& middleSum = table.emplace_back();
            for (const char weight : weights.substr(row * rowBytes, rowBytes))
                middleSum += 128 * static_cast<std::int8_t>(weight);
        }
        for (int word = 0; word < inputs * taps; ++word) {
            const int plane = word / 4 / taps;
            table.push_back(FileReader::wordOf(
                weights.substr((first + word % 4) * rowBytes + word / 4 % taps * inputs + 4 * plane, 4)));
        }
    }
}

Layer readLayer(FileReader& file, std::vector<int>& table)
{
    enum Field { Kind, Form, Source, Skip, Inputs, Outputs, Depth, FieldCount = 8 };
    enum Forms { Rectified, Signed, Wide };
    constexpr int noSkip = 0xffff;
    const std::vector<int> fields = file.numbers(FieldCount, 2);
    const Layer layer{.kind = fields[Kind],
                      .isWide = fields[Form] == Wide,
                      .zeroWord = fields[Form] == Signed ? kernels::MIDDLE_WORD : 0,
                      .source = fields[Source],
                      .skip = fields[Skip] == noSkip ? std::nullopt : std::optional(fields[Skip]),
                      .planes = fields[Form] == Wide ? fields[Outputs] : fields[Outputs] / 4,
                      .depth = fields[Depth],
                      .firstWord = static_cast<int>(table.size())};
    if (layer.kind != Layer::pooling)
        appendQuads(file, layer.kind, fields[Inputs], fields[Outputs], table);
    return layer;
}

} // namespace

Network::Network(std::string_view file)
{
    constexpr std::size_t nameAndVersion = 12;
    FileReader reader(file.substr(nameAndVersion));
    const std::vector<int> counts = reader.numbers(2, 2);
    scales = reader.numbers(kernels::NOISE_LEVELS, 2);
    strengths = reader.numbers(kernels::NOISE_LEVELS, 1);
    curve = reader.numbers(kernels::CURVE_SIZE, 1);
    for (int index = 0; index < counts[0] + counts[1]; ++index)
        (index < counts[0] ? probe : denoiser).push_back(readLayer(reader, weights));
}

const Network& photoNetwork()
{
    static const NeverDestroyed<Network> network(Network{photoNetworkFile()});
    return *network;
}

const Network& mosaicNetwork()
{
    static const NeverDestroyed<Network> network(Network{mosaicNetworkFile()});
    return *network;
}

} // namespace satin::network

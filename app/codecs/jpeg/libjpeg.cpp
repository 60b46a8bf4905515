#include "codecs/jpeg/libjpeg.h"

#include "base/parallel.h"
#include "base/rounding.h"
#include "containers/jpeg_segments.h"

#include <array>
#include <csetjmp>
#include <cstdio>

// These need <cstdio> first.
#include <jpeglib.h>

#include <jerror.h>

namespace satin {
namespace {

constexpr int bandRows = 64;

/// libjpeg's error handler must not return, so it jumps back to `attempt`.
class Errors {
public:
    template <typename State>
    explicit Errors(State& state)
    {
        state.err = jpeg_std_error(&m_manager);
        state.client_data = this;
        m_manager.error_exit = [](j_common_ptr common) {
            static_cast<Errors*>(common->client_data)->stop(common);
        };
        m_manager.emit_message = [](j_common_ptr common, int level) {
            if (level < 0)
                static_cast<Errors*>(common->client_data)->warn(common);
        };
    }

    Errors(const Errors&) = delete;
    Errors& operator=(const Errors&) = delete;

    /// Gives whether the calls succeeded. They may make no object that has a destructor.
    template <typename Calls>
    bool attempt(const Calls& calls)
    {
        if (setjmp(m_return) != 0)
            return false;
        calls();
        return true;
    }

    /// The error, or else the first warning, or else empty.
    std::string message() const { return m_message.data(); }

private:
    [[noreturn]] void stop(j_common_ptr common)
    {
        m_manager.format_message(common, m_message.data());
        std::longjmp(m_return, 1);
    }

    void warn(j_common_ptr common)
    {
        if (m_manager.msg_code == JWRN_JPEG_EOF)
            stop(common);
        if (m_message[0] == '\0' && m_manager.msg_code != JWRN_JFIF_MAJOR)
            m_manager.format_message(common, m_message.data());
    }

    jpeg_error_mgr m_manager{};
    std::jmp_buf m_return{};
    std::array<char, JMSG_LENGTH_MAX> m_message{};
};

/// None for the rare file that stores RGB itself, or that gives a table only between its scans.
JpegQuantisation quantisationOf(const jpeg_decompress_struct& state)
{
    if (state.jpeg_color_space != JCS_YCbCr && state.jpeg_color_space != JCS_GRAYSCALE)
        return {};
    JpegQuantisation found;
    for (int index = 0; index < state.num_components; ++index) {
        const jpeg_component_info& stored = state.comp_info[index];
        if (stored.quant_tbl_no >= NUM_QUANT_TBLS || state.quant_tbl_ptrs[stored.quant_tbl_no] == nullptr)
            return {};
        JpegQuantisation::Component& component = found.components.emplace_back();
        component.subsampling = {state.max_h_samp_factor / stored.h_samp_factor,
                                 state.max_v_samp_factor / stored.v_samp_factor};
        // libjpeg goes row by row, so its horizontal frequency changes fastest.
        for (int at = 0; at < DCTSIZE2; ++at)
            component.steps[at % DCTSIZE * DCTSIZE + at / DCTSIZE] =
                state.quant_tbl_ptrs[stored.quant_tbl_no]->quantval[at];
    }
    return found;
}

/// Does nothing for a quantisation that is not known, or that is of other channels.
void quantiseAs(const JpegQuantisation& original, jpeg_compress_struct& state)
{
    if (std::ssize(original.components) != state.num_components)
        return;
    Size block{1, 1};
    for (const JpegQuantisation::Component& component : original.components)
        block = {std::max(block.width, component.subsampling.width),
                 std::max(block.height, component.subsampling.height)};
    for (int index = 0; index < state.num_components; ++index) {
        const JpegQuantisation::Component& component = original.components[index];
        std::array<unsigned, DCTSIZE2> steps{};
        for (int at = 0; at < DCTSIZE2; ++at)
            steps[at] = component.steps[at % DCTSIZE * DCTSIZE + at / DCTSIZE];
        jpeg_component_info& stored = state.comp_info[index];
        stored.quant_tbl_no = index == 2 && component.steps == original.components[1].steps ? 1 : index;
        jpeg_add_quant_table(&state, stored.quant_tbl_no, steps.data(), 100, FALSE);
        stored.h_samp_factor = block.width / component.subsampling.width;
        stored.v_samp_factor = block.height / component.subsampling.height;
    }
    // The original may have had its own Huffman tables, and the result should be no larger.
    state.optimize_coding = TRUE;
}

class JpegDecoder final : public Decoder {
public:
    JpegDecoder(std::string_view file, int shrink)
    {
        JOCTET* profile = nullptr;
        unsigned profileSize = 0;
        must([&] {
            jpeg_create_decompress(&m_state);
            jpeg_mem_src(&m_state, asBytes(file), file.size());
            jpeg_save_markers(&m_state, JPEG_APP0 + 2, 0xffff);
            jpeg_read_header(&m_state, TRUE);
            m_state.scale_denom = shrink;
            jpeg_calc_output_dimensions(&m_state);
            jpeg_read_icc_profile(&m_state, &profile, &profileSize);
        });
        const std::unique_ptr<void, decltype(&std::free)> owner(profile, std::free);
        header.metadata.profile = asChars(profile, profileSize);
        header.setSize(m_state.output_width, m_state.output_height);
        if (m_state.out_color_space != JCS_GRAYSCALE && m_state.out_color_space != JCS_RGB)
            throw Error(Error::Kind::File, Message("jpeg-channels-unsupported",
                                                   "its channels are of a kind that Satin does not read"));
        header.format.channels = static_cast<Channels>(m_state.output_components);
        header.metadata.coding.jpeg = quantisationOf(m_state);
    }

    bool decode(RowSink& sink) override
    {
        const std::size_t stride = static_cast<std::size_t>(header.size.width) * header.format.channelCount();
        std::vector<JSAMPLE> band(bandRows * stride);
        must([&] { jpeg_start_decompress(&m_state); });
        for (int top = 0; top < header.size.height; top += bandRows) {
            const int rows = std::min(bandRows, header.size.height - top);
            must([&] {
                for (JSAMPROW row = band.data(); row != band.data() + rows * stride; row += stride)
                    jpeg_read_scanlines(&m_state, &row, 1);
            });
            if (!sink.put(top, {reinterpret_cast<const std::byte*>(band.data()),
                                {header.size.width, rows},
                                header.format,
                                stride}))
                return false;
        }
        // Every row has arrived, so what is wrong from here on is a warning at worst.
        m_errors.attempt([&] { jpeg_finish_decompress(&m_state); });
        if (!m_errors.message().empty())
            header.noteFlaws(m_errors.message());
        return true;
    }

private:
    template <typename Calls>
    void must(const Calls& calls)
    {
        if (m_errors.attempt(calls))
            return;
        if (m_state.err->msg_code == JERR_OUT_OF_MEMORY)
            throw std::bad_alloc();
        refuseDamaged(Message::verbatim(m_errors.message()));
    }

    jpeg_decompress_struct m_state{};
    Errors m_errors{m_state};
    std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> m_owner{
        &m_state, jpeg_destroy_decompress};
};

/// Collects libjpeg's output, so that the file is written, and can fail, outside libjpeg.
struct Destination : jpeg_destination_mgr {
    Destination()
    {
        init_destination = [](j_compress_ptr state) { static_cast<Destination*>(state->dest)->rewind(); };
        empty_output_buffer = [](j_compress_ptr state) -> boolean {
            static_cast<Destination*>(state->dest)->drain(0);
            return TRUE;
        };
        term_destination = [](j_compress_ptr state) {
            static_cast<Destination*>(state->dest)->drain(state->dest->free_in_buffer);
        };
    }

    void rewind()
    {
        next_output_byte = buffer.data();
        free_in_buffer = buffer.size();
    }

    void drain(std::size_t unused)
    {
        collected += asChars(buffer.data(), buffer.size() - unused);
        rewind();
    }

    std::vector<JOCTET> buffer = std::vector<JOCTET>(1 << 16);
    std::string collected;
};

/// Compresses some rows of a picture as a JPEG file of their own.
class Compressor {
public:
    Compressor(const Encoding& encoding, int height) : m_encoding(encoding)
    {
        must([&] {
            jpeg_create_compress(&m_state);
            m_state.dest = &m_destination;
            m_state.image_width = encoding.pixels.size.width;
            m_state.image_height = height;
            m_state.input_components = encoding.pixels.format.channelCount();
            m_state.in_color_space = m_state.input_components == 1 ? JCS_GRAYSCALE : JCS_RGB;
            jpeg_set_defaults(&m_state);
            jpeg_set_quality(&m_state, encoding.quality, TRUE);
            m_state.write_JFIF_header = FALSE;
            // At a high quality, halving the colours' resolution would be the largest loss.
            if (encoding.quality >= 90)
                m_state.comp_info[0].h_samp_factor = m_state.comp_info[0].v_samp_factor = 1;
            quantiseAs(encoding.coding.jpeg, m_state);
            if (hasIndependentBands())
                m_state.restart_in_rows = bandRows / (DCTSIZE * m_state.comp_info[0].v_samp_factor);
            jpeg_start_compress(&m_state, TRUE);
            // With no rows, this writes the tables and the headers, if they are known by now.
            jpeg_write_scanlines(&m_state, nullptr, 0);
        });
    }

    /// Huffman tables that are made for the picture depend on all of it.
    bool hasIndependentBands() const { return m_state.optimize_coding == FALSE; }

    void addBand(int top)
    {
        must([&] {
            for (int y = top; y < std::min(top + bandRows, m_encoding.pixels.size.height); ++y) {
                auto* row = const_cast<JSAMPLE*>(m_encoding.pixels.row<JSAMPLE>(y));
                jpeg_write_scanlines(&m_state, &row, 1);
            }
        });
    }

    void finish()
    {
        must([&] { jpeg_finish_compress(&m_state); });
    }

    /// The bytes since the last call.
    std::string take()
    {
        m_destination.drain(m_destination.free_in_buffer);
        return std::exchange(m_destination.collected, {});
    }

private:
    template <typename Calls>
    void must(const Calls& calls)
    {
        if (!m_errors.attempt(calls))
            m_encoding.fail(Message::verbatim(m_errors.message()));
    }

    const Encoding& m_encoding;
    jpeg_compress_struct m_state{};
    Errors m_errors{m_state};
    std::unique_ptr<jpeg_compress_struct, decltype(&jpeg_destroy_compress)> m_owner{&m_state,
                                                                                    jpeg_destroy_compress};
    Destination m_destination;
};

/// A band is one restart interval, so its data is that of a file with just its rows. That file's last marker
/// becomes a restart marker, except after the last band.
std::string compressedBand(const Encoding& encoding, int band)
{
    const int rowsLeft = encoding.pixels.size.height - band * bandRows;
    Compressor compressor(encoding, std::min(bandRows, rowsLeft));
    compressor.take();
    compressor.addBand(band * bandRows);
    compressor.finish();
    std::string data = compressor.take();
    if (rowsLeft > bandRows)
        data.back() = static_cast<char>(JPEG_RST0 + band % 8);
    return data;
}

void appendBandsSideBySide(const Encoding& encoding)
{
    const int bands = piecesOf(encoding.pixels.size.height, bandRows);
    const int bandsAtOnce = 8 * coreCount();
    for (int first = 0; first < bands && encoding.reached(first * bandRows); first += bandsAtOnce) {
        std::vector<std::string> data(std::min(bandsAtOnce, bands - first));
        parallelFor(static_cast<int>(data.size()),
                    [&](int index, int) { data[index] = compressedBand(encoding, first + index); });
        for (const std::string& band : data)
            encoding.file.append(band);
    }
}

} // namespace

std::unique_ptr<Decoder> openWithLibjpeg(std::string_view file, int shrink)
{
    return std::make_unique<JpegDecoder>(file, shrink);
}

void encodeWithLibjpeg(const Encoding& encoding, std::string_view segments)
{

    Compressor whole(encoding, encoding.pixels.size.height);
    encoding.file.append(whole.take().insert(jpeg::startOfPicture.size(), segments));
    if (whole.hasIndependentBands())
        return appendBandsSideBySide(encoding);
    for (int top = 0; top < encoding.pixels.size.height; top += bandRows) {
        if (!encoding.reached(top))
            return;
        whole.addBand(top);
    }
    whole.finish();
    encoding.file.append(whole.take());
}

std::string codedByLibjpeg(const Encoding& encoding)
{
    Compressor whole(encoding, encoding.pixels.size.height);
    for (int top = 0; top < encoding.pixels.size.height; top += bandRows)
        whole.addBand(top);
    whole.finish();
    return whole.take().substr(jpeg::startOfPicture.size());
}

} // namespace satin

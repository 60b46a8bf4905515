#include "statistics/similarity.h"

#include "base/parallel.h"
#include "base/rounding.h"
#include "base/vectorised.h"

#include <array>
#include <cmath>
#include <vector>

// SSIM is that of Wang, Bovik, Sheikh and Simoncelli (2004), with a square window of even weight and sample
// variances. Each window's sums are taken afresh, so a NaN spoils only the windows that hold it.

namespace satin {
namespace {

constexpr int windowSide = 7;
constexpr int bandHeight = 96;

using Row = std::vector<double>;
/// The last rows of a picture, in any order.
using Rows = std::array<Row, windowSide>;

struct Totals {
    std::int64_t samples = 0;
    double squaredError = 0;
    std::int64_t windows = 0;
    double ssim = 0;
    double largestDifference = 0;
    Point largestAt;
};

/// For each sample of a row, the sums down one column of a window.
struct ColumnSums {
    explicit ColumnSums(std::size_t length) : first(length), second(length), squares(length), products(length)
    {
    }

    Row first;
    Row second;
    /// Of both pictures together.
    Row squares;
    Row products;
};

void addDifferences(const Row& first, const Row& second, int y, int colours, Totals& totals)
{
    for (std::size_t index = 0; index < first.size(); ++index) {
        // Two equal infinities do not differ.
        const double difference = first[index] == second[index] ? 0 : std::abs(first[index] - second[index]);
        if (std::isnan(difference))
            continue;
        ++totals.samples;
        totals.squaredError += difference * difference;
        if (difference > totals.largestDifference) {
            totals.largestDifference = difference;
            totals.largestAt = {static_cast<int>(index) / colours, y};
        }
    }
}

void sumColumns(const Rows& firstRows, const Rows& secondRows, ColumnSums& sums)
{
    // Runs that stay in the cache, and that the compiler can see overlap nothing.
    constexpr std::size_t run = 64;
    for (std::size_t start = 0; start < sums.first.size(); start += run) {
        const std::size_t length = std::min(run, sums.first.size() - start);
        std::array<double, run> first{};
        std::array<double, run> second{};
        std::array<double, run> squares{};
        std::array<double, run> products{};
        for (int row = 0; row < windowSide; ++row) {
            const double* a = &firstRows[row][start];
            const double* b = &secondRows[row][start];
            for (std::size_t index = 0; index < length; ++index) {
                first[index] += a[index];
                second[index] += b[index];
                squares[index] += a[index] * a[index] + b[index] * b[index];
                products[index] += a[index] * b[index];
            }
        }
        std::copy_n(first.begin(), length, &sums.first[start]);
        std::copy_n(second.begin(), length, &sums.second[start]);
        std::copy_n(squares.begin(), length, &sums.squares[start]);
        std::copy_n(products.begin(), length, &sums.products[start]);
    }
}

/// `scores` has a place for each window that lies wholly in the row.
void scoreWindows(const ColumnSums& sums, std::size_t colours, double peak, double* __restrict scores,
                  std::size_t count)
{
    constexpr double area = windowSide * windowSide;
    constexpr double unbiased = area / (area - 1);
    const double meanFloor = std::pow(0.01 * peak, 2);
    const double varianceFloor = std::pow(0.03 * peak, 2);
    for (std::size_t index = 0; index < count; ++index) {
        const auto meanOf = [&](const Row& columns) {
            double sum = 0;
            for (std::size_t column = 0; column < windowSide; ++column)
                sum += columns[index + column * colours];
            return sum * (1 / area);
        };
        const double first = meanOf(sums.first);
        const double second = meanOf(sums.second);
        const double squaredMeans = first * first + second * second;
        const double variances = unbiased * (meanOf(sums.squares) - squaredMeans);
        const double covariance = unbiased * (meanOf(sums.products) - first * second);
        scores[index] = (2 * first * second + meanFloor) * (2 * covariance + varianceFloor) /
                        ((squaredMeans + meanFloor) * (variances + varianceFloor));
    }
}

/// Of the rows from `top` to just above `bottom`, and of the windows whose last row is among them.
Totals totalsOfBand(int top, int bottom, int width, int colours, double peak, const RowReader& first,
                    const RowReader& second)
{
    const auto length = static_cast<std::size_t>(width) * colours;
    Rows firstRows;
    firstRows.fill(Row(length));
    Rows secondRows = firstRows;
    ColumnSums sums(length);
    Row scores(static_cast<std::size_t>(std::max(0, width - windowSide + 1)) * colours);

    Totals totals;
    for (int y = std::max(0, top - windowSide + 1); y < bottom; ++y) {
        first(y, firstRows[y % windowSide]);
        second(y, secondRows[y % windowSide]);
        if (y < top)
            continue;
        addDifferences(firstRows[y % windowSide], secondRows[y % windowSide], y, colours, totals);
        if (y + 1 < windowSide)
            continue;
        vectorised<sumColumns>(firstRows, secondRows, sums);
        vectorised<scoreWindows>(sums, colours, peak, scores.data(), scores.size());
        for (const double score : scores) {
            if (!std::isnan(score)) {
                totals.ssim += score;
                ++totals.windows;
            }
        }
    }
    return totals;
}

} // namespace

Similarity similarityOf(Size size, int colours, double peak, const RowReader& first, const RowReader& second)
{
    std::vector<Totals> bands(piecesOf(size.height, bandHeight));
    parallelFor(static_cast<int>(bands.size()), [&](int band, int /*slot*/) {
        const int top = band * bandHeight;
        bands[band] = totalsOfBand(top, std::min(top + bandHeight, size.height), size.width, colours, peak,
                                   first, second);
    });

    Totals all;
    for (const Totals& band : bands) {
        all.samples += band.samples;
        all.squaredError += band.squaredError;
        all.windows += band.windows;
        all.ssim += band.ssim;
        if (band.largestDifference > all.largestDifference) {
            all.largestDifference = band.largestDifference;
            all.largestAt = band.largestAt;
        }
    }
    return {.samples = all.samples,
            .psnr = psnrOf(all.squaredError, static_cast<double>(all.samples), peak),
            .ssim =
                all.windows > 0 ? std::optional(all.ssim / static_cast<double>(all.windows)) : std::nullopt,
            .largestDifference = all.largestDifference,
            .largestAt = all.largestAt};
}

double psnrOf(double squaredError, double samples, double peak)
{
    return squaredError == 0 ? std::numeric_limits<double>::infinity()
                             : 10 * std::log10(peak * peak * samples / squaredError);
}

} // namespace satin

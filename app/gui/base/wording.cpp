#include "gui/base/wording.h"

#include "base/text.h"
#include "gui/base/qt_types.h"
#include "gui/base/report.h"

#include <QCoreApplication>
#include <QLocale>
#include <cmath>

namespace satin::gui {
namespace {

struct Wording {
    Q_DECLARE_TR_FUNCTIONS(satin::gui::Wording)
};

QString bytes(std::uint64_t count)
{
    return QLocale().formattedDataSize(static_cast<qint64>(count), count < (std::uint64_t{1} << 30) ? 0 : 1);
}

QString kindOf(const DeviceInfo& device)
{
    switch (device.type) {
    case DeviceType::Gpu:
        return Wording::tr("GPU");
    case DeviceType::Accelerator:
        return Wording::tr("Accelerator");
    case DeviceType::Cpu:
    case DeviceType::Builtin:
        break;
    }
    return Wording::tr("CPU");
}

} // namespace

QString joinedNotes(const Notes& notes)
{
    return translated(semicolonList(notes));
}

QString notesOn(const QString& name, const Notes& notes)
{
    return Wording::tr("%1: %2.").arg(name, joinedNotes(notes));
}

QString describe(const SampleFormat& format)
{
    const QString colours = format.colours == 1 ? Wording::tr("%1-bit grey") : Wording::tr("%1-bit RGB");
    QString text = colours.arg(bitsOf(format.type));
    if (isFloat(format.type))
        text = Wording::tr("%1, floating point").arg(text);
    return format.alpha ? Wording::tr("%1 with alpha").arg(text) : text;
}

QString equipmentOf(const ShootingData& shot)
{
    // Many models start with their maker's name, or with its first word.
    const QString maker = toQt(shot.make).section(u' ', 0, 0);
    const QString model = toQt(shot.model);
    QStringList parts{model.startsWith(maker, Qt::CaseInsensitive) ? model : maker + u' ' + model,
                      toQt(shot.lens)};
    parts.removeAll(QString());
    return parts.join(QStringLiteral(" · ")).simplified();
}

QString exposureOf(const ShootingData& shot)
{
    const auto number = [](double value) { return QString::number(value, 'g', value < 100 ? 2 : 7); };
    constexpr double longestFraction = 0.26;
    QStringList parts;
    if (shot.iso > 0)
        parts << Wording::tr("ISO %1").arg(number(shot.iso));
    if (shot.seconds > 0)
        parts << Wording::tr("%1 s").arg(shot.seconds < longestFraction
                                             ? QStringLiteral("1/") + number(std::round(1 / shot.seconds))
                                             : number(shot.seconds));
    if (shot.fNumber > 0)
        parts << QStringLiteral("f/") + number(shot.fNumber);
    if (shot.focalLength > 0)
        parts << Wording::tr("%1 mm").arg(number(shot.focalLength));
    return parts.join(QStringLiteral(" · "));
}

QString titleOf(const DeviceInfo& device)
{
    return device.type == DeviceType::Builtin ? Wording::tr("Built-in engine") : toQt(device.name);
}

QString platformOf(const DeviceInfo& device)
{
    return device.type == DeviceType::Builtin ? Wording::tr("Without OpenCL") : toQt(device.platform);
}

QString summaryOf(const DeviceInfo& device)
{
    QStringList parts{kindOf(device)};
    if (device.computeUnits > 0 && device.type != DeviceType::Builtin)
        parts << Wording::tr("%1 units").arg(device.computeUnits);
    if (device.memoryBytes > 0 && device.type != DeviceType::Builtin)
        parts << bytes(device.memoryBytes);
    return parts.join(Wording::tr(", "));
}

QString detailsOf(const DeviceInfo& device)
{
    QStringList lines{titleOf(device)};
    const auto addText = [&](const QString& pattern, const std::string& value) {
        if (!value.empty())
            lines << pattern.arg(toQt(value));
    };
    const auto addBytes = [&](const QString& pattern, std::uint64_t value) {
        if (value > 0)
            lines << pattern.arg(bytes(value));
    };
    if (!device.problem.empty())
        lines << Wording::tr("Cannot be used: %1").arg(translated(device.problem));
    lines << summaryOf(device);
    addText(Wording::tr("Platform: %1"), device.platform);
    addText(Wording::tr("Vendor: %1"), device.vendor);
    addText(Wording::tr("Version: %1"), device.version);
    addText(Wording::tr("Driver: %1"), device.driverVersion);
    if (device.clockMegahertz > 0)
        lines << Wording::tr("Clock: %1 MHz").arg(device.clockMegahertz);
    addBytes(Wording::tr("Largest buffer: %1"), device.largestBufferBytes);
    addBytes(Wording::tr("Local memory: %1"), device.localMemoryBytes);
    addText(Wording::tr("Id: %1"), device.id);
    return lines.join(u'\n');
}

QString describeTimeLeft(std::chrono::seconds time)
{
    if (time < std::chrono::seconds(90))
        return Wording::tr("about %1 s left").arg(std::max<qint64>(1, time.count()));
    return Wording::tr("about %1 min left").arg(std::chrono::round<std::chrono::minutes>(time).count());
}

QString speedOf(double megapixelsPerSecond)
{
    return Wording::tr("%1 megapixels a second")
        .arg(QLocale().toString(megapixelsPerSecond, 'f', megapixelsPerSecond < 10 ? 1 : 0));
}

} // namespace satin::gui

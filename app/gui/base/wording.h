#pragma once

// The engine's and the files' values in words for the user. Any thread may call.

#include "hardware/device_info.h"
#include "metadata/metadata.h"
#include "picture/picture.h"
#include "picture/samples.h"

#include <QString>

#include <chrono>

namespace satin::gui {

QString joinedNotes(const Notes& notes);
/// A sentence that starts with the file's name.
QString notesOn(const QString& name, const Notes& notes);

/// Such as `16-bit RGB with alpha`.
QString describe(const SampleFormat& format);

/// Such as `Canon EOS R6 · RF50mm F1.8 STM`, and `ISO 3200 · 1/125 s · f/2.8 · 50 mm`. Both may be empty.
QString equipmentOf(const ShootingData& shot);
QString exposureOf(const ShootingData& shot);

/// These are in the user's language for the built-in engine.
QString titleOf(const DeviceInfo& device);
QString platformOf(const DeviceInfo& device);

/// Such as `GPU, 24 units, 8.0 GiB`.
QString summaryOf(const DeviceInfo& device);
/// All that is known, a fact a line.
QString detailsOf(const DeviceInfo& device);

QString describeTimeLeft(std::chrono::seconds time);

/// Such as "85 megapixels a second".
QString speedOf(double megapixelsPerSecond);

} // namespace satin::gui

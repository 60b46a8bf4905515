#pragma once

#include "gui/flows/exporter.h"
#include "gui/flows/figure_export.h"
#include "gui/flows/handover.h"
#include "gui/flows/mask_files.h"
#include "gui/flows/mask_maker.h"
#include "gui/flows/monitor_choice.h"
#include "gui/flows/opener.h"
#include "gui/flows/recipes.h"
#include "gui/flows/selection_edits.h"
#include "gui/flows/shoot_watcher.h"
#include "gui/flows/source_keeper.h"
#include "gui/flows/speed_test.h"
#include "gui/preview/preview.h"

#include <array>

namespace satin::gui {

/// All of the window that is no widget. Each member outlives those below it.
struct Workspace {
    /// An empty `deviceChoice` stands for the remembered one.
    Workspace(QWidget& window, Preferences& preferences, const Devices& devices, const Edit& startingEdit,
              const std::string& deviceChoice)
        : document(startingEdit), context{window, document, keeper, preferences},
          device(devices, preferences, deviceChoice), preview(document, devices)
    {
        const auto openDevice = [this] { preview.setDevice(device.choice()); };
        QObject::connect(&device, &DeviceChoice::choiceChanged, &preview, openDevice);
        openDevice();
    }

    std::array<Flow*, 12> flows()
    {
        return {&masks,    &skin,    &maskMaker, &opener,    &edits,  &recipes,
                &handover, &figures, &exporter,  &speedTest, &source, &monitor};
    }

    Document document;
    EditKeeper keeper{document};
    FlowContext context;
    DeviceChoice device;
    Preview preview;
    MaskFiles masks{context};
    SkinFinder skin{context};
    MaskMaker maskMaker{context, skin};
    Opener opener{context, masks};
    ShootWatcher watcher{document, keeper, opener};
    SourceKeeper source{context};
    MonitorChoice monitor{context};
    SelectionEdits edits{context, opener};
    Recipes recipes{context, skin};
    Handover handover{context, device};
    FigureExport figures{context, preview};
    Exporter exporter{context, device};
    SpeedTest speedTest{context, device};
};

} // namespace satin::gui

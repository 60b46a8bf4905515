#pragma once

#include "gui/flows/flow.h"

namespace satin::gui {

/// Which colour profile the monitor is taken to have.
class MonitorChoice : public Flow {
    Q_OBJECT

public:
    using Flow::Flow;

    /// Empty for sRGB.
    const std::string& profile() const { return m_profile; }
    Preferences::Monitor choice() const { return preferences().monitor(); }

    /// A file that is no profile of a colour screen is reported, and changes nothing.
    void choose(const Preferences::Monitor& choice);
    void askForFile();
    /// Looks again, as when the window has moved to another screen.
    void refresh();

signals:
    void changed();

private:
    /// Gives false for a file that will not do.
    bool take(const Preferences::Monitor& choice);

    std::string m_profile;
};

} // namespace satin::gui

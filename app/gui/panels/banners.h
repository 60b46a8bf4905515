#pragma once

// Messages and progress, in place and never modal.

#include "base/stopwatch.h"
#include "gui/base/report.h"

#include <QFrame>
#include <QTimer>

#include <vector>

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace satin::gui {

class Flow;

/// How long work may take before anything says that it is under way.
inline constexpr std::chrono::milliseconds busyDelay{200};

/// The latest message, with its details a click away. Good news goes away by itself.
class MessageBanner : public QFrame {
    Q_OBJECT

public:
    MessageBanner();

    /// For a message about the photo, which goes when that does. Good news does not push out a note that has
    /// only just appeared: it joins it.
    void showMessage(const Report& message) { add(message, false); }
    /// For trouble that holds whichever photo is open, such as a failed export. It outlasts the photo, and
    /// nothing pushes it out before there was time to read it.
    void showLastingMessage(const Report& message) { add(message, message.kind != Report::Kind::Done); }
    /// Takes away what was said about the photo that has been left.
    void forgetPhoto();
    /// Takes away a message that no longer holds.
    void withdraw(const Report& message);

    /// All that is shown, as one message.
    const Report& message() const { return m_message; }

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Entry {
        Report message;
        bool lasting = false;
        Stopwatch age;
    };

    void add(const Report& message, bool lasting);
    void showEntries();
    void showIcon();

    std::vector<Entry> m_entries;
    Report m_message;
    QLabel* m_icon;
    QLabel* m_text;
    QPushButton* m_detailsButton;
    QPlainTextEdit* m_details;
    QTimer m_expiry;
};

/// Shows while a flow is busy, and lets the user cancel it.
class ProgressBanner : public QFrame {
    Q_OBJECT

public:
    explicit ProgressBanner(Flow& flow);

private:
    QTimer m_delay;
};

} // namespace satin::gui

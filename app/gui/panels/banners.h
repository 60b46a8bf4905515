#pragma once

// Messages and progress, in place and never modal.

#include "base/stopwatch.h"
#include "gui/base/message.h"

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
    void showMessage(const Message& message) { add(message, false); }
    /// For trouble that holds whichever photo is open, such as a failed export. It outlasts the photo, and
    /// nothing pushes it out before there was time to read it.
    void showLastingMessage(const Message& message) { add(message, message.kind != Message::Kind::Done); }
    /// Takes away what was said about the photo that has been left.
    void forgetPhoto();

    /// All that is shown, as one message.
    const Message& message() const { return m_message; }

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Entry {
        Message message;
        bool lasting = false;
        Stopwatch age;
    };

    void add(const Message& message, bool lasting);
    void showEntries();
    void showIcon();

    std::vector<Entry> m_entries;
    Message m_message;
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

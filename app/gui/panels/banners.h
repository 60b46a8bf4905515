#pragma once

// Messages and progress, in place and never modal.

#include "base/stopwatch.h"
#include "gui/base/message.h"

#include <QFrame>
#include <QTimer>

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

    /// Good news does not push out a note that has only just appeared: it joins it.
    void showMessage(const Message& message);
    const Message& message() const { return m_message; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void showIcon();

    Message m_message;
    QLabel* m_icon;
    QLabel* m_text;
    QPushButton* m_detailsButton;
    QPlainTextEdit* m_details;
    QTimer m_expiry;
    Stopwatch m_age;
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

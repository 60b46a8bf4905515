#pragma once

#include <QTextBrowser>

namespace satin::gui {

/// Shows the pages of docs/, which are built into the program, so that they are there offline and fit its
/// version.
class Manual : public QTextBrowser {
    Q_OBJECT

public:
    struct Page {
        QString title;
        QUrl url;
    };

    Manual();

    /// The pages for people who use the program, in the order to read them.
    static QList<Page> pages();

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void doSetSource(const QUrl& url, QTextDocument::ResourceType type) override;

private:
    void styleDocument();
    void scrollToHeading(const QString& fragment);
};

} // namespace satin::gui

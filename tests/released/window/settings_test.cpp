// A plug-in that Qt loads into the real `satin`, where it checks that each setting of window.conf took
// effect. It knows the window only by its object names, so it runs in the release as it does today. `check`
// starts it.

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QGenericPlugin>
#include <QMainWindow>
#include <QMenu>
#include <QTest>
#include <QTimer>

#include <utility>

namespace {

/// Runs the event loop until `condition` holds. It wakes on events alone, and `check` ends a hang.
template <typename Condition>
void waitUntil(const Condition& condition)
{
    while (!condition())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

/// The folder that stands in for the one that window.conf names.
QString inHome(const char* name)
{
    return qEnvironmentVariable("SATIN_TEST_HOME") + u'/' + QString::fromUtf8(name);
}

} // namespace

class ReleasedSettings : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        for (QWidget* widget : QApplication::topLevelWidgets()) {
            if (qobject_cast<QMainWindow*>(widget))
                m_window = widget;
        }
        QVERIFY(m_window);
    }

    void theWindowHasItsPlaceAndSize()
    {
        QCOMPARE(m_window->size(), QSize(1100, 700));
        // The offscreen platform adds a thin frame, where the saved window had none.
        QVERIFY(m_window->frameGeometry().adjusted(-4, -4, 4, 4).contains(QRect(60, 40, 1100, 700)));
    }

    void theThemeIsLight()
    {
        QVERIFY(action("light").isChecked());
        QVERIFY(m_window->palette().window().color().lightness() > 128);
    }

    void theLanguageIsChinese()
    {
        QVERIFY(action("zh_CN").isChecked());
        QCOMPARE(action("open").text().at(0).script(), QChar::Script_Han);
    }

    void imagesAreLookedForWhereTheLastWas() { QCOMPARE(folderOfDialog("open"), inHome("Shoot, 100% 照片")); }

    void theRecentFilesAreListedNewestFirstAndOpen()
    {
        QList<QAction*> recent;
        for (QMenu* menu : m_window->findChildren<QMenu*>()) {
            emit menu->aboutToShow();
            for (QAction* entry : menu->actions()) {
                if (entry->text().endsWith(u".png"))
                    recent << entry;
            }
        }
        QCOMPARE(recent.size(), 2);
        QVERIFY(recent[0]->text().endsWith(u"照片/second.png"));
        QVERIFY(recent[1]->text().endsWith(u"Pictures/first.png"));
        recent[0]->trigger();
        waitUntil([this] { return action("exportImage").isEnabled(); });
        QVERIFY(m_window->windowTitle().contains(u"second.png"));
    }

    void theDeviceIsTheBuiltInEngine()
    {
        const auto* picker = m_window->findChild<QComboBox*>(QStringLiteral("device"));
        QVERIFY(picker);
        // "All devices" and "Automatic" are listed from the start, and a named device once it works.
        const auto listed = [picker] { return picker->findData(QStringLiteral("builtin")) >= 0; };
        waitUntil(listed);
        QCOMPARE(picker->currentData().toString(), QStringLiteral("builtin"));
    }

    void recipesAreLookedForWhereTheLastWas() { QCOMPARE(folderOfDialog("openRecipe"), inHome("Recipes")); }

    void exportsGoWhereTheLastWent()
    {
        QStringList shown;
        answerDialogOf("exportImage", [&](QDialog& dialog) {
            for (const QWidget* widget : dialog.findChildren<QWidget*>())
                shown << widget->property("text").toString();
            dialog.reject();
        });
        QVERIFY2(shown.contains(inHome("Exports")), qPrintable(shown.join(u' ')));
    }

private:
    QAction& action(const char* name) const
    {
        auto* found = m_window->findChild<QAction*>(QLatin1String(name));
        if (!found)
            qFatal("the window has no action named %s", name);
        return *found;
    }

    template <typename Answer>
    void answerDialogOf(const char* name, const Answer& answer) const
    {
        bool answered = false;
        const QObject scope;
        connect(
            qApp, &QApplication::focusWindowChanged, &scope,
            [&] {
                auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
                if (dialog && !std::exchange(answered, true))
                    answer(*dialog);
            },
            Qt::QueuedConnection);
        action(name).trigger();
        waitUntil([&] { return answered; });
    }

    QString folderOfDialog(const char* name) const
    {
        QString folder;
        answerDialogOf(name, [&](QDialog& dialog) {
            folder = dynamic_cast<QFileDialog&>(dialog).directory().path();
            dialog.reject();
        });
        return folder;
    }

    QWidget* m_window = nullptr;
};

class SettingsTestPlugin : public QGenericPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "plugin.json")

public:
    QObject* create(const QString& /*key*/, const QString& /*specification*/) override
    {
        auto* test = new ReleasedSettings;
        QTimer::singleShot(0, test, [test] {
            if (QTest::qExec(test, {QStringLiteral("satin")}) != 0)
                QApplication::exit(1);
            else
                QApplication::quit(); // This closes the window first, and so it writes its settings back.
        });
        return test;
    }
};

#include "settings_test.moc"

#include "gui/shell/application.h"

#include "gui/settings/preferences.h"

#include <QApplication>
#include <QFontDatabase>
#include <QImageReader>
#include <QLibraryInfo>
#include <QTranslator>

namespace satin::gui {
namespace {

/// The first of the user's languages that Satin speaks.
QString systemLanguage()
{
    for (const QString& name : QLocale::system().uiLanguages()) {
        const QLocale locale(name);
        if (locale.language() == QLocale::Chinese && locale.script() == QLocale::SimplifiedHanScript)
            return QStringLiteral("zh_CN");
        if (locale.language() == QLocale::English)
            break;
    }
    return QStringLiteral("en");
}

void installTranslation(const QString& name, const QString& folder)
{
    auto* translator = new QTranslator(qApp);
    if (translator->load(name, folder))
        QApplication::installTranslator(translator);
}

} // namespace

void setUpApplication(const Preferences& preferences)
{
    QApplication::setApplicationName(QStringLiteral("satin"));
    QApplication::setApplicationDisplayName(QStringLiteral("Satin"));
    QApplication::setApplicationVersion(QStringLiteral(SATIN_VERSION));
    QApplication::setDesktopFileName(QStringLiteral("app.satin.Satin"));
    QApplication::setWindowIcon(QIcon(QStringLiteral(":/icons/satin.svg")));
    // Pasted pixels pass through Qt's reader, whose own limit is 33 megapixels. This one is in mebibytes.
    QImageReader::setAllocationLimit(4096);
    // The portable archive has this one, for a system without fonts.
    QFontDatabase::addApplicationFont(QApplication::applicationDirPath() +
                                      QStringLiteral("/../share/satin/DejaVuSans.ttf"));
    applyTheme(preferences.theme());

    const QString language = preferences.language().isEmpty() ? systemLanguage() : preferences.language();
    installTranslation(QStringLiteral("qtbase_") + language,
                       QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    installTranslation(QStringLiteral("satin_") + language, QStringLiteral(":/translations"));
}

} // namespace satin::gui

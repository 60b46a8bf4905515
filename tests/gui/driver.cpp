#include "driver.h"

#include "builtin/builtin_backend.h"
#include "files/reading.h"
#include "gui/dialogs/batch_dialog.h"
#include "gui/flows/qt_images.h"
#include "gui/panels/banners.h"
#include "gui/panels/layer_list.h"
#include "gui/panels/layer_row.h"
#include "gui/shell/application.h"
#include "render/render.h"

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDropEvent>
#include <QLabel>
#include <QMimeData>
#include <QProcess>
#include <QPushButton>
#include <QUrl>

namespace satin::test {

namespace {

/// The offscreen platform complains of each thing that only a real screen can do, which buries the results.
void silenceOffscreenPlatform()
{
    static const QtMessageHandler next =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
            if (!text.startsWith(u"This plugin does not support"))
                next(type, context, text);
        });
}

} // namespace

bool waitUntil(const std::function<bool()>& condition)
{
    QTimer deadline;
    deadline.setSingleShot(true);
    deadline.start(std::chrono::minutes(3));
    // Called from a posted event, Qt would sleep although others are queued behind that one.
    QCoreApplication::sendPostedEvents();
    while (!condition() && deadline.isActive())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    return condition();
}

void onNextDialog(std::function<void(QDialog&)> answer)
{
    auto* watcher = new QObject(qApp);
    QObject::connect(qApp, &QApplication::focusWindowChanged, watcher, [watcher, answer = std::move(answer)] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (!dialog)
            return;
        QTimer::singleShot(0, dialog, [dialog, answer] { answer(*dialog); });
        qApp->disconnect(watcher);
        watcher->deleteLater();
    });
}

void answerNextQuestion(QMessageBox::ButtonRole role)
{
    onNextDialog([role](QDialog& dialog) {
        auto& question = dynamic_cast<QMessageBox&>(dialog);
        for (QAbstractButton* button : question.buttons()) {
            if (question.buttonRole(button) == role)
                button->click();
        }
    });
}

Image readPixels(const gui::Path& file)
{
    return std::move(readPicture(file)->image);
}

Edit editOf(const SurfaceBlur& blur, const Blend& blend, const Mask& mask)
{
    return {{Layer{blur, blend, mask}}};
}

Driver::Driver(const std::string& device, const gui::Path& settings, Edit startingEdit)
    : m_startingEdit(std::move(startingEdit)),
      m_preferences(settings.empty() ? m_folder / "config/window.conf" : settings)
{
    if (QApplication::applicationName() != u"satin")
        gui::setUpApplication(m_preferences);
    silenceOffscreenPlatform();
    qputenv("XDG_DATA_HOME",
            (settings.empty() ? m_dataHome.path() : settings.parent_path() / "data").c_str());
    QLocale::setDefault(QLocale::c());
    restart(device);
}

void Driver::restart(const std::string& device)
{
    if (m_window)
        m_window->close();
    m_window.reset();
    m_window = std::make_unique<gui::MainWindow>(m_preferences, Devices(), m_startingEdit, device);
    m_window->resize(1280, 720);
    m_window->show();
    if (!waitUntil([this] { return m_window->isActiveWindow(); }))
        throw std::runtime_error("the window did not appear");
}

const Layer& Driver::layer()
{
    return document().edit().layers.at(document().selection().value());
}

gui::Path Driver::save(const gui::Path& name, const Image& image, const Metadata& metadata) const
{
    gui::Path file = m_folder / name;
    create_directories(file.parent_path());
    writePicture(file, image.view(), metadata, {.overwrite = true});
    return file;
}

void Driver::drop(const QMimeData& mime)
{
    QDragEnterEvent enter(QPoint(400, 300), Qt::CopyAction, &mime, Qt::LeftButton, {});
    QApplication::sendEvent(m_window->windowHandle(), &enter);
    QDropEvent release({400, 300}, Qt::CopyAction, &mime, Qt::LeftButton, {});
    QApplication::sendEvent(m_window->windowHandle(), &release);
    settle();
}

void Driver::dropFiles(const std::vector<gui::Path>& files)
{
    QByteArray list;
    for (const gui::Path& file : files)
        list += "file://" + QByteArray::fromStdString(file.native()).toPercentEncoding("/") + "\r\n";
    QMimeData mime;
    mime.setData(QStringLiteral("text/uri-list"), list);
    drop(mime);
}

gui::Path Driver::open(const Image& image, const Metadata& metadata)
{
    gui::Path file = save("photo.png", image, metadata);
    dropFiles({file});
    return file;
}

void Driver::paste(const Image& image)
{
    QMimeData mime;
    mime.setImageData(gui::toQImage(image.view()));
    drop(mime);
}

void Driver::settle()
{
    const auto idle = [this] {
        // Layouts that are still to come may move the viewport, and so make more work.
        QCoreApplication::processEvents();
        const auto flows = work().flows();
        return std::none_of(flows.begin(), flows.end(), std::mem_fn(&gui::Flow::isBusy)) &&
               work().preview.isSettled();
    };
    if (!waitUntil(idle))
        throw std::runtime_error("the window is stuck");
    m_window->activateWindow();
    if (!waitUntil([this] { return m_window->isActiveWindow(); }))
        throw std::runtime_error("a dialog is still open");
}

void Driver::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(m_window->windowHandle(), key, modifiers);
}

void Driver::type(const char* widget, const QString& text)
{
    typeWithoutReturn(widget, text);
    press(Qt::Key_Return);
}

void Driver::typeWithoutReturn(const char* widget, const QString& text)
{
    find<QWidget>(widget).setFocus();
    press(Qt::Key_A, Qt::ControlModifier);
    for (const QChar character : text)
        QTest::keyClick(m_window->windowHandle(), character.toLatin1());
}

void Driver::choose(const char* picker, int index)
{
    auto& box = find<QComboBox>(picker);
    box.setCurrentIndex(index);
    emit box.activated(index);
}

void Driver::drag(QWidget& widget, QPoint from, QPoint to)
{
    constexpr int steps = 8;
    QWindow* handle = m_window->windowHandle();
    from = widget.mapTo(m_window.get(), from);
    to = widget.mapTo(m_window.get(), to);
    QTest::mousePress(handle, Qt::LeftButton, {}, from);
    for (int step = 1; step <= steps; ++step)
        QTest::mouseMove(handle, from + (to - from) * step / steps);
    QTest::mouseRelease(handle, Qt::LeftButton, {}, to);
}

void Driver::dragOnPicture(Point from, Point to)
{
    drag(canvas(), placeOf(from), placeOf(to));
}

QPoint Driver::placeOf(Point pixel)
{
    const QPointF place =
        canvas().view().toDevice(QPointF(pixel.x + 0.5, pixel.y + 0.5)) / canvas().devicePixelRatio();
    return {static_cast<int>(place.x()), static_cast<int>(place.y())};
}

QString Driver::exportWith(const std::function<void(QDialog&)>& fillIn)
{
    return answerExport(Qt::ControlModifier, fillIn);
}

QString Driver::exportAllWith(const std::function<void(QDialog&)>& fillIn)
{
    return answerExport(Qt::ControlModifier | Qt::ShiftModifier, fillIn);
}

QString Driver::answerExport(Qt::KeyboardModifiers modifiers, const std::function<void(QDialog&)>& fillIn)
{
    QString foretold;
    onNextDialog([&](QDialog& dialog) {
        if (fillIn)
            fillIn(dialog);
        const auto* batch = qobject_cast<gui::BatchDialog*>(&dialog);
        const bool isReady = waitUntil([batch] { return !batch || !batch->isCounting(); });
        auto& button = partOf<QPushButton>(dialog, "accept");
        foretold = button.text() + u'\n' + partOf<QLabel>(dialog, "outlook").text();
        isReady&& button.isEnabled() ? button.click() : dialog.reject();
    });
    press(Qt::Key_E, modifiers);
    settle();
    return foretold;
}

void Driver::addLayer()
{
    press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
    settle();
}

QRect Driver::layerRect(int row)
{
    const auto& list = find<gui::LayerList>();
    return list.visualItemRect(list.item(row));
}

void Driver::clickLayer(int row)
{
    clickInList(layerRect(row).center());
}

void Driver::clickEye(int row)
{
    clickInList(gui::LayerRow::eyeRect(layerRect(row)).center());
}

void Driver::clickInList(QPoint place)
{
    QTest::mouseClick(m_window->windowHandle(), Qt::LeftButton, {},
                      find<gui::LayerList>().viewport()->mapTo(m_window.get(), place));
}

QString Driver::message()
{
    const auto& banner = find<gui::MessageBanner>();
    return banner.isVisible() ? banner.message().text : QString();
}

QString Driver::textOf(const char* label)
{
    return find<QLabel>(label).text();
}

View Driver::previewPixels()
{
    return work().preview.result()->pyramid.mip(0).view();
}

QImage Driver::screen()
{
    const double scale = canvas().devicePixelRatio();
    const QPointF corner = canvas().mapTo(m_window.get(), QPointF()) * scale;
    return m_window->grab().toImage().copy(QRect(corner.toPoint(), canvas().size() * scale));
}

Image Driver::expectedResult()
{
    const Image& source = document().photo()->image();
    Image result(source.size(), source.format());
    BuiltinBackend backend;
    render(backend, source, document().edit().measuredOn(document().photo()->original()), result);
    return result;
}

void Driver::runInShell(const QString& command) const
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(QStringLiteral("PATH"), gui::shownPath(gui::Path(SATIN_CLI).parent_path()) + u':' +
                                                   qEnvironmentVariable("PATH"));
    QProcess shell;
    shell.setProcessEnvironment(environment);
    shell.setWorkingDirectory(gui::shownPath(m_folder.path()));
    shell.start(QStringLiteral("bash"), {QStringLiteral("-c"), command});
    if (!shell.waitForFinished(-1) || shell.exitCode() != 0)
        throw std::runtime_error(command.toStdString() + ": " + shell.readAllStandardError().toStdString());
}

} // namespace satin::test

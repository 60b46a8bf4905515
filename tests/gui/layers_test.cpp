// Adding, ordering, naming and hiding layers, and the controls of the selected one.

#include "driver.h"
#include "gui/document/layers.h"
#include "gui/panels/layer_list.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

/// Opens a picture and gives it layers named A, B, C and so on, with radii 1, 2, 3 and so on. A is selected.
void openWithLayers(Driver& driver, int count)
{
    driver.paste(sceneImage({90, 60}, rgb8, 1));
    Edit edit;
    for (int index = 0; index < count; ++index)
        edit.layers.push_back(
            {.operation = SurfaceBlur{index + 1}, .name = {static_cast<char>('A' + index)}});
    driver.document().setPhoto(driver.document().photo(), edit);
    driver.document().select(0);
    driver.settle();
}

/// As the list shows them, with a star before the selected one.
QString rowsOf(Driver& driver)
{
    const auto& list = driver.find<LayerList>();
    QStringList rows;
    for (int row = 0; row < list.count(); ++row)
        rows << (list.item(row)->isSelected() ? QStringLiteral("*") : QString()) + list.item(row)->text();
    return rows.join(u", ");
}

void undo(Driver& driver)
{
    driver.press(Qt::Key_Z, Qt::ControlModifier);
}

void redo(Driver& driver)
{
    driver.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
}

} // namespace

class LayersTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QTest::failOnWarning(QRegularExpression(QStringLiteral("QAbstractItemView|edit:"))); }

    void oneLayerHasNoListAndASecondBringsIt()
    {
        Driver driver;
        driver.open(sceneImage({90, 60}, rgb8, 1));
        QVERIFY(!driver.find<LayerList>().isVisible() && driver.find<QSlider>("threshold").isVisible());
        QVERIFY(driver.find<QToolButton>("addLayer").isVisible());
        QCOMPARE(driver.textOf("layersHeading"), u"Surface Blur");

        driver.addLayer();
        QVERIFY(driver.find<LayerList>().isVisible());
        QCOMPARE(rowsOf(driver), u"Surface Blur, *Surface Blur 2");
        QCOMPARE(driver.textOf("selectedLayer"), u"Surface Blur 2");
        QCOMPARE(driver.actions().undo->text(), u"Undo Add Layer");
        undo(driver);
        QVERIFY(!driver.find<LayerList>().isVisible() && driver.document().edit() == editOf({}));
    }

    void everyParameterOfEveryOperationHasItsControl()
    {
        Driver driver;
        driver.open(sceneImage({30, 20}, rgb8, 1));
        QCOMPARE(driver.actions().addLayer->actions().size(), std::ssize(allOperations()));
        for (QAction* add : driver.actions().addLayer->actions()) {
            add->trigger();
            for (const Setting& setting : settingsOf(driver.layer().operation)) {
                const Parameter& parameter = setting.parameter;
                const std::string name(parameter.key);
                QCOMPARE(driver.find<QWidget>(name.c_str()).isVisible(), parameter.isMain);
                QCOMPARE(driver.find<QWidget>(name.c_str()).accessibleName(), translated(parameter.label));
                const int last = parameter.choices.empty() ? parameter.maximum
                                                           : static_cast<int>(parameter.choices.size()) - 1;
                if (parameter.choices.empty())
                    driver.find<QSlider>(name.c_str()).triggerAction(QSlider::SliderToMaximum);
                else
                    driver.choose(name.c_str(), last);
                QCOMPARE(valueOf(driver.layer().operation, name), last);
            }
            driver.press(Qt::Key_R, Qt::ControlModifier);
            QVERIFY(driver.layer().operation == allOperations().at(add->data().toUInt()));
        }
    }

    void theKeysAndControlsFollowAClickInTheList()
    {
        Driver driver;
        openWithLayers(driver, 3);
        driver.clickLayer(1);
        QCOMPARE(driver.find<QSpinBox>("radiusNumber").value(), 2);
        driver.press(Qt::Key_BracketRight);
        driver.press(Qt::Key_BraceLeft);
        driver.press(Qt::Key_S);
        QVERIFY(driver.actions().split->isChecked() && driver.canvas().hasFocus());
        const std::vector<Layer>& layers = driver.document().edit().layers;
        QVERIFY((layers[1].operation == Operation(SurfaceBlur{3, 140})));
        QVERIFY(layers[0].operation == Operation(SurfaceBlur{1}) &&
                layers[2].operation == Operation(SurfaceBlur{3}));

        driver.press(Qt::Key_Down, Qt::AltModifier);
        QCOMPARE(rowsOf(driver), u"A, B, *C");
        driver.find<LayerList>().setFocus();
        driver.press(Qt::Key_Up);
        driver.press(Qt::Key_Delete);
        QCOMPARE(rowsOf(driver), u"A, *C");
    }

    void aHalfTypedNumberGoesToTheLayerItWasTypedFor()
    {
        Driver driver;
        openWithLayers(driver, 2);
        driver.find<QSpinBox>("radiusNumber").setFocus();
        driver.press(Qt::Key_A, Qt::ControlModifier);
        driver.press(Qt::Key_9);
        driver.clickLayer(1);
        QCOMPARE(valueOf(driver.document().edit().layers[0].operation, "radius"), 9);
        QCOMPARE(driver.blur().radius, 2);
    }

    void layersAreReorderedByDragAndByKeys()
    {
        Driver driver;
        openWithLayers(driver, 3);
        QWidget& rows = *driver.find<LayerList>().viewport();
        driver.drag(rows, driver.layerRect(0).center(), driver.layerRect(2).center() + QPoint(0, 8));
        QCOMPARE(rowsOf(driver), u"B, C, *A");
        QCOMPARE(driver.blur().radius, 1);
        driver.drag(rows, driver.layerRect(1).center(), {100, -40});
        QCOMPARE(rowsOf(driver), u"*C, B, A");
        driver.press(Qt::Key_Up, Qt::ControlModifier);
        driver.press(Qt::Key_Down, Qt::ControlModifier);
        QCOMPARE(rowsOf(driver), u"B, *C, A");
        QCOMPARE(driver.document().history().count(), 3);
        undo(driver);
        undo(driver);
        QCOMPARE(rowsOf(driver), u"B, *C, A");
        undo(driver);
        QCOMPARE(rowsOf(driver), u"*A, B, C");
    }

    void aDragPastTheEdgeScrollsTheList()
    {
        Driver driver;
        openWithLayers(driver, 8);
        const auto& list = driver.find<LayerList>();
        QWindow* window = driver.window().windowHandle();
        const QPoint start = list.viewport()->mapTo(&driver.window(), driver.layerRect(0).center());
        const QPoint below = start + QPoint(0, list.height());
        QTest::mousePress(window, Qt::LeftButton, {}, start);
        QTest::mouseMove(window, below);
        QVERIFY(waitUntil([bar = list.verticalScrollBar()] { return bar->value() == bar->maximum(); }));
        QTest::mouseRelease(window, Qt::LeftButton, {}, below);
        QCOMPARE(rowsOf(driver), u"B, C, D, E, F, G, H, *A");
    }

    void namesStayDistinctAndStayWithTheirLayers()
    {
        Driver driver;
        driver.open(sceneImage({30, 20}, rgb8, 1));
        driver.document().setEdit({{Layer{SurfaceBlur{1}}, Layer{SurfaceBlur{2}}}}, {});
        QCOMPARE(rowsOf(driver), u"*Surface Blur, Surface Blur 2");
        driver.press(Qt::Key_Down, Qt::ControlModifier);
        QCOMPARE(rowsOf(driver), u"Surface Blur 2, *Surface Blur");
        driver.press(Qt::Key_J, Qt::ControlModifier);
        QCOMPARE(rowsOf(driver), u"Surface Blur 2, Surface Blur, *Surface Blur 3");
        QCOMPARE(driver.blur().radius, 1);
        driver.press(Qt::Key_F2);
        driver.type("layerName", QStringLiteral("ISO 800"));
        driver.press(Qt::Key_J, Qt::ControlModifier);
        driver.press(Qt::Key_J, Qt::ControlModifier);
        QCOMPARE(rowsOf(driver), u"Surface Blur 2, Surface Blur, ISO 800, ISO 800 2, *ISO 800 3");
        driver.press(Qt::Key_F2);
        driver.type("layerName", QStringLiteral(" "));
        QCOMPARE(rowsOf(driver), u"Surface Blur 2, Surface Blur, ISO 800, ISO 800 2, *Surface Blur 3");
    }

    void renamingKeepsItsKeysAndThenGivesThemBack()
    {
        Driver driver;
        openWithLayers(driver, 2);
        const QPoint place =
            driver.find<LayerList>().viewport()->mapTo(&driver.window(), driver.layerRect(1).center());
        QTest::mouseDClick(driver.window().windowHandle(), Qt::LeftButton, {}, place);
        driver.type("layerName", QStringLiteral("a [b] s"));
        QCOMPARE(rowsOf(driver), u"A, *a [b] s");
        QVERIFY(driver.blur() == SurfaceBlur{2} && !driver.actions().split->isChecked());
        QCOMPARE(driver.actions().undo->text(), u"Undo Rename Layer");
        QVERIFY(driver.canvas().hasFocus());

        driver.press(Qt::Key_F2);
        driver.press(Qt::Key_X);
        driver.press(Qt::Key_Escape);
        driver.settle();
        QCOMPARE(driver.document().history().count(), 1);

        // An edit that arrives meanwhile, as a recipe does, must not take the name.
        driver.press(Qt::Key_F2);
        driver.press(Qt::Key_X);
        driver.document().setEdit({{Layer{.name = "Y"}, Layer{.name = "Z"}}}, {});
        driver.clickLayer(0);
        QCOMPARE(rowsOf(driver), u"*Y, Z");
    }

    void theOnlyLayerCanBeRenamedAndHidden()
    {
        Driver driver;
        const Image source = sceneImage({90, 60}, rgb8, 1);
        driver.open(source);
        driver.press(Qt::Key_F2);
        driver.type("layerName", QStringLiteral("sky"));
        QVERIFY(!driver.find<LayerList>().isVisible() && driver.canvas().hasFocus());
        QCOMPARE(driver.textOf("layersHeading"), u"sky");

        driver.press(Qt::Key_Comma, Qt::ControlModifier);
        driver.settle();
        QVERIFY(driver.find<LayerList>().isVisible() && driver.find<QLabel>("hiddenMark").isVisible());
        QCOMPARE(differences(driver.previewPixels(), source.view()), "");
        driver.clickEye(0);
        QVERIFY(driver.layer().visible && !driver.find<LayerList>().isVisible());
    }

    void undoAndRedoSelectTheLayerThatChanged()
    {
        Driver driver;
        openWithLayers(driver, 3);
        driver.press(Qt::Key_BracketRight);
        driver.clickEye(2);
        QVERIFY(!driver.document().edit().layers[2].visible);
        QCOMPARE(rowsOf(driver), u"*A, B, C");
        driver.clickLayer(1);
        driver.press(Qt::Key_Delete, Qt::ControlModifier);
        QCOMPARE(rowsOf(driver), u"A, *C");

        for (const auto& [step, rows] : {std::pair(u"Undo Remove Layer", u"A, *B, C"),
                                         {u"Undo Hide Layer", u"A, B, *C"},
                                         {u"Undo Radius", u"*A, B, C"}}) {
            QCOMPARE(driver.actions().undo->text(), QStringView(step));
            undo(driver);
            QCOMPARE(rowsOf(driver), QStringView(rows));
        }
        driver.clickLayer(1);
        redo(driver);
        QCOMPARE(rowsOf(driver), u"*A, B, C");
        redo(driver);
        QCOMPARE(rowsOf(driver), u"A, B, *C");
    }

    void sixteenLayersNeedNoMoreRoomAndASeventeenthIsRefused()
    {
        Driver driver;
        driver.open(sceneImage({30, 20}, rgb8, 1));
        const QSize least = driver.window().minimumSizeHint();
        const QSize canvas = driver.canvas().size();
        for (int count = 1; count < 16; ++count)
            driver.addLayer();
        driver.press(Qt::Key_F2);
        driver.type("layerName", QString(200, u'w'));
        driver.settle();
        QCOMPARE(driver.window().minimumSizeHint(), least);
        QCOMPARE(driver.canvas().size(), canvas);
        QVERIFY(driver.find<LayerList>().viewport()->rect().contains(driver.layerRect(15)));
        QCOMPARE(driver.message(), u"");

        const Edit full = driver.document().edit();
        for (QAction* action :
             {driver.actions().addLayer->actions().first(), driver.actions().duplicateLayer}) {
            action->trigger();
            QVERIFY2(driver.message().contains(u"16 layers at most"), qPrintable(driver.message()));
            QVERIFY(driver.document().edit() == full);
            driver.press(Qt::Key_Escape);
        }
    }

    void withNoLayersThePictureIsTheSourceUntilASettingIsTouched()
    {
        Driver driver;
        const Image source = sceneImage({90, 60}, rgb8, 1);
        driver.open(source);
        driver.press(Qt::Key_Delete, Qt::ControlModifier);
        for (const Qt::Key key : {Qt::Key_F2, Qt::Key_O, Qt::Key_P, Qt::Key_Less})
            driver.press(key);
        for (const Qt::Key key : {Qt::Key_J, Qt::Key_R, Qt::Key_Comma, Qt::Key_Delete})
            driver.press(key, Qt::ControlModifier);
        driver.settle();
        QCOMPARE(driver.document().history().count(), 1);
        QCOMPARE(differences(driver.previewPixels(), source.view()), "");

        driver.type("radiusNumber", QStringLiteral("9"));
        QVERIFY(driver.document().edit() == editOf({9}));
    }

    void anAutomaticThresholdShowsItsValueUntilItIsMoved()
    {
        Driver driver;
        const Image image = sceneImage({300, 200}, rgb8, 7);
        driver.open(image);
        driver.addLayer();
        driver.press(Qt::Key_A);
        driver.type("radiusNumber", QStringLiteral("9"));
        driver.settle();
        const auto& number = driver.find<QSpinBox>("thresholdNumber");
        const int measured = autoThreshold(image.view(), 9);
        QCOMPARE(number.value(), measured);
        QVERIFY(number.findChild<QLineEdit*>()->font().italic());
        QCOMPARE(driver.find<QPushButton>("automatic").text(), u"Threshold is automatic");
        QVERIFY(!driver.blur().thresholdTenths && isMeasured(driver.document().edit().layers[0].operation));

        // The copy's value is unknown until the preview's answer has come through the event loop.
        driver.actions().duplicateLayer->trigger();
        QCOMPARE(number.text(), u"auto");
        driver.settle();
        driver.press(Qt::Key_BraceRight);
        QCOMPARE(driver.blur().thresholdTenths, measured + 10);
        QVERIFY(!number.findChild<QLineEdit*>()->font().italic());
        QCOMPARE(driver.find<QPushButton>("automatic").text(), u"Auto threshold");
        undo(driver);
        QVERIFY(!driver.blur().thresholdTenths);
    }
};

const Suite<LayersTest> layersSuite("layers");

#include "layers_test.moc"

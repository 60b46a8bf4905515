// The window's plain values, and its command line, without a window.

#include "base/error.h"
#include "colour/colour_profile.h"
#include "gui/canvas/view_transform.h"
#include "gui/charts/chart_data.h"
#include "gui/document/display_profile.h"
#include "gui/document/photo.h"
#include "gui/document/stroke.h"
#include "gui/flows/command_line.h"
#include "gui/flows/qt_images.h"
#include "gui/settings/preferences.h"
#include "gui/shell/launch.h"
#include "gui/widgets/slider_row.h"
#include "suite.h"
#include "support/temporary_folder.h"
#include "support/test_images.h"

#include <QColorSpace>
#include <QLineEdit>
#include <QProcess>
#include <QRegularExpression>
#include <QSpinBox>
#include <QTest>
#include <QTranslator>
#include <QXmlStreamReader>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

QStringList placeholdersIn(const QString& text)
{
    QStringList found;
    for (const QRegularExpressionMatch& match :
         QRegularExpression(QStringLiteral("%\\d(?!\\d*%)")).globalMatch(text))
        found << match.captured();
    found.sort();
    return found;
}

} // namespace

class ValuesTest : public QObject {
    Q_OBJECT

private slots:
    void zoomKeepsThePointUnderThePointer()
    {
        ViewTransform view = ViewTransform({6000, 4000}, {1600, 900}).zoomed(0.5, {800, 450});
        const QPointF pointer(1200, 300);
        const QPointF before = view.toImage(pointer);
        for (int step = 0; step < 20; ++step)
            view = view.zoomed(view.zoom() * 1.19, pointer);
        QVERIFY((view.toImage(pointer) - before).manhattanLength() < 2);
    }

    void theImageCannotBePannedOutOfSight()
    {
        const ViewTransform view =
            ViewTransform({6000, 4000}, {1600, 900}).zoomed(1, {}).panned({-1e6, -1e6});
        QVERIFY((view.visibleRect() == Rect{4400, 3100, 1600, 900}));
        QCOMPARE(view.fitted().panned({500, 500}).pictureRect(), view.fitted().pictureRect());
    }

    void aNumberWithoutButtonsGetsNearlyAllOfItsBox()
    {
        applyTheme(Theme::Dark);
        QSpinBox box;
        box.setButtonSymbols(QSpinBox::NoButtons);
        box.setFixedWidth(46);
        box.show();
        QVERIFY(QTest::qWaitForWindowExposed(&box));
        QVERIFY(box.findChild<QLineEdit*>()->width() >= 36);
    }

    void extremeShapesStayVisible()
    {
        for (const Size size : {Size{1, 1}, Size{100'000, 1}, Size{1, 100'000}}) {
            const ViewTransform view(size, {800, 600});
            QVERIFY(!view.pictureRect().isEmpty());
            QVERIFY(view.visibleRect() == Rect::of(size));
        }
    }

    void zoomStepsPassThroughActualPixels()
    {
        const ViewTransform view = ViewTransform({6000, 4000}, {1600, 900}).zoomed(0.8, {});
        QCOMPARE(view.nextZoom(true), 1.0);
        QCOMPARE(view.zoomed(1, {}).nextZoom(true), 1.5);
        QCOMPARE(view.zoomed(1.5, {}).nextZoom(false), 1.0);
    }

    void blocksCoverEveryTileOnceAndStartAtTheCentre()
    {
        const Tiling tiling({5000, 3000});
        const std::vector<Rect> blocks = blocksAround({30, 5}, tiling.all(), 7);
        std::vector<int> visits(tiling.count());
        for (const Rect& block : blocks)
            tiling.forEach(block, [&](std::size_t index, Point) { ++visits[index]; });
        QCOMPARE(visits, std::vector<int>(tiling.count(), 1));
        QVERIFY(blocks.front().contains({30, 5, 1, 1}));
    }

    void aPyramidUpdatedInPartEqualsOneBuiltWhole()
    {
        for (const PixelFormat format : allFormats) {
            Pyramid pyramid(noiseImage({301, 203}, format, 1));
            const Rect part{131, 77, 170, 126};
            copyPixels(noiseImage(part.size(), format, 2).view(), pyramid.mip(0).edit().cropped(part));
            pyramid.propagate(0, part);
            const Pyramid whole(Image::copyOf(pyramid.mip(0).view()));
            QCOMPARE(pyramid.lastMip(), 3);
            for (int mip = 1; mip <= whole.lastMip(); ++mip)
                QCOMPARE(differences(pyramid.mip(mip).view(), whole.mip(mip).view()), "");
        }
    }

    void hiddenColourStaysOutOfReducedCopies()
    {
        const Pyramid pyramid(drawImage({128, 2}, greyAlpha8, [](Point point, int channel) {
            return channel == 0 ? (point.x % 2 == 0 ? 40 : 255) : (point.x % 2 == 0 ? 255 : 0);
        }));
        QCOMPARE(pyramid.mip(1).view().sample({5, 0}, 0), 40);
        QCOMPARE(pyramid.mip(1).view().sample({5, 0}, 1), 128);
    }

    void aStrokeDoesNotDependOnHowOftenThePointerReports()
    {
        const Mask blank({400, 300}, Mask::black);
        Stroke once(blank, {.diameter = 60, .hardness = 20}, Mask::white, {50, 150, 0.5});
        once.lineTo({350, 150, 0.5});
        Stroke often(blank, {.diameter = 60, .hardness = 20}, Mask::white, {50, 150, 0.5});
        for (int x = 53; x <= 350; x += 3)
            often.lineTo({static_cast<double>(x), 150, 0.5});
        QCOMPARE(differences(often.mask().toImage().view(), once.mask().toImage().view(), 1), "");
        QCOMPARE(once.mask().at({200, 150}), Mask::white / 2);
        QVERIFY(once.mask().at({200, 170}) > 0 && once.mask().at({200, 170}) < Mask::white / 2);
        QCOMPARE(once.mask().at({200, 182}), Mask::black);
    }

    void aStrokeCopiesOnlyTheTilesItTouches()
    {
        const Mask blank({1024, 1024}, Mask::white);
        const Stroke dab(blank, {.diameter = 20}, Mask::black, {64, 64});
        QVERIFY(dab.mask().tile(0) != blank.tile(0));
        QCOMPARE(dab.mask().tile(1), blank.tile(1));
        QCOMPARE(blank.at({64, 64}), Mask::white);
        QCOMPARE(dab.mask().inverted().at({64, 64}), Mask::white);
        QVERIFY(Stroke(blank, {}, Mask::black, {-500, 5000}).mask() == blank);
    }

    void aSliderGivesMostOfItsTravelToTheLowEnd()
    {
        const SliderScale scale{.minimum = 1, .maximum = 100, .curve = 2};
        QVERIFY(scale.valueAt(SliderScale::travel / 2) < 30);
        for (int value = 1; value <= 100; ++value)
            QCOMPARE(scale.valueAt(scale.positionOf(value)), value);
    }

    void oneSpikeDoesNotFlattenTheHistogram()
    {
        Statistics statistics{.format = grey8, .tally = {Histogram(256, 100)}};
        statistics.tally.luminance[255] = 1'000'000;
        const BeforeAndAfter both{{statistics}, {statistics}, {}};
        QVERIFY(histogramChart(both, false, false).top < 300);
        QVERIFY(histogramChart(both, false, true).top > 1'000'000);
    }

    void displayColoursAgreeWithAFullConversion()
    {
        for (const auto space : {QColorSpace::DisplayP3, QColorSpace::AdobeRgb, QColorSpace::ProPhotoRgb}) {
            const std::string profile = QColorSpace(space).iccProfile().toStdString();
            const Image source = noiseImage({64, 64}, rgb8, 4);
            Image expected = drawImage(source.size(), rgb16, [&](Point point, int channel) {
                return source.view().sample(point, channel) * 257;
            });
            QVERIFY(convertToSrgb(expected.edit(), profile));
            QImage shown = toQImage(source.view()).convertToFormat(QImage::Format_RGB32);
            DisplayProfile(profile).convert(
                {reinterpret_cast<std::uint32_t*>(shown.bits()), std::size_t{64} * 64});
            shown.convertTo(QImage::Format_RGBX64);
            QCOMPARE(differences(toImage(shown).view(), expected.view(), 257), "");
        }
        QVERIFY(DisplayProfile("no profile at all").changesNothing());
    }

    void pixelsSurviveTheTripThroughQImage()
    {
        for (const PixelFormat format : {rgb8, rgba8, rgb16, rgba16}) {
            const Image image = noiseImage({33, 17}, format, 3);
            QCOMPARE(differences(toImage(toQImage(image.view())).view(), image.view()), "");
        }
    }

    void aShellReadsQuotedWordsBack()
    {
        for (const std::string word : {"plain.png", "", "two words", "it's", "$(false) `x` \\ \"",
                                       "照片 [1].jpg", "line\nbreak", "\377\3767.png", "~", "*", "!!"}) {
            QProcess shell;
            shell.start(QStringLiteral("bash"),
                        {QStringLiteral("-c"), QStringLiteral("printf %s ") + shellQuoted(word)});
            QVERIFY(shell.waitForFinished(-1));
            QCOMPARE(shell.readAllStandardOutput().toStdString(), word);
        }
    }

    void theCommandLineTakesFilesAndSettings()
    {
        const Launch launch = parseLaunch(
            {"[a,b]", "--radius", "9", "--threshold=7,5", "b.png", "--device", "cpu", "--", "-c.png"});
        QCOMPARE(launch.paths, (std::vector<Path>{"[a,b]", "b.png", "-c.png"}));
        QVERIFY((launch.edit == Edit{{Layer{SurfaceBlur{9, 75}}}}));
        QCOMPARE(launch.device, "cpu");
    }

    void theProgramExplainsWrongUsageAndAMissingDisplay()
    {
        const QList<std::tuple<QStringList, int, QByteArray>> cases{
            {{"--radius", "0"}, 2, "radius"},  {{"--threshold", "abc"}, 2, "abc"},
            {{"--nonsense"}, 2, "--nonsense"}, {{"--radius"}, 2, "--radius"},
            {{"--help"}, 0, "--threshold"},    {{}, 1, "no display"}};
        for (const auto& [arguments, status, words] : cases) {
            QProcess program;
            program.setProcessChannelMode(QProcess::MergedChannels);
            program.setEnvironment({QStringLiteral("DISPLAY=")});
            program.start(QStringLiteral(SATIN_WINDOW), arguments);
            QVERIFY(program.waitForFinished(-1));
            QCOMPARE(program.exitCode(), status);
            QVERIFY(program.readAll().contains(words));
        }
    }

    void preferencesOfTheFirstFormatStillOpen()
    {
        const TemporaryFolder folder;
        const Preferences preferences(
            folder.write("window.conf", "[General]\nversion=1\ntheme=light\ndevice=some-gpu\nrecent=/a/"
                                        "b%FF.png, /c d.jpg\nlanguage=zh_CN\n"));
        QVERIFY(preferences.theme() == Theme::Light);
        QCOMPARE(preferences.device(), "some-gpu");
        QCOMPARE(preferences.language(), u"zh_CN");
        QCOMPARE(preferences.recentFiles(), (std::vector<Path>{"/a/b\xff.png", "/c d.jpg"}));
    }

    void damagedPreferencesReadAsDefaults()
    {
        const TemporaryFolder folder;
        const Preferences preferences(
            folder.write("window.conf", "\x01\xff[[[\nrecipe={\ntheme=@Variant(\nrecent=,,\n"));
        QVERIFY(preferences.theme() == Theme::Dark);
        QCOMPARE(preferences.device(), "auto");
        QVERIFY(preferences.recentFiles().empty() && preferences.lastOpened().paths.empty());
    }

    void theTranslationIsWholeAndKeepsItsPlaceholders()
    {
        QTranslator chinese;
        QVERIFY(chinese.load(QStringLiteral(":/translations/satin_zh_CN")));
        QFile file(QStringLiteral(SATIN_SOURCES "/resources/translations/satin_zh_CN.ts"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        QByteArray context;
        for (QXmlStreamReader xml(&file); !xml.atEnd(); xml.readNext()) {
            if (xml.isStartElement() && xml.name() == u"name")
                context = xml.readElementText().toUtf8();
            if (!xml.isStartElement() || xml.name() != u"source")
                continue;
            const QString source = xml.readElementText();
            const QString translated = chinese.translate(context, source.toUtf8());
            QVERIFY2(!translated.isEmpty(), qPrintable(source));
            QCOMPARE(placeholdersIn(translated), placeholdersIn(source));
        }
    }
};

const Suite<ValuesTest> valuesSuite("values");

#include "gui/widgets/theme.h"
#include "values_test.moc"

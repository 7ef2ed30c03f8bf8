// Proofreads the start page, the manual and the steps' descriptions. With TILESCOPE_PROOFS set to a
// folder, it leaves a picture of each view there.

#include "app/editor/step_card.h"
#include "app/help/about_dialog.h"
#include "app/help/manual_window.h"
#include "app/help/start_page.h"
#include "app/widgets/language.h"
#include "app/widgets/parts.h"
#include "tests/legibility/proofreader.h"
#include "tests/window/support.h"

#include <QLineEdit>
#include <QScrollBar>

namespace tilescope {

class HelpLegibilityTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("isKoreanAndDark");
        QTest::newRow("en") << false;
        QTest::newRow("ko") << true;
    }
    void init()
    {
        QFETCH_GLOBAL(bool, isKoreanAndDark);
        setLanguage(isKoreanAndDark ? Language::Korean : Language::English);
        m_bench = std::make_unique<Workbench>("transpose");
        applyTheme(isKoreanAndDark ? Theme::dark() : Theme::light());
        m_misprints.clear();
    }
    void cleanup()
    {
        m_bench.reset();
        setLanguage(Language::English);
        applyTheme(Theme::light());
        QVERIFY2(m_misprints.isEmpty(), qUtf8Printable(m_misprints.join('\n')));
    }

    void theStartPage()
    {
        MainWindow& window = m_bench->window;
        window.showStart();
        QScrollBar& bar = *m_bench->find<StartPage>().verticalScrollBar();
        for (const QSize size : {QSize(1366, 700), QSize(1920, 1080)}) {
            window.resize(size);
            bar.setValue(0);
            for (int screen = 0; screen == 0 || bar.value() < bar.maximum(); ++screen) {
                bar.setValue(screen * bar.pageStep());
                proofread(window, QString("start-%1.%2").arg(screen).arg(size.width()));
            }
        }
    }

    void theManual()
    {
        auto* manual = new ManualWindow(&m_bench->window);
        manual->resize(1140, 680);
        for (const ManualPage& page : readManual().pages) {
            manual->showAt(page.file);
            proofread(*manual, "manual-" + page.file);
        }
        for (const QString link : {"window.md#keys", "steps.md#tile"}) {
            manual->showAt(link);
            proofread(*manual, "manual-" + link.section('#', 1));
        }
        QTest::keyClicks(manual->findChild<QLineEdit*>(), "bank conflict\r");
        proofread(*manual, "manual-search");
        auto* about = new AboutDialog(&m_bench->window);
        about->show();
        proofread(*about, "about");
    }

    void eachStepsCard()
    {
        // What a 1366x768 screen has beside the menus, and above a task bar.
        constexpr QSize kRoom(660, 728);
        auto* card = new StepCard(14, &m_bench->window);
        card->setWindowFlags(Qt::ToolTip);
        for (const StepGuide& guide : stepGuides()) {
            card->setGuide(guide);
            card->show();
            m_bench->settle();
            card->setFixedSize(kRoom.width(), heightOf(*card, kRoom.width()));
            if (card->height() > kRoom.height())
                m_misprints
                    << QString("%1 is %2 high").arg(guide.keyword.c_str()).arg(card->height());
            proofread(*card, "step-" + QString(guide.keyword.c_str()));
        }
    }

private:
    void proofread(QWidget& view, const QString& name)
    {
        // Painting is what asks for the gallery's pictures.
        m_bench->settle();
        view.repaint();
        m_bench->settle();
        QFETCH_GLOBAL(bool, isKoreanAndDark);
        const QString whole = name + (isKoreanAndDark ? ".ko" : ".en");
        for (const Misprint& misprint : misprintsIn(view))
            m_misprints << QString("%1: \"%2\" is %3").arg(whole, misprint.text, misprint.fault);
        if (const QString folder = qEnvironmentVariable("TILESCOPE_PROOFS"); !folder.isEmpty())
            view.grab().save(folder + "/" + whole + ".png");
    }

    std::unique_ptr<Workbench> m_bench;
    QStringList m_misprints;
};

TILESCOPE_TEST(HelpLegibilityTest)

} // namespace tilescope

#include "help_legibility_test.moc"

#include "app/window/pages.h"

#include "app/pages/comparison/comparison_page.h"
#include "app/pages/gpu/latency_page.h"
#include "app/pages/gpu/launch_page.h"
#include "app/pages/gpu/threads_page.h"
#include "app/pages/hardware/machine_page.h"
#include "app/pages/locality/locality_page.h"
#include "app/pages/mapper/dataflows_page.h"
#include "app/pages/mapper/mapper_page.h"
#include "app/pages/mapper/networks_page.h"
#include "app/pages/movement/movement_page.h"
#include "app/pages/probes/probes_page.h"
#include "app/pages/result/result_page.h"
#include "app/pages/roofline/roofline_page.h"
#include "app/pages/space/space_page.h"
#include "app/pages/speed/speed_pages.h"
#include "app/pages/sweep/sweep_page.h"

namespace tilescope::inline window {
namespace {

template <typename Kind>
Page* make(Document& document)
{
    return new Kind(document);
}

Page* makeProbes(Document& document)
{
    Page* page = new ProbesPage(document);
    page->setWindowTitle(Page::tr("Probes")); // its exports bear this, and not the experiment's
    return page;
}

bool always(const Study&)
{
    return true;
}

bool hasParameters(const Study& study)
{
    return !study.parameters.empty();
}

template <typename Hardware>
bool on(const Study& study)
{
    return study.machine.as<Hardware>() != nullptr;
}

bool canRun(const Study& study)
{
    return !on<Accelerator>(study);
}

PageKind aboutSpeed(PageKind kind)
{
    kind.isWide = kind.isAboutSpeed = true;
    return kind;
}

} // namespace

std::vector<PageKind> pageKinds()
{
    return {
        {"movement", Page::tr("Movement"), always, make<MovementPage>},
        {"space", Page::tr("Iterations"), always, make<SpacePage>, false, SpacePage::topics()},
        {"locality", Page::tr("Locality"), on<Cpu>, make<LocalityPage>, true,
         LocalityPage::topics()},
        {"threads", Page::tr("Threads"), on<Gpu>, make<ThreadsPage>},
        {"launch", Page::tr("Launch"), on<Gpu>, make<LaunchPage>},
        {"latency", Page::tr("Latency"), on<Gpu>, make<LatencyPage>},
        {"sweep", Page::tr("Sweep"), hasParameters, make<SweepPage>, true},
        {"dataflows", Page::tr("Dataflows"), on<Accelerator>, make<DataflowsPage>, true},
        {"mapper", Page::tr("Mapper"), on<Accelerator>, make<MapperPage>, true},
        {"networks", Page::tr("Networks"), on<Accelerator>, make<NetworksPage>, true},
        {"result", Page::tr("Result"), always, make<ResultPage>},
        aboutSpeed({"ladder", Page::tr("Ladder"), canRun, make<LadderPage>}),
        aboutSpeed({"tune", Page::tr("Tune"), canRun, make<TunePage>}),
        aboutSpeed({"scaling", Page::tr("Cores"), on<Cpu>, make<ScalingPage>}),
        aboutSpeed({"precision", Page::tr("Types"), canRun, make<PrecisionPage>}),
        aboutSpeed({"roofline", Page::tr("Roofline"), canRun, make<RooflinePage>}),
        aboutSpeed({"probes", Page::tr("Probes"), canRun, makeProbes, true, ProbesPage::topics()}),
        {"race", Page::tr("Race"), always, make<RacePage>, true},
        {"machine", Page::tr("Machine"), always, make<MachinePage>},
    };
}

} // namespace tilescope::inline window

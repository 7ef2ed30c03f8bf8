#include "app/window/pages.h"

#include "app/pages/accesses/accesses_page.h"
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
#include "core/ir/walk.h"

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
    page->setWindowTitle(Page::tr("Probes")); // its exports get this title, not the experiment's
    return page;
}

bool always(const Study&)
{
    return true;
}

bool hasProgram(const Study& study)
{
    return !study.trace;
}

/// A kernel written in CUDA has no order of iterations, and takes no steps.
bool takesSteps(const Study& study)
{
    return hasProgram(study) && !hasLaunch(study.nest().body);
}

bool runsWithSteps(const Study& study)
{
    return takesSteps(study) && study.has(Feature::RealRuns);
}

bool hasProgramOnCpu(const Study& study)
{
    return hasProgram(study) && study.has(Feature::Caches);
}

bool hasParameters(const Study& study)
{
    return !study.parameters.empty();
}

template <Feature Needed>
bool with(const Study& study)
{
    return study.has(Needed);
}

PageKind aboutSpeed(PageKind kind)
{
    kind.isWide = kind.isAboutSpeed = true;
    return kind;
}

} // namespace

std::vector<PageKind> pageKinds()
{
    using enum Feature;
    return {
        {"movement", Page::tr("Movement"), always, make<MovementPage>},
        {"accesses", Page::tr("Accesses"), with<Caches>, make<AccessesPage>, true,
         AccessesPage::topics()},
        {"space", Page::tr("Iterations"), takesSteps, make<SpacePage>, false, SpacePage::topics()},
        {"locality", Page::tr("Locality"), with<Caches>, make<LocalityPage>, true,
         LocalityPage::topics()},
        {"threads", Page::tr("Threads"), with<Warps>, make<ThreadsPage>},
        {"launch", Page::tr("Launch"), with<Warps>, make<LaunchPage>},
        {"latency", Page::tr("Latency"), with<Warps>, make<LatencyPage>},
        {"sweep", Page::tr("Sweep"), hasParameters, make<SweepPage>, true},
        {"dataflows", Page::tr("Dataflows"), with<Mappings>, make<DataflowsPage>, true},
        {"mapper", Page::tr("Mapper"), with<Mappings>, make<MapperPage>, true},
        {"networks", Page::tr("Networks"), with<Mappings>, make<NetworksPage>, true},
        {"result", Page::tr("Result"), hasProgram, make<ResultPage>},
        aboutSpeed({"ladder", Page::tr("Ladder"), runsWithSteps, make<LadderPage>}),
        aboutSpeed({"tune", Page::tr("Tune"), runsWithSteps, make<TunePage>}),
        aboutSpeed({"scaling", Page::tr("Cores"), hasProgramOnCpu, make<ScalingPage>}),
        aboutSpeed({"precision", Page::tr("Types"), runsWithSteps, make<PrecisionPage>}),
        aboutSpeed({"roofline", Page::tr("Roofline"), with<RealRuns>, make<RooflinePage>}),
        aboutSpeed(
            {"probes", Page::tr("Probes"), with<RealRuns>, makeProbes, true, ProbesPage::topics()}),
        {"race", Page::tr("Race"), always, make<ComparisonPage>, true},
        {"machine", Page::tr("Machine"), always, make<MachinePage>},
    };
}

} // namespace tilescope::inline window

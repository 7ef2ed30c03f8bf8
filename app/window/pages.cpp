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
#include "app/pages/versions/versions_page.h"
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

template <Feature Needed>
bool with(const Study& study)
{
    return study.has(Needed);
}

} // namespace

QString titleOf(PageGroup group)
{
    const std::array titles{Page::tr("Watch"), Page::tr("Analyse"), Page::tr("Measure"),
                            Page::tr("Improve")};
    return titles[static_cast<std::size_t>(group)];
}

QString purposeOf(PageGroup group)
{
    const std::array purposes{Page::tr("See the program run, step by step."),
                              Page::tr("Study the counts, and change the sizes or the machine."),
                              Page::tr("Check and time the program on a real computer."),
                              Page::tr("Compare versions, and search for a faster one.")};
    return purposes[static_cast<std::size_t>(group)];
}

std::vector<PageKind> pageKinds()
{
    using enum Feature;
    using enum PageGroup;
    return {
        {"movement", Page::tr("Movement"), Watch, always, make<MovementPage>},
        {"accesses", Page::tr("Accesses"), Watch, with<Caches>, make<AccessesPage>, true,
         AccessesPage::topics()},
        {"space", Page::tr("Iterations"), Watch, takesSteps, make<SpacePage>, false,
         SpacePage::topics()},
        {"threads", Page::tr("Threads"), Watch, with<Warps>, make<ThreadsPage>},
        {"race", Page::tr("Race"), Watch, always, make<ComparisonPage>, true},

        {"locality", Page::tr("Locality"), Analyse, with<Caches>, make<LocalityPage>, true,
         LocalityPage::topics()},
        {"launch", Page::tr("Launch"), Analyse, with<Warps>, make<LaunchPage>},
        {"latency", Page::tr("Latency"), Analyse, with<Warps>, make<LatencyPage>},
        {"sweep", Page::tr("Sweep"), Analyse, always, make<SweepPage>, true},
        {"machine", Page::tr("Machine"), Analyse, always, make<MachinePage>},

        {"result", Page::tr("Result"), Measure, hasProgram, make<ResultPage>},
        {"versions", Page::tr("Versions"), Measure, always, make<VersionsPage>, true},
        {"roofline", Page::tr("Roofline"), Measure, with<RealRuns>, make<RooflinePage>, true},
        {"scaling", Page::tr("Cores"), Measure, hasProgramOnCpu, make<ScalingPage>, true},
        {"precision", Page::tr("Types"), Measure, runsWithSteps, make<PrecisionPage>, true},
        {"probes", Page::tr("Probes"), Measure, with<RealRuns>, makeProbes, true,
         ProbesPage::topics()},

        {"ladder", Page::tr("Ladder"), Improve, runsWithSteps, make<LadderPage>, true},
        {"tune", Page::tr("Tune"), Improve, runsWithSteps, make<TunePage>, true},
        {"dataflows", Page::tr("Dataflows"), Improve, with<Mappings>, make<DataflowsPage>, true},
        {"mapper", Page::tr("Mapper"), Improve, with<Mappings>, make<MapperPage>, true},
        {"networks", Page::tr("Networks"), Improve, with<Mappings>, make<NetworksPage>, true},
    };
}

} // namespace tilescope::inline window

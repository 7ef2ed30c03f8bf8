#include "core/figures/catalogue.h"

#include "core/model/gpu/kernel_check.h"

#include <algorithm>

namespace tilescope::inline figures {

const std::vector<FigureKind>& figureCatalogue()
{
    static const std::vector<FigureKind> catalogue = [] {
        std::vector<FigureKind> all;
        for (const auto family : {missFigures, acceleratorFigures, warpFigures, parameterFigures,
                                  speedFigures, localityFigures, versionFigures})
            std::ranges::move(family(), std::back_inserter(all));
        return all;
    }();
    return catalogue;
}

const FigureKind* findFigure(std::string_view name)
{
    const auto found = std::ranges::find(figureCatalogue(), name, &FigureKind::name);
    return found == figureCatalogue().end() ? nullptr : &*found;
}

std::vector<const FigureKind*> figuresFor(const Study& study)
{
    std::vector<const FigureKind*> found;
    for (const FigureKind::Fit fit : {FigureKind::Fit::Featured, FigureKind::Fit::Offered}) {
        for (const FigureKind& kind : figureCatalogue()) {
            if (kind.fit(study) == fit)
                found.push_back(&kind);
        }
    }
    return found;
}

Result<Figure> makeFigure(const FigureKind& kind, const FigureRequest& request)
{
    Result<Figure> figure = kind.make(request);
    if (!figure)
        return figure;
    figure->name = kind.name;
    // The figure's own heading could praise the kernel.
    if (const Result<KernelCheck> check =
            checkKernels(request.study.input(), Effort::BestKnown, request.progress.part(1, 1));
        check && check->fault)
        figure->title = msg("%1 (faulty kernel)", kind.label);
    return figure;
}

} // namespace tilescope::inline figures

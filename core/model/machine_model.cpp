#include "core/model/machine_model.h"

#include "core/model/accelerator/accelerator_model.h"
#include "core/model/cpu/cpu_model.h"
#include "core/model/gpu/gpu_model.h"

namespace tilescope::inline model {
namespace {

struct ModelFactory {
    using Made = std::unique_ptr<MachineModel>;

    Made operator()(const Cpu&) { return std::make_unique<CpuModel>(std::move(input)); }
    Made operator()(const Gpu&) { return std::make_unique<GpuModel>(std::move(input)); }
    Made operator()(const Accelerator&)
    {
        return std::make_unique<AcceleratorModel>(std::move(input));
    }

    ModelInput& input;
};

} // namespace

Result<double> MachineModel::cost(const Progress& progress) const
{
    return metrics({Effort::Estimate, false}, progress).map([](const Metrics& all) {
        return scoresOf(all).back().value;
    });
}

std::unique_ptr<MachineModel> makeModel(ModelInput input)
{
    return std::visit(ModelFactory{input}, input.machine.hardware);
}

} // namespace tilescope::inline model

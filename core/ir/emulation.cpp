#include "core/ir/emulation.h"

#include "core/base/text.h"
#include "core/ir/interpreter.h"
#include "core/ir/simt/emulator.h"

namespace tilescope::inline ir {

Result<ArrayValues> emulate(const Nest& nest, const Inputs& inputs, const Progress& progress)
{
    if (!hasLaunch(nest.body)) {
        Interpreter interpreter(nest, {.inputs = inputs});
        return interpreter.runToEnd(progress).map(
            [&] { return std::move(interpreter).takeValues(); });
    }
    Result<EmulatedRun> run =
        runEmulator(nest, {.inputs = inputs, .mostSteps = kMostEmulatedSteps, .looksAhead = true},
                    nullptr, progress);
    if (!run)
        return failureOf(run);
    if (run->fault)
        return Failure(run->fault->problem);
    if (run->end == EmulatedRun::End::OutOfMemory)
        return badInput({}, msg("The arrays are too large to emulate."), msg("Use smaller sizes."));
    if (run->end == EmulatedRun::End::OutOfSteps)
        return badInput({},
                        msg("This run is too long to emulate: its threads would run over %1 "
                            "statements.",
                            withCommas(kMostEmulatedSteps)),
                        msg("Use smaller sizes."));
    return std::move(run->values);
}

} // namespace tilescope::inline ir

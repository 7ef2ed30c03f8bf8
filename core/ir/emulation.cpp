#include "core/ir/emulation.h"

#include "core/ir/interpreter.h"
#include "core/ir/walk.h"

namespace tilescope::inline ir {

Result<ArrayValues> emulate(const Nest& nest, const Inputs& inputs, const Progress& progress)
{
    if (hasLaunch(nest.body))
        return badInput({}, msg("A kernel written in CUDA cannot be run one thread at a time."));
    Interpreter interpreter(nest, {.inputs = inputs});
    for (std::int64_t step = 1;; ++step) {
        const Result<const Executed*> executed = interpreter.next();
        if (!executed)
            return failureOf(executed);
        if (*executed == nullptr)
            break;
        if (step % 16384 == 0 && !progress.proceed())
            return cancelled();
    }
    ArrayValues values(nest, inputs);
    for (ArrayId array = 0; array < std::ssize(nest.arrays); ++array)
        for (std::int64_t at = 0; at < nest.arrays[array].elementCount(); ++at)
            if (Value* cell = values.cell(array, at)) {
                const Array& declared = nest.arrays[array];
                *cell = converted({.real = interpreter.valueAt(array, at)}, ScalarType::F64,
                                  declared.fields.empty()
                                      ? declared.type
                                      : declared.fields[at % std::ssize(declared.fields)].type);
            }
    return values;
}

} // namespace tilescope::inline ir

#include "app/cli/kernel_faults.h"

namespace tilescope::inline cli {
namespace {

Json partyJson(const KernelFault::Party& party)
{
    return {{"block", party.block},
            {"thread", party.thread},
            {"action", keyOf(party.action)},
            {"line", party.span.line}};
}

Json faultJson(const KernelFault& fault, const Nest& nest)
{
    Json json{{"kind", keyOf(fault.kind)},
              {"message", fault.problem.text()},
              {"kernel", planKernels(nest)->at(fault.kernel).launch->name},
              {"threads", jsonArray(fault.parties, partyJson)},
              {"lines", jsonArray(fault.parties, [](const auto& one) { return one.span.line; })}};
    if (fault.array) {
        json["array"] = nest.arrays[*fault.array].name;
        json["subscripts"] = fault.subscripts;
        json["element"] = fault.element;
    }
    return json;
}

} // namespace

Result<KernelCheck> checkKernelsOf(const Study& study, Effort effort, Terminal& terminal)
{
    Result<KernelCheck> check =
        checkKernels(study.input(), effort, terminal.progress(msg("Checking the kernels")));
    if (!check)
        return check;
    for (const Diagnostic& note : check->notes)
        terminal.report(note);
    if (std::optional<KernelFault>& fault = check->fault) {
        const Span inProgram = fault->problem.span;
        for (KernelFault::Party& party : fault->parties)
            party.span = terminal.placeOf(party.span).span;
        fault = described(*fault, study.nest(), planKernels(study.nest())->at(fault->kernel));
        fault->problem.span = inProgram;
    }
    return check;
}

Json kernelCheckJson(const KernelCheck& check, const Study& study)
{
    Json json = Json::object();
    if (check.coverage == KernelCheck::Coverage::None)
        return json;
    json["checked"] = keyOf(check.coverage);
    json["notes"] = jsonArray(check.notes, &Diagnostic::text);
    if (check.fault)
        json["fault"] = faultJson(*check.fault, study.nest());
    return json;
}

Result<void> refuseFaultyKernel(const Study& study, Terminal& terminal)
{
    const Result<KernelCheck> check = checkKernelsOf(study, Effort::Exact, terminal);
    if (!check)
        return failureOf(check);
    if (check->fault)
        return Failure(check->fault->problem);
    if (check->coverage == KernelCheck::Coverage::Partial)
        terminal.note(check->summary);
    return {};
}

} // namespace tilescope::inline cli

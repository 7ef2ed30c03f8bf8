#include "kernels/runner/answer.h"

#include "kernels/probes/cpu_probes.h"
#include "kernels/runner/card.h"
#include "kernels/runner/compiler.h"
#include "kernels/runner/computer.h"
#include "kernels/runner/cpu.h"
#include "kernels/runner/job_run.h"

namespace tilescope {
namespace {

Attempt<Computer> answerTo(const Describe& request, const Store&, const Announce&)
{
    Computer computer = describeComputer();
    if (request.wantsGpu)
        if (const auto card = Card::open())
            computer.card = (*card)->description();
    return computer;
}

Attempt<Outcome> answerTo(const Job& job, const Store& store, const Announce& announce)
{
    return runJob(job, store, announce);
}

Attempt<Listing> answerTo(const Translate& request, const Store& store, const Announce&)
{
    const auto listing = [](std::string text) { return Listing{std::move(text)}; };
    if (!request.isCuda)
        return assemblyOf(request.source, request.letsCompilerTry, store).map(listing);
    const auto card = Card::open();
    return compileCuda(request.source, card ? (*card)->architecture() : kDefaultArchitecture,
                       CudaOutput::Ptx, store)
        .map(listing);
}

Attempt<Ceilings> answerTo(const Probe& request, const Store& store, const Announce& announce)
{
    const Computer computer = describeComputer();
    const int threads = request.threads > 0 ? request.threads : computer.cores;
    const std::string source = probeSource(computer.vectorBytes);
    const std::string recipe = processorSignature() + std::to_string(threads) + source;
    const auto kept = request.isFresh ? std::nullopt : parseReply(store.read(recipe).value_or(""));
    if (kept && std::holds_alternative<Ceilings>(*kept))
        return std::get<Ceilings>(*kept);

    useThreads(threads);
    return loadC(source, false, store).map([&](const SharedLibrary& library) {
        announce(Status::Stage::Probing);
        Ceilings ceilings = measureCeilings(
            [&](const char* name) { return library.find<ProbeLoop>(name); }, threads);
        ceilings.device = computer.processor;
        store.write(recipe, {replyLine(ceilings)});
        return ceilings;
    });
}

} // namespace

Reply answer(const Request& request, const Store& store, const Announce& announce)
{
    return std::visit(
        [&](const auto& question) {
            auto attempt = answerTo(question, store, announce);
            return attempt ? Reply(std::move(*attempt)) : Reply(attempt.error());
        },
        request);
}

} // namespace tilescope

#include "kernels/runner/server/answer.h"

#include "kernels/runner/server/capabilities.h"
#include "kernels/runner/server/compiler.h"
#include "kernels/runner/server/device.h"
#include "kernels/runner/server/nvrtc.h"

namespace tilescope::inline runner::inline server {
namespace {

Attempt<Computer> answerTo(const Describe&, const CompileCache&, const Announce&)
{
    return describeComputer();
}

Attempt<Capabilities> answerTo(const CapabilityQuery&, const CompileCache& compileCache,
                               const Announce& announce)
{
    announce(Status::Stage::Probing);
    return detectCapabilities(compileCache);
}

Attempt<Listing> answerTo(const Translate& request, const CompileCache& compileCache,
                          const Announce&)
{
    const auto listing = [](std::string text) { return Listing{std::move(text)}; };
    if (!request.isCuda)
        return assemblyOf(request.source, request.letsCompilerTry, compileCache).map(listing);
    Attempt<std::string> ptx =
        compileCuda(request.source, presentTarget(), CudaOutput::Ptx, compileCache);
    // The code is worth reading even where the GPU cannot run it.
    if (!ptx && ptx.error().kind == Fault::Kind::Incompatible)
        ptx = compileCuda(request.source, CudaTarget(), CudaOutput::Ptx, compileCache);
    return ptx.map(listing);
}

} // namespace

Reply answer(const Request& request, const CompileCache& compileCache, const Announce& announce)
{
    return std::visit(
        [&](const auto& question) {
            auto attempt = answerTo(question, compileCache, announce);
            return attempt ? Reply(std::move(*attempt)) : Reply(attempt.error());
        },
        request);
}

} // namespace tilescope::inline runner::inline server

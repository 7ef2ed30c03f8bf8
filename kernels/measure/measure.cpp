#include "kernels/measure/measure.h"

#include "core/base/text.h"
#include "core/nest/work.h"
#include "kernels/emit/emit.h"
#include "kernels/measure/wording.h"
#include "kernels/runner/client.h"

namespace tilescope {
namespace {

/// A runner, and the computer that it runs on.
struct Connection {
    std::unique_ptr<RunnerClient> client;
    Computer computer;
    double timeLimitSeconds = 0;

    /// A fault in a running nest is pinned on `original` or `scheduled`, whichever it was.
    template <typename Answer>
    Result<Answer> ask(const Request& request, const Progress& progress,
                       const Nest* original = nullptr, const Nest* scheduled = nullptr) const
    {
        Result<Reply> reply = client->ask(request, progress);
        if (!reply)
            return failureOf(reply);
        if (auto* answer = std::get_if<Answer>(&*reply))
            return std::move(*answer);
        const auto* fault = std::get_if<Fault>(&*reply);
        const Status::Stage stage = client->stage();
        return Failure(diagnosticOf(
            fault != nullptr ? *fault : Fault{Fault::Kind::System, "it answered another question"},
            {stage, timeLimitSeconds, stage == Status::Stage::Reference ? original : scheduled}));
    }
};

Result<Connection> connectTo(const std::string& via, const Progress& progress)
{
    auto client = RunnerClient::start(via);
    if (!client)
        return failureOf(client);
    Connection connection{std::move(*client), {}, RunOptions().timeLimitSeconds};
    return connection.ask<Computer>(Describe{}, progress).map([&](Computer computer) {
        connection.computer = std::move(computer);
        return std::move(connection);
    });
}

/// The runner holds each program's arrays, and a second copy of those that it writes.
std::int64_t bytesNeededBy(const Job& job)
{
    std::int64_t bytes = 0;
    const auto add = [&](const Program& program) {
        bytes = saturatedSum(bytes, program.memoryBytes);
        for (const Buffer& buffer : program.buffers)
            bytes = saturatedSum(bytes, buffer.isWritten ? buffer.sizeBytes : 0);
    };
    add(job.program);
    add(job.check.reference);
    if (job.check.twin && !job.check.prefersLibrary)
        add(*job.check.twin);
    return bytes;
}

Measurement completed(Outcome outcome, const Job& job, const Nest& original)
{
    const auto gflopsIn = [operations = countWork(original).operations](double seconds) {
        return seconds > 0 ? static_cast<double>(operations) / seconds / 1e9 : 0;
    };
    Measurement& measurement = outcome.measurement;
    measurement.howChecked = howChecked(outcome, job.check.sampling);
    measurement.gflops = gflopsIn(measurement.seconds.median);
    if (measurement.library)
        measurement.library->gflops = gflopsIn(outcome.librarySeconds);
    return std::move(measurement);
}

} // namespace

Result<Measurement> measure(const Nest& original, const Nest& scheduled, const RunOptions& options,
                            const Progress& progress)
{
    Result<Connection> connection = connectTo(options.via, progress);
    if (!connection)
        return failureOf(connection);
    const Computer& computer = connection->computer;
    const Result<Job> job = makeJob(original, scheduled, options, computer.vectorBytes);
    if (!job)
        return failureOf(job);
    if (const std::int64_t bytes = bytesNeededBy(*job); bytes > computer.memoryBytes / 2)
        return badInput(
            {},
            msg("The run and its check need %1, which is over half of the %2 of memory.",
                bytesText(bytes), bytesText(computer.memoryBytes)),
            msg("Try smaller sizes."));
    connection->timeLimitSeconds = options.timeLimitSeconds;
    return connection->ask<Outcome>(*job, progress, &original, &scheduled)
        .map([&](Outcome outcome) { return completed(std::move(outcome), *job, original); });
}

Result<std::string> sourceOf(const Nest& original, const Nest& scheduled, SourceKind kind,
                             SourceExtent extent, const RunOptions& options,
                             const Progress& progress)
{
    const Result<Connection> connection = connectTo(options.via, progress);
    if (!connection)
        return failureOf(connection);
    const int vectorBytes = connection->computer.vectorBytes;
    const bool isCuda = kind == SourceKind::Cuda || kind == SourceKind::Ptx;
    const bool isTranslated = kind == SourceKind::Assembly || kind == SourceKind::Ptx;
    const Dialect dialect = isCuda ? Dialect::Cuda : Dialect::C;
    if (extent == SourceExtent::Program && !isTranslated)
        return wholeProgram(original, scheduled, dialect, options, vectorBytes);

    Result<std::string> source = kernelSource(scheduled, dialect, vectorBytes);
    if (!source || !isTranslated)
        return source;
    return connection->ask<Listing>(Translate{*source, isCuda, options.letsCompilerTry}, progress)
        .map([](Listing listing) { return std::move(listing.text); });
}

Result<Ceilings> ceilingsOf(const Probe& probe, const Progress& progress)
{
    return connectTo(probe.via, progress).and_then([&](const Connection& connection) {
        return connection.ask<Ceilings>(probe, progress);
    });
}

Result<Checkup> checkUp(const std::string& via, const Progress& progress)
{
    return connectTo(via, progress).and_then([&](const Connection& connection) {
        return connection.ask<Equipment>(Survey{}, progress).map(checkupOf);
    });
}

} // namespace tilescope

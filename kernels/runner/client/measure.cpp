#include "kernels/runner/client/measure.h"

#include "core/base/text.h"
#include "kernels/codegen/emit.h"
#include "kernels/codegen/timed_work.h"
#include "kernels/codegen/whole_program.h"
#include "kernels/runner/client/client.h"
#include "kernels/runner/client/listing.h"
#include "kernels/runner/client/recordings.h"
#include "kernels/runner/client/wording.h"

namespace tilescope::inline runner::inline client {
namespace {

/// A runner, and the computer that it runs on.
struct Connection {
    std::unique_ptr<RunnerClient> client;
    Computer computer;
    double timeLimitSeconds = 0;
    bool lacksCapability = false; ///< The last request failed for lack of a tool or a GPU.
    ReferenceKind referenceKind = ReferenceKind::Unscheduled;

    /// A fault is reported against `original` or `scheduled`, whichever was running.
    template <typename Answer>
    Result<Answer> ask(const Request& request, const Progress& progress,
                       const Nest* original = nullptr, const Nest* scheduled = nullptr)
    {
        Result<Reply> reply = client->ask(request, progress);
        if (!reply)
            return failureOf(reply);
        if (auto* answer = std::get_if<Answer>(&*reply))
            return std::move(*answer);
        const auto* fault = std::get_if<Fault>(&*reply);
        using enum Fault::Kind;
        lacksCapability =
            fault != nullptr && (fault->kind == NoGpu || fault->kind == NoNvrtc ||
                                 fault->kind == NoPart || fault->kind == Incompatible);
        const Status::Stage stage = client->stage();
        const Nest* running = stage == Status::Stage::Reference ? original : scheduled;
        if (stage == Status::Stage::Setup && original != nullptr)
            running = original->setup.nest();
        return Failure(diagnosticOf(
            fault != nullptr ? *fault : Fault{Fault::Kind::System, "it answered another question"},
            {stage, timeLimitSeconds, running, referenceKind}));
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

std::int64_t bytesNeededBy(const Job& job)
{
    const bool runsTwin = job.check.twin && !job.check.prefersLibrary;
    return job.program.bytesWithCopies() + job.check.reference.bytesWithCopies() +
           (runsTwin ? job.check.twin->bytesWithCopies() : 0) +
           (job.setup ? job.setup->bytesWithCopies() : 0);
}

/// Leaves out the parts of the check that a run can do without, if they would not fit.
void fitCheckInto(Job& job, std::int64_t spareBytes)
{
    Check& check = job.check;
    const std::int64_t boundsBytes = check.bounds ? check.bounds->bytesWithCopies() : 0;
    if (boundsBytes > spareBytes && check.twin)
        check.bounds.reset();
    else
        spareBytes -= boundsBytes;
    if (!check.raceOrders.empty() && check.raceOrders.back().bytesWithCopies() > spareBytes)
        check.raceOrders.clear();
}

/// The recording that may replace the answer to a request that found no GPU, or no CUDA tools.
std::optional<Recording> fallbackRecording(const Connection& connection, const Request& request)
{
    return connection.lacksCapability ? findRecording(request) : std::nullopt;
}

Failure withRecordingHint(Diagnostic problem, const Recording& recording)
{
    problem.hint = msg("%1 Or add %2 to see what %3 measured.", problem.hint, code("--recorded"),
                       deviceOf(recording));
    return Failure(problem);
}

/// A matrix product has 2MNK operations, however the kernel gets them done.
std::optional<double> operationsOf(const Outcome& outcome, const Nest& original)
{
    if (const std::optional<MatrixProduct>& product = outcome.product)
        return 2.0 * static_cast<double>(product->rows * product->columns) *
               static_cast<double>(product->depth);
    const Work work = timedWork(original);
    return work.isKnown ? std::optional(static_cast<double>(work.operations)) : std::nullopt;
}

Measurement completed(Outcome outcome, const Job& job, const Nest& original, const Nest& scheduled)
{
    const std::optional<double> operations = operationsOf(outcome, original);
    const auto gflopsIn = [&](double seconds) {
        return seconds > 0 ? operations.value_or(0) / seconds / 1e9 : 0;
    };
    Measurement& measurement = outcome.measurement;
    measurement.isWorkKnown = operations.has_value();
    measurement.isCompared = isCompared(original, scheduled, job.options) || outcome.product;
    measurement.referenceKind = job.options.referenceKind;
    if (job.check.isForced && measurement.verdict == Measurement::Verdict::Correct)
        measurement.verdict = Measurement::Verdict::Unverified;
    measurement.howChecked = howChecked(outcome, job.check);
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
    Result<Job> job = makeJob(original, scheduled, options, computer.vectorBytes);
    if (!job)
        return failureOf(job);
    if (const std::int64_t bytes = bytesNeededBy(*job); bytes > computer.memoryBytes / 2)
        return badInput(
            {},
            msg("The run and its check need %1, which is over half of the %2 of memory.",
                bytesText(bytes), bytesText(computer.memoryBytes)),
            msg("Try smaller sizes."));
    fitCheckInto(*job, computer.memoryBytes / 2 - bytesNeededBy(*job));
    connection->timeLimitSeconds = options.timeLimitSeconds;
    connection->referenceKind = options.referenceKind;
    Result<Outcome> outcome = connection->ask<Outcome>(*job, progress, &original, &scheduled);
    if (const auto kept = fallbackRecording(*connection, *job); kept && kept->outcome) {
        if (!options.acceptsRecording)
            return withRecordingHint(outcome.error(), *kept);
        outcome = *kept->outcome;
        outcome->measurement.isRecorded = true;
    }
    return outcome.map(
        [&](const Outcome& found) { return completed(found, *job, original, scheduled); });
}

Result<std::string> sourceOf(const Nest& original, const Nest& scheduled, SourceKind kind,
                             SourceExtent extent, const RunOptions& options,
                             const Progress& progress)
{
    Result<Connection> connection = connectTo(options.via, progress);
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
        .map([&](const Listing& listing) { return linkedToLoops(listing.text, *source, isCuda); });
}

Result<Ceilings> ceilingsOf(const Probe& probe, const Progress& progress)
{
    Result<Connection> connection = connectTo(probe.via, progress);
    if (!connection)
        return failureOf(connection);
    Result<Ceilings> ceilings = connection->ask<Ceilings>(probe, progress);
    if (const auto kept = fallbackRecording(*connection, probe); kept && kept->ceilings) {
        if (!probe.acceptsRecording)
            return withRecordingHint(ceilings.error(), *kept);
        ceilings = *kept->ceilings;
        ceilings->isRecorded = true;
    }
    return ceilings;
}

Result<ProbeOutput> outputOf(const ProbeProgram& program, const RunOptions& options,
                             const Progress& progress)
{
    Result<Connection> connection = connectTo(options.via, progress);
    if (!connection)
        return failureOf(connection);
    Result<Printout> printout = connection->ask<Printout>(program, progress);
    if (const auto kept = fallbackRecording(*connection, program); kept && kept->printout) {
        if (!options.acceptsRecording)
            return withRecordingHint(printout.error(), *kept);
        return ProbeOutput{kept->printout->device, 1, kept->printout->text, printout.error()};
    }
    return printout.map([](const Printout& printed) {
        return ProbeOutput{printed.device, printed.threads, printed.text};
    });
}

Result<Recording> record(const Request& request, const std::string& via, const Progress& progress)
{
    Result<Connection> connection = connectTo(via, progress);
    if (!connection)
        return failureOf(connection);
    Recording recording{recordingKey(request)};
    const auto fill = [&]<typename Answer>(std::optional<Answer>& slot) {
        return connection->ask<Answer>(request, progress).map([&](Answer answer) {
            slot = std::move(answer);
            return recording;
        });
    };
    if (std::holds_alternative<Job>(request))
        return fill(recording.outcome);
    return std::holds_alternative<Probe>(request) ? fill(recording.ceilings)
                                                  : fill(recording.printout);
}

Result<Diagnostics> runDiagnostics(const std::string& via, const Progress& progress)
{
    return connectTo(via, progress).and_then([&](Connection connection) {
        return connection.ask<Capabilities>(CapabilityQuery{}, progress).map(diagnosticsOf);
    });
}

} // namespace tilescope::inline runner::inline client

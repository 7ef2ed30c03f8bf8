// What libFuzzer feeds: every reader of a user's text. An input's first letter picks the reader,
// and scripts/fuzz makes the first inputs from the examples. Whatever is accepted must survive
// being written and read again.

#include "core/analysis/trace_formats.h"
#include "core/base/encoding.h"
#include "core/experiment/study.h"
#include "core/ir/printer.h"
#include "core/ir/walk.h"
#include "core/lesson/lesson_text.h"
#include "core/machine/machine_file.h"
#include "core/parse/parser.h"
#include "core/search/plans/network.h"
#include "kernels/codegen/emit.h"

#include <fmt/format.h>

namespace tilescope {
namespace {

void expect(bool holds, std::string_view what, std::string_view written)
{
    if (holds)
        return;
    fmt::print(stderr, "{}:\n{}\n", what, written);
    std::abort();
}

void readStudy(const Experiment& experiment)
{
    const Result<Study> study = prepareStudy(experiment, Scale::Watched, {{.proves = false}, 8});
    if (!study)
        return;
    const std::string printed = printNest(study->nest()).text;
    const Result<ParsedProgram> again = parseProgram(printed);
    expect(again.has_value(), again ? "" : again.error().text(), printed);
    static_cast<void>(
        kernelSource(study->nest(), isForGpu(study->nest()) ? Dialect::Cuda : Dialect::C, 32));
}

/// Saving need not keep blank lines at the ends of the program and the schedule.
Experiment withoutBlankEnds(Experiment experiment)
{
    for (std::string* text : {&experiment.program, &experiment.schedule})
        text->resize(text->find_last_not_of(" \t\n") + 1);
    return experiment;
}

void readTile(std::string_view text)
{
    Result<Experiment> experiment = parseExperiment(text);
    if (!experiment)
        return;
    experiment->title += "!";
    experiment->schedule += "unroll i\n";
    const std::string saved = experimentText(*experiment, text);
    expect(parseExperiment(saved).map(withoutBlankEnds) == withoutBlankEnds(*experiment),
           "The saved experiment differs", saved);
}

/// A program, then perhaps a line `---` and a schedule.
void readProgram(std::string_view text, const char* preset)
{
    const std::size_t cut = std::min(text.find("\n---\n"), text.size());
    readStudy({.machine = chooseMachine(preset).value(),
               .program = std::string(text.substr(0, cut)),
               .schedule = std::string(text.substr(std::min(cut + 5, text.size())))});
}

void readMachineFile(std::string_view text)
{
    if (const Result<Machine> machine = parseMachine(text))
        expect(parseMachine(machineText(*machine)) == *machine, "The saved machine differs",
               machineText(*machine));
}

void readLayers(std::string_view text)
{
    for (const Layer& layer : parseNetwork(text, "fuzz").value_or(Network()).layers)
        static_cast<void>(parseProgram(programOf(layer.shape)));
}

void readTrace(std::string_view text, TraceFormat format)
{
    const Result<AddressTrace> trace = parseAddressTrace(text, format);
    if (!trace)
        return;
    std::string written;
    for (std::int64_t record = 0; record < trace->size(); ++record)
        written += recordText(*trace, record) + '\n';
    expect(parseAddressTrace(written, format).map(&AddressTrace::hash) == trace->hash(),
           "The saved trace differs", written);
}

void readLesson(std::string_view text)
{
    Lesson lesson{.files = {{kLessonFile, std::string(text)}}};
    static_cast<void>(readLessonFile(lesson));
}

} // namespace
} // namespace tilescope

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size)
{
    using namespace tilescope;
    if (size == 0)
        return -1;
    // A file is decoded, and refused if it is no text, before any reader sees it.
    const Result<std::string> decoded = decodedText(std::string(bytes + 1, size - 1));
    if (!decoded)
        return 0;
    const std::string_view text = *decoded;
    switch (bytes[0]) {
    case 'e':
        readTile(text);
        break;
    case 'm':
        readMachineFile(text);
        break;
    case 'n':
        readLayers(text);
        break;
    case 't':
    case 'd':
        readTrace(text, bytes[0] == 't' ? TraceFormat::Lackey : TraceFormat::Dinero);
        break;
    case 'l':
        readLesson(text);
        break;
    case 'w':
        static_cast<void>(parseLessonText(text, "en"));
        break;
    case 'g':
        readProgram(text, "h100");
        break;
    case 'a':
        readProgram(text, "toy-accelerator");
        break;
    default:
        readProgram(text, "toy-cache");
    }
    return 0;
}

#include "core/search/speed/precision.h"

#include "core/analysis/tensor.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/ir/printer.h"
#include "core/ir/rewriting.h"
#include "core/ir/walk.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace tilescope::inline search::inline speed {
namespace {

/// Only in such a program does scaling the inputs to whole numbers merely scale the results.
bool onlyAddsProducts(const Nest& nest, const std::set<ArrayId>& written)
{
    return std::ranges::all_of(statementsOf(nest.body), [&](const PlacedStatement& placed) {
        const Statement& statement = *placed.statement;
        const auto product = addedProductOf(statement);
        if (!product)
            return statement.op == Operator::None && statement.value.operands.empty() &&
                   statement.value.kind != Expr::Kind::Reference && statement.value.real == 0 &&
                   statement.value.index == Index(0);
        return !written.contains(product->factors[0]->array) &&
               !written.contains(product->factors[1]->array);
    });
}

std::string retyped(Nest nest, const std::set<ArrayId>& written, ScalarType inputs, ScalarType sums)
{
    for (ArrayId id = 0; id < std::ssize(nest.arrays); ++id)
        nest.arrays[id].type = written.contains(id) ? sums : inputs;
    return printNest(nest).text;
}

Result<Precision> precisionOf(Study variant, const std::shared_ptr<const Nest>& exact,
                              const Bench& bench, Precision precision, const Progress& progress)
{
    for (const Array& array : variant.original->arrays)
        precision.bytes += array.isLocal ? 0 : array.elementCount() * sizeBytes(array.type);
    const std::vector<std::string> applied = appliedSteps(variant);
    for (const StepOutcome& step : variant.scheduled.steps)
        if (std::ranges::count(applied, step.text) == 0)
            precision.skippedSteps.push_back(step.text);
    const auto withoutLibrary = [](RunOptions& options) { options.timesLibrary = false; };
    const Result<Measurement> run = bench.run(variant, progress.part(0, 0.5), withoutLibrary);
    if (!run)
        return failureOf(run);
    precision.measurement = *run;
    if (precision.inputs == ScalarType::F64)
        return precision;
    variant.original = exact;
    return bench.run(variant, progress.part(0.5, 1), withoutLibrary)
        .map([&](const Measurement& onFractions) {
            precision.relativeError = onFractions.relativeError.value_or(0);
            return precision;
        });
}

const Precision* findPrecision(const Precisions& precisions, ScalarType inputs, ScalarType sums)
{
    const auto found = std::ranges::find_if(precisions, [&](const Precision& each) {
        return each.inputs == inputs && each.sums == sums;
    });
    return found == precisions.end() ? nullptr : &*found;
}

} // namespace

Message Precision::title() const
{
    const Message types = inputs == sums
                              ? verbatim(typeName(inputs))
                              : msg("%1, summed in %2", typeName(inputs), typeName(sums));
    return withVerdict(skippedSteps.empty()
                           ? types
                           : msg("%1 (without %2)", types, keywordOf(skippedSteps.front())),
                       measurement.verdict);
}

Result<Precisions> comparePrecisions(const Study& study, const Bench& bench,
                                     const std::function<void(const Precisions&)>& onChange,
                                     const Progress& progress)
{
    using enum ScalarType;
    const Nest& original = *study.original;
    const std::set<ArrayId> written = arraysWrittenIn(original.body);
    Precisions wanted{{F64, F64}, {F32, F32}, {F16, F32}, {F16, F16}};
    if (onlyAddsProducts(original, written))
        wanted.push_back({I8, I32});
    else if (!std::ranges::all_of(original.arrays, isFloating, &Array::type))
        return badInput(
            {},
            msg("The program computes with integers, whose types cannot be swapped for others."));
    if (std::ranges::any_of(original.arrays,
                            [](const Array& array) { return !array.fields.empty(); }))
        return badInput(
            {}, msg("Types are compared on arrays of numbers, and the program has structs."));

    Precisions done;
    std::shared_ptr<const Nest> exact;
    for (const Precision& types : wanted) {
        const double share = 1.0 / static_cast<double>(wanted.size());
        const Progress part = progress.part(share * static_cast<double>(done.size()),
                                            share * static_cast<double>(done.size() + 1));
        const Result<Precision> precision =
            variantOf(study, retyped(original, written, types.inputs, types.sums),
                      joined(appliedSteps(study), "\n"), part.part(0, 0))
                .and_then([&](const Study& variant) {
                    exact = exact ? exact : variant.original;
                    return precisionOf(variant, exact, bench, types, part);
                });
        if (!precision)
            return failureOf(precision);
        done.push_back(*precision);
        onChange(done);
    }
    return done;
}

std::vector<Figure> precisionFigures(const Precisions& precisions, const Study& study)
{
    Figure rows{.x = {msg("types")}};
    for (const Precision& each : precisions)
        rows.x.categories.push_back(each.title());
    Figure speed = rows;
    Figure bytes = rows;
    Figure error = rows;
    const auto digitsOf = [](const Precision& each) {
        return std::max(0.0, -std::log10(each.relativeError));
    };
    for (std::size_t at = 0; at < precisions.size(); ++at) {
        const Precision& each = precisions[at];
        addBar(speed, at, measuredScores(each.measurement).back());
        addBar(bytes, at,
               {.label = msg("size of the arrays in MiB"),
                .value = static_cast<double>(each.bytes) / (1 << 20)});
        if (each.relativeError != 0)
            addBar(error, at,
                   {.label = msg("correct decimal digits, against double"),
                    .source = measuredScores(each.measurement).back().source,
                    .value = digitsOf(each)});
        else
            error.x.categories[at] = msg("%1: no error", each.title());
    }
    const Precision& first = precisions.front();
    const Precision& fastest = *std::ranges::min_element(
        precisions, {}, [](const Precision& each) { return each.measurement.seconds.median; });
    const Precision& smallest = *std::ranges::min_element(precisions, {}, &Precision::bytes);
    const Precision* mixed = findPrecision(precisions, ScalarType::F16, ScalarType::F32);
    const Precision* narrow = findPrecision(precisions, ScalarType::F16, ScalarType::F16);
    speed.name = "precision-speed";
    speed.title =
        msg("The fastest runs at %1 the speed of double",
            timesText(first.measurement.seconds.median / fastest.measurement.seconds.median));
    speed.title = withVerdict(speed.title, fastest.measurement.verdict);
    bytes.name = "precision-bytes";
    bytes.title =
        msg("The smallest takes %1 of the bytes of double",
            percentText(static_cast<double>(smallest.bytes) / static_cast<double>(first.bytes)));
    error.name = "precision-error";
    error.title =
        mixed && narrow && mixed->relativeError > 0 && std::isfinite(narrow->relativeError)
            ? msg("Sums in half have %1 the error of sums in float",
                  timesText(narrow->relativeError / mixed->relativeError))
            : msg("Narrow types lose digits");
    speed.device = error.device = first.measurement.device;
    std::vector figures{speed, bytes, error};
    for (Figure& figure : figures)
        figure.subtitle = figure.series.empty() ? Message() : atSize(figure.y.label, study);
    return figures;
}

} // namespace tilescope::inline search::inline speed

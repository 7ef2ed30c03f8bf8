#include "kernels/runner/protocol.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace tilescope::inline runner {
namespace {

using Json = nlohmann::json;

/// Which members of a struct its JSON object must have.
enum class Members {
    Exactly,
    Any, ///< A member that is younger than a recording keeps its default.
};

// The library's own conversions will not do: it has none for optionals, and writes infinities and
// NaNs, which wrong results are full of, as null.
template <typename Value>
Json encoded(const Value& value);
template <typename Value>
void decode(const Json& json, Value& value, Members members);

#define TILESCOPE_VISIT(member) visit(#member, value.member);
/// Lists the members of a struct that are sent, for both encoding and decoding.
#define TILESCOPE_MEMBERS(Type, ...)                                                               \
    template <typename Value, typename Visit>                                                      \
        requires std::same_as<std::remove_const_t<Value>, Type>                                    \
    void forEachMember(Value& value, const Visit& visit)                                           \
    {                                                                                              \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(TILESCOPE_VISIT, __VA_ARGS__))                    \
    }

TILESCOPE_MEMBERS(Inputs, kind, seed)
TILESCOPE_MEMBERS(InputRange, low, high, fractionBits)
TILESCOPE_MEMBERS(RunOptions, inputs, threads, letsCompilerTry, timesLibrary, timeLimitSeconds)
TILESCOPE_MEMBERS(Buffer::Field, type, firstByte, strideBytes)
TILESCOPE_MEMBERS(Buffer, name, number, extents, fields, offsetBytes, sizeBytes, holdsInputs,
                  isWritten, isResult, sampledDimension, fractionUnit, isSetUp)
TILESCOPE_MEMBERS(LaunchCode::Kernel, module, name, grid, block, dynamicSharedBytes)
TILESCOPE_MEMBERS(LaunchCode, host, modules, kernels, isWritten)
TILESCOPE_MEMBERS(Program, source, memoryBytes, buffers, launches, checkedLaunches)
TILESCOPE_MEMBERS(Sampling, stride, last)
TILESCOPE_MEMBERS(DeviceCode::Kernel, name, grid, block, dynamicSharedBytes, buffers, indexCount)
TILESCOPE_MEMBERS(DeviceCode::Symbol, name, buffer, isTexture)
TILESCOPE_MEMBERS(DeviceCode, source, kernels, symbols)
TILESCOPE_MEMBERS(MatrixProduct::Matrix, offsetBytes, leadingDimension, isTransposed)
TILESCOPE_MEMBERS(MatrixProduct::Scales, alpha, beta)
TILESCOPE_MEMBERS(MatrixProduct, type, factorType, rows, columns, depth, a, b, c, adds, scales)
TILESCOPE_MEMBERS(Check, reference, isOtherProgram, twin, twinErrorScale, callsMathLibrary,
                  sampling, prefersLibrary, bounds, isForced, raceOrders, variedRounds,
                  variedRanges)
TILESCOPE_MEMBERS(Job, program, device, check, product, options, inputRanges, setup, setupRanges,
                  productCandidates)
TILESCOPE_MEMBERS(Translate, source, isCuda, letsCompilerTry)
TILESCOPE_MEMBERS(Probe, threads, isForGpu, isFresh)
TILESCOPE_MEMBERS(Computer, processor, cores, vectorBytes, memoryBytes, otherCores)
TILESCOPE_MEMBERS(CudaMismatch, kind, compiler, compilerVersion, driverVersion, gpu, architecture)
TILESCOPE_MEMBERS(Capabilities::Part, kind, isFound, detail, mismatch)
TILESCOPE_MEMBERS(Capabilities, computer, parts)
TILESCOPE_MEMBERS(Listing, text)
TILESCOPE_MEMBERS(Status, stage)
TILESCOPE_MEMBERS(Seconds, min, median, max)
TILESCOPE_MEMBERS(Mismatch::Element, index, expected, actual)
TILESCOPE_MEMBERS(Mismatch::Stretch, first, last)
TILESCOPE_MEMBERS(Mismatch, array, count, elements, stretches, bridgedGap)
TILESCOPE_MEMBERS(Measurement::Library, name, kernels, threads)
TILESCOPE_MEMBERS(Measurement::Counters, l1Misses, lastLevelMisses)
TILESCOPE_MEMBERS(Measurement, verdict, mismatches, checksums, relativeError, seconds, repeats,
                  library, device, ranOnGpu, threads, counters, transferSeconds, registers,
                  gpuAttributes)
TILESCOPE_MEMBERS(CheckSummary, elements, notFinite, tolerance, usedLibrary, usedVariedInputs,
                  order)
TILESCOPE_MEMBERS(Outcome, measurement, comparison, librarySeconds, product)
TILESCOPE_MEMBERS(Fault, kind, detail, site, value, mismatch)
TILESCOPE_MEMBERS(Ceilings::Level, name, sizeBytes, gigabytesPerSecond, latencyNanoseconds)
TILESCOPE_MEMBERS(Ceilings::Latency, bytes, nanoseconds)
TILESCOPE_MEMBERS(Ceilings, device, isGpu, threads, floatGflops, doubleGflops, levels, latencies)
TILESCOPE_MEMBERS(ProbeProgram, source, needs, threads, isDryRun)
TILESCOPE_MEMBERS(Printout, device, threads, text)
TILESCOPE_MEMBERS(Recording, key, what, outcome, ceilings, printout)

template <typename Value, typename Visit>
    requires std::is_empty_v<Value>
void forEachMember(Value&, const Visit&)
{
}

template <typename Value>
concept Plain = std::is_scalar_v<Value> || std::same_as<Value, std::string> ||
                std::same_as<Value, std::array<std::int64_t, 3>>;
template <typename Value>
concept Optional = requires(Value value) { value.has_value(); };
template <typename Value>
concept Map = requires { typename Value::mapped_type; };

template <typename Value>
Json encoded(const Value& value)
{
    Json json;
    if constexpr (std::same_as<Value, double>) {
        json = std::isfinite(value) ? Json(value) : Json(std::to_string(value));
    } else if constexpr (Plain<Value>) {
        json = value;
    } else if constexpr (Optional<Value>) {
        json = value ? encoded(*value) : Json();
    } else if constexpr (Map<Value>) {
        for (const auto& [key, item] : value)
            json[key] = encoded(item);
    } else if constexpr (std::ranges::range<Value>) {
        for (const auto& item : value)
            json.push_back(encoded(item));
    } else {
        forEachMember(value, [&](const char* key, const auto& item) { json[key] = encoded(item); });
    }
    return json;
}

template <typename Value>
void decode(const Json& json, Value& value, Members members)
{
    if constexpr (std::same_as<Value, double>) {
        value = json.is_string() ? std::stod(json.get<std::string>()) : json.get<double>();
    } else if constexpr (Plain<Value>) {
        json.get_to(value);
    } else if constexpr (Optional<Value>) {
        if (!json.is_null())
            decode(json, value.emplace(typename Value::value_type{}), members);
    } else if constexpr (Map<Value>) {
        for (const auto& item : json.items())
            decode(item.value(), value[item.key()], members);
    } else if constexpr (std::ranges::range<Value>) {
        for (const Json& item : json)
            decode(item, value.emplace_back(), members);
    } else {
        std::size_t count = 0;
        forEachMember(value, [&](const char* key, auto& item) {
            ++count;
            if (members == Members::Exactly || json.contains(key))
                decode(json.at(key), item, members);
        });
        if (members == Members::Exactly && json.size() != count)
            throw std::invalid_argument("an unknown member");
    }
}

constexpr std::array kRequestKeys{"describe", "job", "translate", "probe", "survey", "program"};
constexpr std::array kReplyKeys{"status",  "fault",    "computer",  "outcome",
                                "listing", "ceilings", "equipment", "printout"};
constexpr std::array kRecordingKeys{"recording"};
constexpr int kRecordingVersion = 1;

template <typename Variant, typename Keys>
std::string lineOf(const Variant& message, const Keys& keys, int version = kProtocolVersion)
{
    const Json json{{"version", version},
                    {keys[message.index()],
                     std::visit([](const auto& body) { return encoded(body); }, message)}};
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <typename... Kinds, typename Keys>
void parseLine(std::string_view line, const Keys& keys, Members members,
               std::optional<std::variant<Kinds...>>& message, int version = kProtocolVersion)
{
    try {
        const Json json = Json::parse(line);
        auto key = keys.begin();
        const auto tryKind = [&](auto body) {
            if (const auto found = json.find(*key++); found != json.end()) {
                decode(*found, body, members);
                message = std::move(body);
            }
        };
        if (json.at("version") == version)
            (tryKind(Kinds{}), ...);
    } catch (const std::exception&) {
        message.reset();
    }
}

/// Members that are younger than the recordings count only where they are used.
void eraseUnusedMembers(Json& json)
{
    if (!json.is_structured())
        return;
    for (const char* key : {"inputRanges", "isSetUp", "launches", "checkedLaunches", "scales",
                            "setup", "setupRanges", "productCandidates"})
        if (json.contains(key) && (json[key].is_null() || json[key] == false))
            json.erase(key);
    for (Json& item : json)
        eraseUnusedMembers(item);
}

} // namespace

double timeLimitSecondsOf(const Request& request)
{
    const Job* job = std::get_if<Job>(&request);
    return (job ? job->options : RunOptions{}).timeLimitSeconds;
}

std::string requestLine(const Request& request)
{
    return lineOf(request, kRequestKeys);
}

std::string replyLine(const Reply& reply)
{
    return lineOf(reply, kReplyKeys);
}

std::string recordingLine(const Recording& recording)
{
    return lineOf(std::variant<Recording>(recording), kRecordingKeys, kRecordingVersion);
}

std::string recordedJobLine(const Job& job)
{
    // These members follow from the others, and change nothing that is measured.
    Json body = encoded(job);
    for (const char* key :
         {"bounds", "isOtherProgram", "isForced", "raceOrders", "variedRounds", "variedRanges"})
        body["check"].erase(key);
    eraseUnusedMembers(body);
    return Json{{"version", kRecordingVersion}, {"job", body}}.dump(-1, ' ', false,
                                                                    Json::error_handler_t::replace);
}

std::optional<Request> parseRequest(std::string_view line)
{
    std::optional<Request> request;
    parseLine(line, kRequestKeys, Members::Exactly, request);
    return request;
}

std::optional<Reply> parseReply(std::string_view line)
{
    std::optional<Reply> reply;
    parseLine(line, kReplyKeys, Members::Any, reply);
    return reply;
}

std::string_view messageIn(std::string_view line)
{
    for (auto at = line.find('{'); at != std::string_view::npos; at = line.find('{', at + 1)) {
        const Json json = Json::parse(line.substr(at), nullptr, false);
        if (json.contains("version") && json["version"].is_number_integer())
            return line.substr(at);
    }
    return {};
}

std::optional<Recording> parseRecording(std::string_view line)
{
    std::optional<std::variant<Recording>> recording;
    parseLine(line, kRecordingKeys, Members::Any, recording, kRecordingVersion);
    return recording ? std::optional(std::get<Recording>(*recording)) : std::nullopt;
}

} // namespace tilescope::inline runner

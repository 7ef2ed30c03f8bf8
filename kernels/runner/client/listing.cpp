#include "kernels/runner/client/listing.h"

#include "core/base/text.h"

#include <fmt/format.h>
#include <regex>
#include <set>
#include <utility>

namespace tilescope::inline runner::inline client {
namespace {

constexpr std::string_view kOutside = "outside the loops";

/// For each line of the source, its enclosing loops and its text. Generated code is indented
/// exactly, so a loop ends at the next line that is indented no deeper.
std::vector<std::string> remarksOn(const std::string& source)
{
    const std::regex heading(R"(^for \(\w* ?(\w*)[^;]*; (\w+))");
    std::vector<std::string> remarks;
    std::vector<std::size_t> depths;
    std::vector<std::string> loops;
    for (const std::string& line : textLines(source)) {
        const std::size_t depth = std::min(line.find_first_not_of(' '), line.size());
        const std::string text = line.substr(depth);
        for (; !depths.empty() && depths.back() >= depth; depths.pop_back())
            loops.pop_back();
        if (std::smatch match; std::regex_search(text, match, heading)) {
            depths.push_back(depth);
            loops.push_back(match[2]);
        }
        remarks.push_back(fmt::format(
            "{}: {}", loops.empty() ? std::string(kOutside) : "in " + joined(loops, " > "), text));
    }
    return remarks;
}

} // namespace

std::string linkedToLoops(const std::string& listing, const std::string& source, bool isPtx)
{
    const std::vector<std::string> remarks = remarksOn(source);
    // Inlined code is attributed to the line of its call.
    const std::regex place(R"(^\s*\.loc\s(?:.*inlined_at )?\s*\d+ (\d+))");
    const std::regex noise(R"(^\s*\.(file|cfi_)|^\.L(VL|FB|FE|BB|BE|BI|text|etext)\w*:|^\s*$)");
    std::string linked;
    std::string told;
    std::set<std::size_t> quoted;
    std::size_t present = 0;
    bool isDebugging = false;
    for (const std::string& line : textLines(listing)) {
        if (line.starts_with("\t.section") || line.starts_with("\t.ident"))
            isDebugging = line.find(".debug_") != std::string::npos;
        if (std::smatch match; std::regex_search(line, match, place)) {
            present = std::stoul(match[1]);
        } else if (!isDebugging && !std::regex_search(line, noise)) {
            // The compiler interleaves lines, so each is quoted only once.
            const std::string remark =
                present > 0 && present <= remarks.size() ? remarks[present - 1] : "";
            const std::string loops = remark.substr(0, remark.find(':'));
            const bool isNew = !remark.empty() && quoted.insert(present).second;
            if (std::exchange(told, loops) != loops || isNew)
                linked += fmt::format("\t{} {}\n", isPtx ? "//" : "#", isNew ? remark : loops);
            linked += line + "\n";
        }
    }
    return linked;
}

std::vector<std::vector<std::string>> loopsOfLines(const std::string& linked)
{
    const std::regex remark(fmt::format(R"(^\t(?:#|//) (?:in ([\w >]+)|{})(:|$))", kOutside));
    std::vector<std::vector<std::string>> lines;
    std::vector<std::string> loops;
    for (const std::string& line : textLines(linked)) {
        if (std::smatch match; std::regex_search(line, match, remark)) {
            loops.clear();
            for (const std::string& word : textWords(match.str(1)))
                if (word != ">")
                    loops.push_back(word);
        }
        lines.push_back(loops);
    }
    return lines;
}

} // namespace tilescope::inline runner::inline client

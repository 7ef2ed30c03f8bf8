#pragma once

#include "core/parse/import/program.h"

namespace tilescope::inline parse::c {

/// A line of the printed program, and where it came from.
struct Line {
    std::string text;
    Extent source;
};
using Lines = std::vector<Line>;

/// The declarations and functions that have been printed, by name. In their texts each line may
/// start with a `markOf`, which tells its place in the file.
class Listing {
public:
    /// In the order of the listing.
    enum class Kind { Constant, Type, Array, Function };

    struct Item {
        Kind kind = Kind::Function;
        std::string text;
        Extent place;
    };

    explicit Listing(const Program& program) : m_program(program) {}

    /// `wanted`, changed if need be so that no other item has it. A name that the user has not
    /// written also differs from every word of the files.
    [[nodiscard]] std::string claimName(std::string wanted, bool isUsersOwn);
    /// Likewise for a local variable, which claims nothing.
    [[nodiscard]] std::string unusedName(std::string wanted) const;
    void release(const std::string& name) { m_claimed.erase(name); }
    /// Adds or replaces an item. Returns its name or, if an earlier item has the same text but
    /// for its name, that one's.
    std::string add(const std::string& name, Item item);

    [[nodiscard]] std::string markOf(const Extent& place);
    /// A stretch of a file's code, with marks.
    [[nodiscard]] std::string copy(const Unit& unit, const std::string& file, unsigned begin,
                                   unsigned end);
    /// The items that the texts name, and all that those name, each before its first use.
    [[nodiscard]] Lines linesFor(const std::vector<std::string>& texts) const;

private:
    void collect(const std::string& text, std::set<std::string>& seen,
                 std::vector<const Item*>& found) const;
    [[nodiscard]] Lines linesOf(const Item& item) const;

    const Program& m_program;
    std::set<std::string> m_claimed;
    std::map<std::string, Item> m_items;
    std::map<std::string, std::string> m_namesByText;
    std::vector<Extent> m_places;
    std::map<std::pair<std::string, int>, std::size_t> m_placeNumbers;
};

/// The names in a text, outside its comments.
[[nodiscard]] std::vector<std::string> namesIn(std::string_view text);
/// The expression in parentheses, unless a `[` or `.` may follow it as it is.
[[nodiscard]] std::string enclosed(const std::string& expression);
/// The expression without parentheses around all of it, unless those hold a comma.
[[nodiscard]] std::string unenclosed(const std::string& expression);
[[nodiscard]] std::string dereferenced(const std::string& pointer);
[[nodiscard]] std::string addressOf(const std::string& place);
[[nodiscard]] std::string memberOf(const std::string& object, const std::string& field);

} // namespace tilescope::inline parse::c

#pragma once

#include "core/ir/nest.h"
#include "core/parse/tokens.h"

/// The program as it is written, before names have meanings. Only the parser uses it.
namespace tilescope::inline parse::syntax {

struct Expression {
    enum class Kind {
        Name,      ///< `text`.
        String,    ///< `text`.
        Number,    ///< `text`.
        Subscript, ///< The first operand, indexed by the second.
        Member,    ///< The field `text` of the operand.
        Call,      ///< `text` on the operands.
        Operation, ///< `op` on one or two operands.
        Select,
        Cast,    ///< To `type`.
        Assign,  ///< The first operand `op`= the second. `x++` is `x += 1`, with `text`.
        Address, ///< `&` before the operand.
        List,    ///< The operands, in braces.
    };

    Kind kind = Kind::Name;
    std::string text;
    Operator op = Operator::None;
    ScalarType type = ScalarType::I32;
    std::vector<Expression> operands;
    Span span;
    int height = 1;
};

struct Type {
    ScalarType scalar = ScalarType::I32;
    std::vector<Field> fields;
    std::optional<Space> space;
    bool isConst = false;
    bool isStatic = false;
    bool isExtern = false;
};

struct Declaration {
    std::string name;
    Type type;
    std::vector<std::optional<Expression>> extents; ///< Unknown for `[]` and for each `*`.
    std::optional<Expression> initialiser;
    Span span;
};

struct Item {
    enum class Kind {
        Declaration,
        Expression, ///< The one in `parts`.
        For,        ///< `parts` are the start (an Assign), the test and the step.
        If,         ///< The test is in `parts`.
        Block,
        Continue, ///< None is left once the program is read.
    };

    Kind kind = Kind::Block;
    std::string label;
    std::vector<Expression> marks; ///< From the `#pragma` lines before it; each a Name or a Call.
    Declaration declaration;
    std::vector<Expression> parts;
    bool declaresCounter = false;
    std::optional<ScalarType> counterType; ///< If the loop declares it, other than by `auto`.
    bool continuesPrevious =
        false; ///< A loop without a start, which takes over from the one before it.
    std::vector<Item> body;
    std::vector<Item> otherwise;
    Span span;
};

struct Program {
    std::vector<Declaration> constants; ///< From `#define`.
    /// An enclosing function is flattened: its parameters become declarations, and its body
    /// follows.
    std::vector<Item> items;
    std::vector<Expression> rootMarks;
    std::vector<Diagnostic> notes;
};

/// Throws `ParseError`.
[[nodiscard]] Program readProgram(const ExpandedTokens& tokens);

} // namespace tilescope::inline parse::syntax

#pragma once

#include "core/ir/nest.h"
#include "core/parse/tokens.h"

#include <list>
#include <map>
#include <set>

/// The program as it is written, before names have meanings. Only the parser uses it.
namespace tilescope::inline parse::syntax {

struct Type;

struct Expression {
    enum class Kind {
        Name,      ///< `text`.
        String,    ///< `text`.
        Number,    ///< `text`.
        Subscript, ///< The first operand, indexed by the second.
        Member,    ///< The field `text` of the operand. `p->x` is `(*p).x`.
        Call,      ///< `text` on the operands.
        Launch,    ///< The call in the first operand. The others stand between `<<<` and `>>>`.
        Operation, ///< `op` on one or two operands.
        Select,
        Comma,
        Cast,        ///< To `type`. The operand of `dim3(2, 2)` is a list.
        Assign,      ///< The first operand `op`= the second. `++x` is `x += 1`.
        Address,     ///< `&` before the operand.
        Dereference, ///< `*` before the operand.
        List,        ///< The operands, in braces.
        Sizeof,      ///< Of the operand.
        TypeName,    ///< `type`, as the operand of `sizeof` or the argument of a template.
    };

    Kind kind = Kind::Name;
    std::string text; ///< In a list, the field that `.x = 1` names is in `designator`.
    Operator op = Operator::None;
    bool isPostfix = false; ///< `x++`
    std::shared_ptr<const Type> type;
    std::vector<Expression> operands;
    std::vector<Expression> templateArguments;
    std::string designator;
    Span span;
    int height = 1;
};

/// One star, ampersand or pair of brackets in a declaration.
struct Derivation {
    enum class Kind { Pointer, Reference, Array };

    Kind kind = Kind::Pointer;
    std::optional<Expression> extent;
};

struct Struct;

struct Type {
    enum class Base { Number, Void, Auto, Struct, TemplateParameter };

    Base base = Base::Number;
    ScalarType scalar = ScalarType::I32;
    const Struct* definition = nullptr;
    std::string parameter;
    /// From the name outwards: `float *A[4]` is an array, then a pointer.
    std::vector<Derivation> derivations;

    std::optional<Space> space;
    std::optional<Expression> alignment;
    std::vector<Expression> launchBounds;
    bool isConst = false;
    bool isRestrict = false;
    bool isStatic = false;
    bool isExtern = false;
    bool isKernel = false;   ///< `__global__`
    bool isOnDevice = false; ///< `__device__` or `__constant__`
    bool isInConstantMemory = false;

    [[nodiscard]] bool is(Derivation::Kind kind) const
    {
        return !derivations.empty() && derivations.front().kind == kind;
    }
};

struct Declaration {
    std::string name;
    Type type;
    std::optional<Expression> initialiser; ///< Or a parameter's default.
    bool declaresType = false;             ///< `typename T`
    Span span;
};

struct Struct {
    std::string name;
    std::vector<Declaration> members; ///< Empty until it is defined.
    std::optional<Expression> alignment;
};

struct Function;

struct Item {
    enum class Kind {
        Declaration,
        Enumerator, ///< A `declaration` of a constant that is no parameter.
        Function,
        Expression, ///< The one in `value`.
        Loop,       ///< `for (start; value; step) body`, or a `while` or `do` loop.
        If,
        Block,
        Switch, ///< A block that `break` leaves. Its cases have become `if`s.
        Break,
        Continue,
        Return,
        Goto, ///< To the label that `value` names.
    };

    Kind kind = Kind::Block;
    std::string label;
    std::vector<Expression> marks; ///< From the `#pragma` lines before it; each a Name or a Call.
    /// From `#pragma kernel`: what runs before this item only sets up its data.
    std::optional<Expression> kernelMark;
    Declaration declaration;
    std::shared_ptr<const Function> function;
    std::optional<Expression> value;
    std::optional<Expression> step;
    bool testsLast = false; ///< A `do` loop.
    std::vector<Item> start;
    std::vector<Item> body;
    std::vector<Item> otherwise;
    Span span;
};

struct Function {
    std::string name;
    Type result;
    std::vector<Declaration> templateParameters;
    std::vector<Declaration> parameters;
    std::vector<Item> body;
    Span span;
};

/// The tokens of one definition outside all functions: of a type, a function or some variables.
struct Definition {
    std::set<std::string> names;
    std::vector<Token> tokens;
    bool isFunction = false;
    bool isVariable = false;
};

using TypeNames = std::map<std::string, Type>;

struct Program {
    std::vector<Declaration> constants; ///< From `#define`.
    std::vector<Item> items;
    std::vector<Expression> rootMarks;
    std::vector<Definition> definitions;
    std::list<Struct> structs;
    TypeNames types;
    std::vector<Diagnostic> notes;
};

/// `known` are the types that need no definition. Throws `ParseError`.
[[nodiscard]] Program readProgram(const ExpandedTokens& tokens, const TypeNames& known = {});

/// Calls `visit` on every item, parents first. It does not enter functions.
template <typename Items, typename Visit>
void forEachItem(Items& items, const Visit& visit)
{
    for (auto& item : items) {
        visit(item);
        for (auto* inner : {&item.start, &item.body, &item.otherwise})
            forEachItem(*inner, visit);
    }
}

/// Calls `visit` on each part of the item's own expressions.
template <typename OneItem, typename Visit>
void forEachPartOf(OneItem& item, const Visit& visit)
{
    for (auto* expression : {&item.declaration.initialiser, &item.value, &item.step})
        if (*expression)
            forEachPart(**expression, visit);
}

} // namespace tilescope::inline parse::syntax
